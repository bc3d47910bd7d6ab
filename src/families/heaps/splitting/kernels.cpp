// Highway compiles this file once for each instruction set, and picks one at run time. No result
// depends on the width of a vector.
#include "families/heaps/splitting/kernels.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "families/heaps/splitting/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace whowins::heaps::splitting::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using WordTag = hn::CappedTag<std::uint64_t, block_words>;
using Words = hn::Vec<WordTag>;
constexpr WordTag words;
// Where a vector holds less than a block, two go together and share the work of finding their place.
constexpr bool in_pairs = hn::MaxLanes(words) < block_words;

HWY_INLINE std::size_t words_at_once() { return (in_pairs ? 2 : 1) * hn::Lanes(words); }

using ValueTag = hn::ScalableTag<std::uint16_t>;

HWY_INLINE hn::Vec<ValueTag> load_reversed(const std::uint16_t* values) {
    const ValueTag tag;
#if HWY_TARGET == HWY_AVX2
    // Moving numbers between the halves of a vector is slow, so each half is loaded into its new place.
    alignas(16) static constexpr std::array<std::uint16_t, 8> bytes{0x0F0E, 0x0D0C, 0x0B0A, 0x0908,
                                                                    0x0706, 0x0504, 0x0302, 0x0100};
    const hn::Half<ValueTag> half;
    const auto swapped = hn::Combine(tag, hn::LoadU(half, values), hn::LoadU(half, values + hn::Lanes(half)));
    return hn::TableLookupBytes(swapped, hn::LoadDup128(tag, bytes.data()));
#else
    return hn::Reverse(tag, hn::LoadU(tag, values));
#endif
}

std::uint64_t find_split(const std::uint16_t* values, std::uint64_t rest, std::uint64_t first,
                         std::uint64_t last, std::uint16_t wanted) {
    const ValueTag tag;
    const std::size_t lanes = hn::Lanes(tag);
    const auto target = hn::Set(tag, wanted);
    std::uint64_t part = first;
    const auto matches = [&](std::uint64_t from) HWY_ATTR {
        const auto others = load_reversed(values + (rest - from - (lanes - 1)));
        return hn::Eq(hn::Xor(hn::LoadU(tag, values + from), target), others);
    };
    const auto two_match = [&](std::uint64_t from)
                               HWY_ATTR { return hn::Or(matches(from), matches(from + lanes)); };
    while (part + 4 * lanes <= last + 1 &&
           hn::AllFalse(tag, hn::Or(two_match(part), two_match(part + 2 * lanes))))
        part += 4 * lanes;
    for (; part + lanes <= last + 1; part += lanes) {
        if (!hn::AllFalse(tag, matches(part))) return part + hn::FindFirstTrue(tag, matches(part));
    }
    while (part <= last && (values[part] ^ values[rest - part]) != wanted) ++part;
    return part;
}

/// The bits of a row from any bit on. The upper word moves in two goes, as no shift may be by 64.
HWY_INLINE Words load_bits(const std::uint64_t* row, std::size_t bit) {
    const Words lower = hn::LoadU(words, row + bit / 64);
    const Words upper = hn::LoadU(words, row + bit / 64 + 1);
    const Words down = hn::Set(words, bit % 64);
    const Words up = hn::Xor(down, hn::Set(words, 63));
    return hn::Or(hn::Shr(lower, down), hn::Shl(hn::Add(upper, upper), up));
}

HWY_INLINE Words load_bytes(const char* bytes) {
    return hn::LoadU(words, reinterpret_cast<const std::uint64_t*>(bytes));
}

HWY_INLINE void add_to(std::uint64_t* aligned, Words bits) {
    hn::Store(hn::Or(hn::Load(words, aligned), bits), words, aligned);
}

/// The heaps, from this word of the block on, from which `step` reaches `label`.
HWY_INLINE Words heaps_reaching(const Rows& rows, unsigned label, Step step, std::size_t word) {
    return load_bits(rows.words + (label ^ step.label) * rows.stride + word,
                     rows.block_start - step.distance);
}

HWY_INLINE bool is_empty(Words bits) { return hn::AllTrue(words, hn::Eq(bits, hn::Zero(words))); }

/// Follows the steps back to heaps of four ranks, whose rows then stay in the nearest cache. `rows`
/// points at the byte of row 0 where a step shorter than 8 would land.
HWY_INLINE void follow_from(unsigned rank, const char* rows, std::size_t row_bytes,
                            std::span<const Step> steps, std::span<HeapBits> sums, std::size_t word) {
    static_assert(ranks_at_once == 4);
    for (auto step = steps.begin(); step != steps.end();) {
        const unsigned label = step->label;
        const unsigned to = rank ^ (label / 2);
        if (to >= sums.size()) {
            while (step != steps.end() && step->label == label) ++step;
            continue;
        }
        // Only a heap of the other colour gives a common value.
        const char* row = rows + (2 * rank + 1 - label % 2) * row_bytes + 8 * word;
        const std::size_t next = 8 * hn::Lanes(words);
        Words first = hn::Zero(words);
        Words first_next = hn::Zero(words);
        Words second = hn::Zero(words);
        Words second_next = hn::Zero(words);
        Words third = hn::Zero(words);
        Words third_next = hn::Zero(words);
        Words fourth = hn::Zero(words);
        Words fourth_next = hn::Zero(words);
        const auto gather = [&](const char* bytes, Words& sum, Words& sum_next) HWY_ATTR {
            sum = hn::Or(sum, load_bytes(bytes));
            if constexpr (in_pairs) sum_next = hn::Or(sum_next, load_bytes(bytes + next));
        };
        do {
            const char* bytes = row - step->distance / 8;
            gather(bytes, first, first_next);
            gather(bytes + 2 * row_bytes, second, second_next);
            gather(bytes + 4 * row_bytes, third, third_next);
            gather(bytes + 6 * row_bytes, fourth, fourth_next);
        } while (++step != steps.end() && step->label == label);
        const auto keep = [&](unsigned target, Words sum, Words sum_next) HWY_ATTR {
            add_to(&sums[target].words[word], sum);
            if constexpr (in_pairs) add_to(&sums[target].words[word + hn::Lanes(words)], sum_next);
        };
        keep(to, first, first_next);
        keep(to ^ 1, second, second_next);
        keep(to ^ 2, third, third_next);
        keep(to ^ 3, fourth, fourth_next);
    }
}

void follow(const Rows& rows, const StepsByBit& steps, std::span<HeapBits> reaching, HeapBits* sums) {
    const std::size_t count = reaching.size();
    for (std::size_t bit = 0; bit < steps.size(); ++bit) {
        if (!steps[bit].empty()) std::fill_n(sums + bit * count, count, HeapBits{});
    }
    for (unsigned rank = 0; rank < count; rank += ranks_at_once) {
        for (std::size_t bit = 0; bit < steps.size(); ++bit) {
            const char* bytes = reinterpret_cast<const char*>(rows.words) + (rows.block_start - bit) / 8;
            for (std::size_t word = 0; word < block_words; word += words_at_once())
                follow_from(rank, bytes, 8 * rows.stride, steps[bit], {sums + bit * count, count}, word);
        }
    }
    // The steps of one list land equally far into a byte, so their sum is shifted once, at the end.
    for (std::size_t bit = 0; bit < steps.size(); ++bit) {
        for (std::size_t rank = 0; rank < count && !steps[bit].empty(); ++rank) {
            for (std::size_t word = 0; word < block_words; word += hn::Lanes(words)) {
                add_to(&reaching[rank].words[word],
                       load_bits(&sums[bit * count + rank].words[word], (rows.block_start - bit) % 8));
            }
        }
    }
}

void transpose(HeapBits* heaps, RankSets& ranks) {
    // Each lane holds a square of 64 by 64 bits. Swap its far corners, then those of its quarters...
    std::uint64_t pattern = 0xffff'ffff;
    for (int half = 32; half != 0; half /= 2, pattern ^= pattern << half) {
        const Words low_halves = hn::Set(words, pattern);
        for (int rank = 0; rank < 64; rank = (rank + half + 1) & ~half) {
            for (std::size_t word = 0; word < block_words; word += hn::Lanes(words)) {
                std::uint64_t* top = &heaps[rank].words[word];
                std::uint64_t* bottom = &heaps[rank + half].words[word];
                const Words above = hn::Load(words, top);
                const Words below = hn::Load(words, bottom);
                const Words change = hn::And(hn::Xor(hn::ShiftRightSame(above, half), below), low_halves);
                hn::Store(hn::Xor(above, hn::ShiftLeftSame(change, half)), words, top);
                hn::Store(hn::Xor(below, change), words, bottom);
            }
        }
    }
    for (std::size_t word = 0; word < block_words; ++word) {
        for (std::size_t bit = 0; bit < 64; ++bit) ranks.of_heap[64 * word + bit] = heaps[bit].words[word];
    }
}

/// Adds the wakes of the group of heaps from `first` on to the heaps after it, with one store for all.
HWY_INLINE void add_group_wakes(RankSets& reached, const std::array<const Wake*, Wake::origin>& wakes,
                                std::size_t first, std::size_t end) {
    for (std::size_t later = first + wakes.size(); later < end; later += hn::Lanes(words)) {
        Words added = hn::Zero(words);
        for (std::size_t member = 0; member < wakes.size(); ++member) {
            const std::uint64_t* wake = wakes[member]->ranks.data() + (Wake::origin - member);
            added = hn::Or(added, hn::LoadU(words, wake + (later - first)));
        }
        add_to(&reached.of_heap[later], added);
    }
}

std::size_t guess(std::span<RankSets> reached, const Wake* wakes, std::size_t wake_length,
                  std::size_t rank_count, std::span<std::uint16_t> ranks) {
    constexpr std::size_t group = Wake::origin;
    for (std::size_t heap = 0; heap < ranks.size(); ++heap) {
        std::size_t rank = 0;
        for (std::size_t set = 0; set < reached.size(); ++set) {
            rank += rank == 64 * set ? std::countr_one(reached[set].of_heap[heap]) : 0;
        }
        if (rank >= rank_count) return heap;
        ranks[heap] = static_cast<std::uint16_t>(rank);

        // Only the rest of its own group needs this heap's wake at once.
        const std::size_t first = heap / group * group;
        for (std::size_t set = 0; set < reached.size(); ++set) {
            const std::uint64_t* wake = &wakes[rank * reached.size() + set].ranks[group - heap % group];
            for (std::size_t member = 0; member < group; member += hn::Lanes(words)) {
                add_to(&reached[set].of_heap[first + member], hn::LoadU(words, wake + member));
            }
        }
        if (heap % group != group - 1) continue;
        for (std::size_t set = 0; set < reached.size(); ++set) {
            std::array<const Wake*, group> group_wakes{};
            for (std::size_t member = 0; member < group; ++member) {
                group_wakes[member] = &wakes[ranks[first + member] * reached.size() + set];
            }
            add_group_wakes(reached[set], group_wakes, first, std::min(heap + wake_length + 1, ranks.size()));
        }
    }
    return ranks.size();
}

std::size_t strike(const Rows& rows, unsigned label, std::span<const Step> steps, HeapBits& wanting) {
    constexpr std::size_t steps_between_looks = 8;
    std::size_t most_tried = 0;
    for (std::size_t word = 0; word < block_words; word += words_at_once()) {
        const std::size_t next = in_pairs ? word + hn::Lanes(words) : word;
        Words left = hn::Load(words, &wanting.words[word]);
        Words left_next = in_pairs ? hn::Load(words, &wanting.words[next]) : hn::Zero(words);
        std::size_t tried = 0;
        while (tried < steps.size() && !is_empty(hn::Or(left, left_next))) {
            const std::size_t end = std::min(tried + steps_between_looks, steps.size());
            for (; tried < end; ++tried) {
                left = hn::AndNot(heaps_reaching(rows, label, steps[tried], word), left);
                if constexpr (in_pairs)
                    left_next = hn::AndNot(heaps_reaching(rows, label, steps[tried], next), left_next);
            }
        }
        hn::Store(left, words, &wanting.words[word]);
        if constexpr (in_pairs) hn::Store(left_next, words, &wanting.words[next]);
        most_tried = std::max(most_tried, tried);
    }
    return most_tried;
}

}  // namespace

void list_kernels(Kernels& kernels) { kernels = {find_split, follow, transpose, guess, strike}; }

}  // namespace whowins::heaps::splitting::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whowins::heaps::splitting {

HWY_EXPORT(list_kernels);

Kernels find_kernels() {
    Kernels kernels{};
    HWY_DYNAMIC_DISPATCH(list_kernels)(kernels);
    return kernels;
}

}  // namespace whowins::heaps::splitting
#endif

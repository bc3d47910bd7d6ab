// Highway compiles this file once for each instruction set, and picks one at run time. No result
// depends on the width of a vector.
#include "heaps/splitting/kernels.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "heaps/splitting/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace whowins::heaps::splitting::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using WordTag = hn::CappedTag<std::uint64_t, block_words>;
using Words = hn::Vec<WordTag>;
constexpr WordTag words;

std::uint64_t find_split(const std::uint16_t* values, std::uint64_t rest, std::uint64_t first,
                         std::uint64_t last, std::uint16_t wanted) {
    const hn::ScalableTag<std::uint16_t> tag;
    const std::size_t lanes = hn::Lanes(tag);
    const auto target = hn::Set(tag, wanted);
    std::uint64_t part = first;
    for (; part + lanes <= last + 1; part += lanes) {
        const auto others = hn::Reverse(tag, hn::LoadU(tag, values + (rest - part - (lanes - 1))));
        const auto found = hn::Eq(hn::Xor(hn::LoadU(tag, values + part), target), others);
        if (!hn::AllFalse(tag, found)) return part + hn::FindFirstTrue(tag, found);
    }
    while (part <= last && (values[part] ^ values[rest - part]) != wanted) ++part;
    return part;
}

/// The bits of a row from any bit on. The upper word moves in two goes, as no shift may be by 64.
HWY_INLINE Words load_bits(const std::uint64_t* row, std::size_t bit) {
    const Words lower = hn::LoadU(words, row + bit / 64);
    const Words upper = hn::LoadU(words, row + bit / 64 + 1);
    const int shift = static_cast<int>(bit % 64);
    return hn::Or(hn::ShiftRightSame(lower, shift), hn::ShiftLeftSame(hn::Add(upper, upper), 63 - shift));
}

/// The heaps, from this word of the block on, from which `step` reaches `label`.
HWY_INLINE Words reaching(const Rows& rows, unsigned label, Step step, std::size_t word) {
    return load_bits(rows.words + (label ^ step.label) * rows.stride + word,
                     rows.block_start - step.distance);
}

HWY_INLINE bool is_empty(Words bits) { return hn::AllTrue(words, hn::Eq(bits, hn::Zero(words))); }

void follow(const Rows& rows, unsigned label, std::span<const std::uint32_t> distances, HeapBits& reached) {
    const std::uint64_t* row = rows.words + label * rows.stride;
    for (std::size_t word = 0; word < block_words; word += hn::Lanes(words)) {
        Words heaps = hn::Load(words, &reached.words[word]);
        for (const std::uint32_t distance : distances) {
            heaps = hn::Or(heaps, load_bits(row + word, rows.block_start - distance));
        }
        hn::Store(heaps, words, &reached.words[word]);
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

std::size_t guess(std::span<RankSets> reached, const Wake* wakes, std::size_t wake_length,
                  std::size_t rank_count, std::span<std::uint16_t> ranks) {
    for (std::size_t heap = 0; heap < ranks.size(); ++heap) {
        std::size_t rank = 0;
        for (std::size_t set = 0; set < reached.size(); ++set) {
            rank += rank == 64 * set ? std::countr_one(reached[set].of_heap[heap]) : 0;
        }
        if (rank >= rank_count) return heap;
        ranks[heap] = static_cast<std::uint16_t>(rank);

        // Stores stay aligned, so that the next heap's loads can be served straight from them.
        const std::size_t from = (heap + 1) / Wake::origin * Wake::origin;
        const std::size_t to = std::min(heap + wake_length + 1, block_heaps);
        for (std::size_t set = 0; set < reached.size(); ++set) {
            const std::uint64_t* wake = wakes[rank * reached.size() + set].ranks.data();
            std::uint64_t* sets = reached[set].of_heap.data();
            for (std::size_t later = from; later < to; later += hn::Lanes(words)) {
                const Words added = hn::LoadU(words, wake + (Wake::origin + later - heap));
                hn::Store(hn::Or(hn::Load(words, sets + later), added), words, sets + later);
            }
        }
    }
    return ranks.size();
}

std::size_t strike(const Rows& rows, unsigned label, std::span<const Step> steps, HeapBits& wanting) {
    constexpr std::size_t steps_between_looks = 8;
    std::size_t most_tried = 0;
    for (std::size_t word = 0; word < block_words; word += hn::Lanes(words)) {
        Words left = hn::Load(words, &wanting.words[word]);
        std::size_t tried = 0;
        while (tried < steps.size() && !is_empty(left)) {
            const std::size_t end = std::min(tried + steps_between_looks, steps.size());
            for (; tried < end; ++tried) left = hn::AndNot(reaching(rows, label, steps[tried], word), left);
        }
        hn::Store(left, words, &wanting.words[word]);
        most_tried = std::max(most_tried, tried);
    }
    return most_tried;
}

std::size_t find_witness(const Rows& rows, unsigned label, std::span<const Step> steps,
                         const HeapBits& wanting) {
    for (std::size_t index = 0; index < steps.size(); ++index) {
        Words struck = hn::Zero(words);
        for (std::size_t word = 0; word < block_words; word += hn::Lanes(words)) {
            const Words left = hn::Load(words, &wanting.words[word]);
            struck = hn::Or(struck, hn::And(left, reaching(rows, label, steps[index], word)));
        }
        if (!is_empty(struck)) return index;
    }
    return steps.size();
}

}  // namespace

void list_kernels(Kernels& kernels) {
    kernels = {find_split, follow, transpose, guess, strike, find_witness};
}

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

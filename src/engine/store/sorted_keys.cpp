#include "engine/store/sorted_keys.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <array>
#include <atomic>
#include <bit>
#include <numeric>

namespace whowins::engine {
namespace {

constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
/// Below this many keys, a table fits the cache whole and is one stretch.
constexpr std::size_t least_cut = 1 << 14;
/// About this many keys share their high bits.
constexpr std::size_t keys_in_a_stretch = 64;

bool is_below(std::uint64_t left, std::uint64_t right) { return left < right; }
bool is_below(const hwy::uint128_t& left, const hwy::uint128_t& right) {
    return left.hi != right.hi ? left.hi < right.hi : left.lo < right.lo;
}

// Splits at a sampled median until each thread has a piece.
template <class Item>
void sort_items(Item* items, std::size_t count, unsigned threads) {
    constexpr std::size_t least_shared = 1 << 16;
    if (threads == 1 || count < least_shared) {
        thread_local const hwy::Sorter sorter;
        return sorter(items, count, hwy::SortAscending());
    }
    std::array<Item, 1023> sample;
    for (std::size_t at = 0; at < sample.size(); ++at) sample[at] = items[at * (count / sample.size())];
    sort_items(sample.data(), sample.size(), 1);
    const Item pivot = sample[sample.size() * (threads / 2) / threads];
    std::size_t below = 0;
    for (std::size_t at = 0; at < count; ++at) {
        const Item item = std::exchange(items[at], items[below]);
        items[below] = item;
        below += is_below(item, pivot) ? 1 : 0;
    }
    parallel_for(2, 2, [&](std::size_t half, unsigned) {
        half == 0 ? sort_items(items, below, threads / 2)
                  : sort_items(items + below, count - below, threads - threads / 2);
    });
}

}  // namespace

// Long keys are sorted by their highest word, then each run that shares it by the next, and so on.
void sort_keys(Keys& keys, std::size_t words, Watch& watch) {
    const std::size_t count = keys.size() / words;
    if (count < 2) return;
    if (words == 1) return sort_items(keys.data(), count, watch.threads());
    if (words == 2) return sort_items(reinterpret_cast<hwy::uint128_t*>(keys.data()), count, watch.threads());
    watch.expect(count * (words + 2) * sizeof(std::uint64_t));
    BigArray<hwy::uint128_t> order;  // A word, above the number of its key.
    order.resize_unfilled(count);
    for (std::size_t at = 0; at < count; ++at) order[at].lo = at;
    struct Run {
        std::size_t first;
        std::size_t end;
        std::size_t word;
    };
    for (std::vector<Run> runs{{0, count, words - 1}}; !runs.empty();) {
        const auto [first, end, word] = runs.back();
        runs.pop_back();
        for (std::size_t at = first; at < end; ++at) order[at].hi = keys[order[at].lo * words + word];
        sort_items(&order[first], end - first, watch.threads());
        for (std::size_t from = first, to = first; word > 0 && from < end; from = to) {
            while (to < end && order[to].hi == order[from].hi) ++to;
            if (to - from > 1) runs.push_back({from, to, word - 1});
        }
    }
    Keys sorted;
    sorted.resize_unfilled(keys.size());
    for (std::size_t at = 0; at < count; ++at)
        std::copy_n(&keys[order[at].lo * words], words, &sorted[at * words]);
    keys = std::move(sorted);
}

SortedKeys::SortedKeys(const Keys& keys, std::size_t words, Watch& watch) : size_(keys.size() / words) {
    for (std::size_t word = 0; word < words; ++word) {
        words_.emplace_back(
            size_,
            [from = &keys[word], words](std::size_t at) {
                return static_cast<std::int64_t>(from[at * words]);
            },
            watch);
    }
}

Keys SortedKeys::unpack(Watch& watch) const {
    Keys keys;
    watch.expect(size_ * words_.size() * sizeof(std::uint64_t));
    keys.resize_unfilled(size_ * words_.size());
    for (std::size_t word = 0; word < words_.size(); ++word)
        words_[word].unpack(&keys[word], words_.size(), watch);
    return keys;
}

std::size_t SortedKeys::find(KeyView key) const {
    for (std::size_t low = 0, high = size_; low < high;) {
        const std::size_t middle = (low + high) / 2;
        std::strong_ordering order = std::strong_ordering::equal;
        for (std::size_t word = key.size(); std::is_eq(order) && word-- > 0;)
            order = static_cast<std::uint64_t>(words_[word][middle]) <=> key[word];
        if (std::is_eq(order)) return middle;
        if (std::is_lt(order)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    fail_unreached();
}

KeyFinder::KeyFinder(const Keys& keys, std::size_t words, Watch& watch)
    : keys_(keys.data()), size_(keys.size() / words), words_(words) {
    require_few_positions(size_);
    if (size_ >= least_cut) choose_cut();
    with_words(words, [&](auto fixed) { fill<fixed>(watch); });
}

// The cut is the typical highest bit in which keys differ that lie a stretch apart.
void KeyFinder::choose_cut() {
    std::array<std::size_t, 127> bits;
    for (std::size_t at = 0; at < bits.size(); ++at) {
        const std::uint64_t* key = &keys_[at * ((size_ - keys_in_a_stretch) / bits.size()) * words_];
        const std::uint64_t* later = key + keys_in_a_stretch * words_;
        std::size_t word = words_ - 1;
        while (key[word] == later[word]) --word;
        bits[at] = 64 * word + std::bit_width(key[word] ^ later[word]) - 1;
    }
    std::nth_element(bits.begin(), bits.begin() + bits.size() / 2, bits.end());
    cut_word_ = bits[bits.size() / 2] / 64;
    cut_shift_ = static_cast<int>(bits[bits.size() / 2] % 64);
    stretch_bits_ = static_cast<int>(std::bit_width(2 * size_ / keys_in_a_stretch));
}

// Groups whose hashes meet just share a longer stretch.
template <std::size_t fixed, class Word>
std::size_t KeyFinder::stretch_of(const Word& word) const {
    if (fixed == 1) return (word(0) >> cut_shift_) * golden_ratio >> 1 >> (63 - stretch_bits_);
    std::uint64_t hash = mix(0, word(cut_word_) >> cut_shift_);
    for (std::size_t higher = cut_word_ + 1; higher < words_; ++higher) hash = mix(hash, word(higher));
    return hash >> 1 >> (63 - stretch_bits_);
}

template <std::size_t fixed, class Word>
std::size_t KeyFinder::home_of(const Word& word) const {
    std::uint64_t hash = 0;
    for (std::size_t at = 0; at < (fixed != 0 ? fixed : words_); ++at) hash = mix(hash, word(at));
    const std::uint64_t* first = &first_slot_[stretch_of<fixed>(word)];
    return first[0] + ((hash >> 32) * (first[1] - first[0]) >> 32);
}

template <std::size_t fixed>
void KeyFinder::fill(Watch& watch) {
    // A miss costs a mispredicted branch, so a table that is small anyway is kept emptier.
    const std::size_t slots_a_key = size_ < (1 << 20) ? 6 : 3;
    const std::size_t words = fixed != 0 ? fixed : words_;
    const auto word_of = [&](std::size_t index) {
        return [key = &keys_[index * words]](std::size_t at) { return key[at]; };
    };
    first_slot_ = BigArray<std::uint64_t>((std::size_t{1} << stretch_bits_) + 1, 0);
    if (stretch_bits_ == 0) first_slot_[1] = slots_a_key * size_;
    for (std::size_t index = 0; stretch_bits_ > 0 && index < size_;) {
        const std::size_t stretch = stretch_of<fixed>(word_of(index));
        const std::size_t first = index;
        while (++index < size_ && stretch_of<fixed>(word_of(index)) == stretch) {
        }
        first_slot_[stretch + 1] += slots_a_key * (index - first);
    }
    std::partial_sum(first_slot_.begin(), first_slot_.end(), first_slot_.begin());
    watch.expect(slots_a_key * size_ * sizeof(Index));
    slots_.resize_unfilled(slots_a_key * size_);
    for_each_stretch(watch.threads(), slots_.size(), [&](std::size_t from, std::size_t to) {
        std::fill(&slots_[from], &slots_[from] + (to - from), no_index);
    });
    const bool is_shared = watch.threads() > 1 && size_ > 2 * least_cut;
    for_each_stretch(watch.threads(), size_, [&](std::size_t from, std::size_t to) {
        std::array<std::size_t, 256> homes;
        for (std::size_t first = from; first < to; first += homes.size()) {
            const std::size_t count = std::min(homes.size(), to - first);
            for (std::size_t at = 0; at < count; ++at)
                __builtin_prefetch(&slots_[homes[at] = home_of<fixed>(word_of(first + at))], 1);
            for (std::size_t at = 0; at < count; ++at) {
                const auto takes = [&, index = static_cast<Index>(first + at)](Index& slot) {
                    Index empty = no_index;
                    if (is_shared)
                        return std::atomic_ref(slot).compare_exchange_strong(empty, index,
                                                                             std::memory_order_relaxed);
                    return slot == no_index && (slot = index) == index;
                };
                for (std::size_t slot = homes[at]; !takes(slots_[slot]);)
                    slot = slot + 1 == slots_.size() ? 0 : slot + 1;
            }
        }
    });
}

// All the cache misses of one step are started before any is waited for.
void KeyFinder::find(std::span<const std::uint64_t* const> columns, Lanes lanes,
                     Index* __restrict places) const {
    with_words(words_, [&](auto fixed) {
        const std::size_t words = fixed != 0 ? fixed : words_;
        const auto word_of = [&](std::size_t lane) {
            return [&columns, lane](std::size_t at) { return columns[at][lane]; };
        };
        std::array<const Index*, batch_lanes> homes;
        const Index* const slots = slots_.data();
        for_each_lane(lanes, [&](std::size_t i, std::size_t lane) {
            __builtin_prefetch(homes[i] = slots + home_of<fixed>(word_of(lane)));
        });
        for (std::size_t i = 0; i < lanes.size(); ++i) {
            places[i] = *homes[i];
            if (stretch_bits_ > 0)
                __builtin_prefetch(keys_ + std::min<std::size_t>(places[i], size_) * words);
        }
        for_each_lane(lanes, [&](std::size_t i, std::size_t lane) {
            for (const Index* slot = homes[i];; places[i] = *slot) {
                if (places[i] == no_index) fail_unreached();
                std::uint64_t differences = 0;
                for (std::size_t word = 0; word < words; ++word)
                    differences |= keys_[places[i] * words + word] ^ columns[word][lane];
                if (differences == 0) return;
                if (++slot == slots_.end()) slot = slots;
            }
        });
    });
}

}  // namespace whowins::engine

#include "engine/store/sorted_keys.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <array>

#include "model/key_scheme.hpp"

namespace whowins::engine {
namespace {

bool is_below(std::uint64_t left, std::uint64_t right) { return left < right; }
bool is_below(const hwy::uint128_t& left, const hwy::uint128_t& right) {
    return left.hi != right.hi ? left.hi < right.hi : left.lo < right.lo;
}

// Moves the items below the pivot to the front, and counts them. Each half is split by a thread of its own.
template <class Item>
std::size_t split_at(const Item pivot, Item* items, std::size_t count) {
    const std::array<Item*, 3> bounds{items, items + count / 2, items + count};
    std::array<Item*, 2> splits{};
    parallel_for(2, 2, [&](std::size_t half, unsigned) {
        Item* split = bounds[half];
        const Item limit = pivot;  // A copy, which no store can touch.
        for (Item *at = split, *end = bounds[half + 1]; at != end; ++at) {
            const Item item = std::exchange(*at, *split);
            *split = item;
            split += is_below(item, limit) ? 1 : 0;
        }
        splits[half] = split;
    });
    const std::ptrdiff_t strays = std::min(bounds[1] - splits[0], splits[1] - bounds[1]);
    std::swap_ranges(splits[0], splits[0] + strays, splits[1] - strays);
    return (splits[0] - items) + (splits[1] - bounds[1]);
}

// Splits at a sampled median until each thread has a piece.
template <class Item>
void sort_items(Item* items, std::size_t count, unsigned threads) {
    constexpr std::size_t least_shared = 1 << 16;
    if (threads == 1 || count < least_shared) {
#ifdef __EMSCRIPTEN__
        return std::sort(items, items + count,
                         [](const Item& left, const Item& right) { return is_below(left, right); });
#else
        thread_local const hwy::Sorter sorter;
        return sorter(items, count, hwy::SortAscending());
#endif
    }
    std::array<Item, 1023> sample;
    for (std::size_t at = 0; at < sample.size(); ++at) sample[at] = items[at * (count / sample.size())];
    sort_items(sample.data(), sample.size(), 1);
    const std::size_t below = split_at(sample[sample.size() * (threads / 2) / threads], items, count);
    parallel_for(2, 2, [&](std::size_t half, unsigned) {
        half == 0 ? sort_items(items, below, threads / 2)
                  : sort_items(items + below, count - below, threads - threads / 2);
    });
}

}  // namespace

void sort_indexes(std::span<Index> indexes) { sort_items(indexes.data(), indexes.size(), 1); }

// Long keys are sorted by their highest word, then each run that shares it by the next, and so on.
void sort_keys(Keys& keys, std::size_t words, unsigned threads, Watch& watch) {
    const std::size_t count = keys.size() / words;
    if (count < 2) return;
    if (words == 1) return sort_items(keys.data(), count, threads);
    if (words == 2) return sort_items(reinterpret_cast<hwy::uint128_t*>(keys.data()), count, threads);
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
        sort_items(&order[first], end - first, threads);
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

void sort_distinct_keys(Keys& keys, std::size_t words, unsigned threads, Watch& watch) {
    if (keys.empty()) return;
    sort_keys(keys, words, threads, watch);
    with_words(words, [&](auto fixed) {
        const std::size_t length = fixed != 0 ? fixed : words;
        std::uint64_t* kept = keys.begin();
        for (const std::uint64_t *key = kept + length, *end = keys.end(); key != end; key += length) {
            std::uint64_t differences = 0;
            for (std::size_t word = 0; word < length; ++word) differences |= key[word] ^ key[word - length];
            kept += differences != 0 ? length : 0;
            for (std::size_t word = 0; word < length; ++word) kept[word] = key[word];
        }
        keys.resize_unfilled(kept + length - keys.begin());
    });
}

std::size_t count_before(KeyView keys, KeyView key) {
    std::size_t low = 0;
    for (std::size_t high = keys.size() / key.size(); low < high;) {
        const std::size_t middle = (low + high) / 2;
        if (precedes(key_at(keys, middle, key.size()), key)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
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

Keys SortedKeys::unpack(std::size_t first, std::size_t count) const {
    Keys keys;
    keys.resize_unfilled(count * words_.size());
    for (std::size_t word = 0; word < words_.size(); ++word) {
        for (std::size_t at = 0; at < count; ++at) keys[at * words_.size() + word] = words_[word][first + at];
    }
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

}  // namespace whowins::engine

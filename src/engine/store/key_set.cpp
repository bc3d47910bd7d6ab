#include "engine/store/key_set.hpp"

#include <algorithm>
#include <array>

#include "engine/store/key_index.hpp"

namespace whowins::engine {

template <bool wide>
void KeySet::insert(const std::uint64_t* keys, std::size_t count) {
    const KeyShape<wide> shape{words_, linear_};
    const std::size_t words = shape.words();
    const std::size_t slots = slots_.size() / words;
    std::uint64_t* const begin = slots_.begin();
    std::uint64_t* const end = slots_.end();
    std::size_t added = 0;
    const auto place = [&](const std::uint64_t* key, std::uint64_t* slot) {
        // One test for "vacant or the same", since which of the two it is cannot be predicted.
        while (std::min<std::uint64_t>(~*slot, wide ? !shape.same(slot, key) : *slot ^ *key) != 0) {
            if ((slot += words) == end) slot = begin;
        }
        added += *slot >> 63;
        shape.copy(key, slot);
    };
    // A narrow layer is in the cache, and its keys are mostly there already.
    for (; !wide && shape.linear && count > 0; --count, ++keys) {
        std::uint64_t* home = begin + home_slot(shape.hash(keys), slots);
        if (*home != *keys) place(keys, home);
    }
    // All the cache misses of a group are started before any is waited for.
    std::array<std::uint64_t*, 128> homes;
    for (std::size_t done = 0; done < count;) {
        const std::size_t group = std::min(homes.size(), count - done);
        for (std::size_t i = 0; i < group; ++i) {
            homes[i] = begin + home_slot(shape.hash(keys + i * words), slots) * words;
            __builtin_prefetch(homes[i], 0, 2);
        }
        for (std::size_t i = 0; i < group; ++i) place(keys + i * words, homes[i]);
        done += group;
        keys += group * words;
    }
    size_ += added;
}

void KeySet::reserve(std::size_t keys, Watch& watch) {
    if (keys <= room_) return;
    // A table that fits the cache is kept sparse, for few collisions; a large one is filled further.
    room_ = std::max(keys, 2 * room_);
    linear_ = linear_ && room_ <= 32768;
    const std::size_t slots = 1 + (room_ <= 32768 ? 4 * room_ : std::max<std::size_t>(131072, 3 * room_));
    watch.expect(slots * words_ * sizeof(std::uint64_t));
    BigArray<std::uint64_t> old = std::exchange(slots_, BigArray<std::uint64_t>(slots * words_, vacant));
    const std::size_t kept = std::exchange(size_, 0);
    compact(old);
    words_ == 1 ? insert<false>(old.data(), kept) : insert<true>(old.data(), kept);
}

void KeySet::add(const std::uint64_t* keys, std::size_t count, Watch& watch) {
    reserve(size_ + count, watch);
    words_ == 1 ? insert<false>(keys, count) : insert<true>(keys, count);
}

void KeySet::compact(BigArray<std::uint64_t>& slots) const {
    std::uint64_t* kept = slots.begin();
    if (words_ == 1) {
        for (const std::uint64_t key : slots) {
            *kept = key;
            kept += ~key >> 63;
        }
        return;
    }
    for (const std::uint64_t* slot = slots.begin(); slot != slots.end(); slot += words_) {
        if (*slot != vacant) kept = std::copy(slot, slot + words_, kept);
    }
}

// Linear probing leaves keys nearly in the order of their hashes, so insertion sort has little to do.
template <bool wide>
void KeySet::sort_into(BigArray<std::uint64_t>& sorted) {
    const KeyShape<wide> shape{words_, linear_};
    const std::size_t words = shape.words();
    BigArray<std::uint64_t> places;
    places.resize_unfilled(size_);
    sorted.resize_unfilled(size_ * words);
    for (std::size_t index = 0; index < size_; ++index) {
        const std::uint64_t place = shape.hash(key(index)) << 6;
        std::size_t at = index;
        for (; at > 0 && places[at - 1] > place; --at) {
            places[at] = places[at - 1];
            shape.copy(&sorted[(at - 1) * words], &sorted[at * words]);
        }
        places[at] = place;
        shape.copy(key(index), &sorted[at * words]);
    }
}

void KeySet::close() {
    compact(slots_);
    BigArray<std::uint64_t> sorted;
    words_ == 1 ? sort_into<false>(sorted) : sort_into<true>(sorted);
    slots_ = std::move(sorted);
}

std::size_t KeySet::find(KeyView wanted) const {
    const KeyShape<true> shape{words_, linear_};
    const std::uint64_t place = shape.hash(wanted.data()) << 6;
    std::size_t low = 0;
    for (std::size_t high = size_; low < high;) {
        const std::size_t middle = (low + high) / 2;
        if (shape.hash(key(middle)) << 6 < place) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (; low < size_; ++low) {
        if (std::equal(wanted.begin(), wanted.end(), key(low))) return low;
    }
    fail_unreached();
}

}  // namespace whowins::engine

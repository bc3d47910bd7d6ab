#include "engine/store/key_index.hpp"

#include <algorithm>

#include "whowins/error.hpp"

namespace whowins::engine {

void require_few_positions(std::uint64_t positions) {
    if (positions <= (std::uint64_t{1} << 31) / 3 * 2) return;
    throw Error(ErrorCode::limit,
                "the game has more than the limit of 1.4 billion positions in one graph or layer");
}

void fail_unreached() {
    throw Error(ErrorCode::internal, "a position was asked for that the solver never reached");
}

std::size_t KeyIndex::slot_of(KeyView wanted, std::uint64_t hash) const {
    std::size_t slot = hash >> (64 - bits_);
    for (; slots_[slot] != 0; slot = (slot + 1) & (slots_.size() - 1)) {
        if (slots_[slot] >> 32 != hash >> 32) continue;
        const KeyView known = key(static_cast<Index>(slots_[slot]) - 1);
        if (words_ == 1 ? known[0] == wanted[0] : std::equal(known.begin(), known.end(), wanted.begin()))
            break;
    }
    return slot;
}

Index KeyIndex::add(KeyView key, Watch& watch) {
    const std::uint64_t hash = hash_words(key);
    std::uint64_t& slot = slots_[slot_of(key, hash)];
    if (slot != 0) return static_cast<Index>(slot) - 1;
    slot = hash >> 32 << 32 | ++size_;
    keys_.append(key);
    // A table that fits the cache is kept sparse, for few collisions.
    if (size_ > (slots_.size() < (1 << 16) ? slots_.size() / 4 : slots_.size() / 3 * 2)) grow(watch);
    return size_ - 1;
}

Index KeyIndex::find(KeyView key) const {
    const std::uint64_t slot = slots_[slot_of(key, hash_words(key))];
    if (slot == 0) fail_unreached();
    return static_cast<Index>(slot) - 1;
}

void KeyIndex::grow(Watch& watch) {
    require_few_positions(size_);
    watch.expect(2 * slots_.size() * sizeof(std::uint64_t));
    BigArray<std::uint64_t> grown(std::size_t{1} << ++bits_, 0);
    for (const std::uint64_t entry : slots_) {
        if (entry == 0) continue;
        std::size_t slot = entry >> (64 - bits_);
        while (grown[slot] != 0) slot = (slot + 1) & (grown.size() - 1);
        grown[slot] = entry;
    }
    slots_ = std::move(grown);
}

}  // namespace whowins::engine

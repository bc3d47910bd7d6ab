#pragma once

#include <cstdint>

#include "base/big_array.hpp"
#include "base/hash.hpp"
#include "base/watch.hpp"
#include "whowins/game.hpp"

namespace whowins::engine {

using Index = std::uint32_t;
constexpr Index no_index = ~Index{0};

/// Throws if so many positions cannot be numbered together, in one graph or one layer.
void require_few_positions(std::uint64_t positions);

/// Numbers keys in the order they first come. A slot is the hash's top half, then the number + 1.
class KeyIndex {
public:
    explicit KeyIndex(std::size_t words) : words_(words), slots_(std::size_t{1} << bits_, 0) {}

    [[nodiscard]] Index size() const { return size_; }
    [[nodiscard]] KeyView key(Index index) const { return keys_.slice(index * words_, (index + 1) * words_); }
    /// One after another.
    [[nodiscard]] KeyView all() const { return keys_.slice(0, size_ * words_); }
    void prefetch(KeyView key) const { __builtin_prefetch(&slots_[hash_words(key) >> (64 - bits_)]); }

    /// Adds the key if it is new.
    Index add(KeyView key, Watch& watch);
    /// Throws an internal error if the key was never added.
    [[nodiscard]] Index find(KeyView key) const;

private:
    [[nodiscard]] std::size_t slot_of(KeyView key, std::uint64_t hash) const;
    void grow(Watch& watch);

    std::size_t words_;
    int bits_ = 6;
    Index size_ = 0;
    BigArray<std::uint64_t> slots_;
    BigArray<std::uint64_t> keys_;
};

[[noreturn]] void fail_unreached();

}  // namespace whowins::engine

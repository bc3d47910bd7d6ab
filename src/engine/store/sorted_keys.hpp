// A layer's keys are kept in order, each read as a number whose last word is the highest. Neighbours then
// have neighbouring successors, and the order is the same for any number of threads.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/store/key_index.hpp"
#include "engine/store/packed_column.hpp"
#include "model/batch_game.hpp"

namespace whowins::engine {

/// Keys, one after another.
using Keys = BigArray<std::uint64_t>;

/// Lets the common keys of one and two words be compiled without loops; 0 stands for any number.
template <class Visit>
void with_words(std::size_t words, const Visit& visit) {
    words == 1   ? visit(std::integral_constant<std::size_t, 1>())
    : words == 2 ? visit(std::integral_constant<std::size_t, 2>())
                 : visit(std::integral_constant<std::size_t, 0>());
}

void sort_keys(Keys& keys, std::size_t words, Watch& watch);

/// Sorted keys at rest.
class SortedKeys {
public:
    SortedKeys() = default;
    SortedKeys(const Keys& keys, std::size_t words, Watch& watch);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] Keys unpack(Watch& watch) const;
    /// Throws an internal error if the key is not there.
    [[nodiscard]] std::size_t find(KeyView key) const;

private:
    std::size_t size_ = 0;
    std::vector<PackedColumn> words_;
};

/// Finds many keys' places among sorted ones. Keys that share their high bits have a stretch of the hash
/// table to themselves, so the successors of a batch touch few cache lines.
class KeyFinder {
public:
    KeyFinder() = default;
    /// The keys must outlive it.
    KeyFinder(const Keys& keys, std::size_t words, Watch& watch);

    /// Writes the place of each lane's key, which must be there.
    void find(std::span<const std::uint64_t* const> columns, Lanes lanes, Index* places) const;

private:
    void choose_cut();
    template <std::size_t fixed, class Word>
    [[nodiscard]] std::size_t stretch_of(const Word& word) const;
    template <std::size_t fixed, class Word>
    [[nodiscard]] std::size_t home_of(const Word& word) const;
    template <std::size_t fixed>
    void fill(Watch& watch);

    const std::uint64_t* keys_ = nullptr;
    std::size_t size_ = 0;
    std::size_t words_ = 1;
    std::size_t cut_word_ = 0;  ///< The high bits begin in this word,
    int cut_shift_ = 0;         ///< at this bit.
    int stretch_bits_ = 0;
    BigArray<std::uint64_t> first_slot_;
    BigArray<Index> slots_;
};

}  // namespace whowins::engine

// A layer's keys are kept in order, each read as a number whose last word is the highest. Neighbours then
// have neighbouring successors, and the order is the same for any number of threads.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/store/key_index.hpp"
#include "engine/store/packed_column.hpp"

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

/// Calls `take(i)` for each `i` below `count` that passes `test(i)`. The tests of 64 come first, with no
/// branch or address that depends on them, so their cache misses overlap.
template <class Test, class Take>
inline void for_each_where(std::size_t count, const Test& test, const Take& take) {
    for (std::size_t first = 0; first < count; first += 64) {
        const std::size_t size = std::min<std::size_t>(64, count - first);
        std::uint64_t passed = 0;
        for (std::size_t i = first + size; i-- > first;) passed = 2 * passed + (test(i) ? 1 : 0);
        for (; passed != 0; passed &= passed - 1) take(first + std::countr_zero(passed));
    }
}

inline KeyView key_at(KeyView keys, std::size_t place, std::size_t words) {
    return keys.subspan(place * words, words);
}
/// How many of some sorted keys come before this one.
std::size_t count_before(KeyView keys, KeyView key);

void sort_keys(Keys& keys, std::size_t words, unsigned threads, Watch& watch);
/// The same, keeping one of each.
void sort_distinct_keys(Keys& keys, std::size_t words, unsigned threads, Watch& watch);
void sort_indexes(std::span<Index> indexes);

/// Sorted keys at rest.
class SortedKeys {
public:
    SortedKeys() = default;
    SortedKeys(const Keys& keys, std::size_t words, Watch& watch);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] Keys unpack(Watch& watch) const;
    [[nodiscard]] Keys unpack(std::size_t first, std::size_t count) const;
    /// Throws an internal error if the key is not there.
    [[nodiscard]] std::size_t find(KeyView key) const;

private:
    std::size_t size_ = 0;
    std::vector<PackedColumn> words_;
};

}  // namespace whowins::engine

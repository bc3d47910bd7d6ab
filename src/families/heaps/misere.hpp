// Misere sums of heaps that split, for which the xor of Grundy values is often wrong.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/big_array.hpp"
#include "base/watch.hpp"
#include "model/heap_rule.hpp"

namespace whowins::heaps {

/// Who wins each position that a search has settled. Positions lie end to end, so that a look-up touches
/// memory twice at most.
class KnownPositions {
public:
    [[nodiscard]] std::optional<bool> wins(std::u16string_view position) const;
    /// The position must be new, and shorter than 2^15.
    void add(std::u16string_view position, bool wins, Watch& watch);

private:
    [[nodiscard]] std::u16string_view position_at(std::size_t start) const;
    void index(std::size_t start);

    BigArray<char16_t> records_;  ///< Twice the length, plus 1 for a win; then the position.
    /// The high bits of a position's hash over where it starts, or 0.
    BigArray<std::uint64_t> slots_{64, 0};
    std::size_t size_ = 0;
};

using SmallHeaps = std::vector<std::uint64_t>;

/// No heap past this size is in a position of Kayles whose misere outcome differs from its normal one.
constexpr std::uint64_t largest_odd_kayles_heap = 25;

/// Whether it differs here, by the rule of Sibert and Conway.
bool misere_kayles_differs(const SmallHeaps& heaps);

/// Memoised search. Heaps with the same moves share a class, heaps with no move are dropped, and two heaps
/// whose every move ends them cancel: the winner answers one with the other.
class MisereSearch {
public:
    /// This bounds the depth of the recursion, and keeps a class within 16 bits.
    static constexpr std::uint64_t most_counters = 1000;
    /// A few seconds. Positions grow like the partitions of a number, so more would gain only a few counters.
    static constexpr std::uint64_t most_steps = 20'000'000;

    MisereSearch(HeapRule rule, Watch& watch) : rule_(std::move(rule)), watch_(watch) {}

    /// Throws an `Error` past either limit. The steps of all calls add up.
    bool wins(const SmallHeaps& heaps);
    [[nodiscard]] std::uint64_t steps() const { return steps_; }

private:
    using Position = std::u16string;  ///< Classes, ascending.

    void classify_up_to(std::uint64_t heap);
    void add(Position& position, char16_t heap_class) const;
    bool search(const Position& position);

    HeapRule rule_;
    Watch& watch_;
    std::vector<char16_t> class_of_;
    /// Of each class. Class 0 has none; class 1 only ends.
    std::vector<std::vector<Position>> moves_{std::vector<Position>(0), std::vector<Position>(1)};
    std::map<std::vector<Position>, char16_t> classes_{{moves_[0], 0}, {moves_[1], 1}};
    KnownPositions known_;
    std::uint64_t steps_ = 0;
};

}  // namespace whowins::heaps

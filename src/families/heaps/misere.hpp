// Misere sums of heaps that split, for which the xor of Grundy values is often wrong.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/watch.hpp"
#include "families/heaps/known_positions.hpp"
#include "model/heap_rule.hpp"

namespace whowins::heaps {

using SmallHeaps = std::vector<std::uint64_t>;

/// No heap past this size is in a position of Kayles whose misere outcome differs from its normal one.
constexpr std::uint64_t largest_odd_kayles_heap = 25;

/// Whether it differs here, by the rule of Sibert and Conway.
bool misere_kayles_differs(const SmallHeaps& heaps);

/// Memoised search. Heaps with the same moves share a class, heaps with no move are dropped, and two heaps
/// whose every move ends them cancel: the winner answers one with the other.
class MisereSearch {
public:
    static constexpr std::uint64_t most_counters = 1000;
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
    std::vector<std::vector<Position>> moves_{
        std::vector<Position>(0),
        std::vector<Position>(1)};  ///< Of each class. Class 0 has none; class 1 only ends.
    std::map<std::vector<Position>, char16_t> classes_{{moves_[0], 0}, {moves_[1], 1}};
    KnownPositions known_;
    std::uint64_t steps_ = 0;
};

}  // namespace whowins::heaps

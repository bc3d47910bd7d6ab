#pragma once

#include <optional>
#include <vector>

#include "engine/cycles/one_value.hpp"

namespace whowins::engine {

/// An arena in which each player has payoffs of their own.
template <class Value>
struct SharedArena {
    const Arena& arena;
    std::vector<std::size_t> movers;            ///< For each node.
    std::vector<std::vector<Value>> constants;  ///< For each player, and each choice.
};

template <class Value>
struct Equilibrium {
    std::vector<std::vector<Value>> values;  ///< For each player, and each node.
    Strategy played;
};

/// With one player who has choices: their best strategy, and what it pays everyone.
template <class Value>
Equilibrium<Value> solve_for_chooser(const SharedArena<Value>& shared, std::size_t chooser, Watch& watch);

/// Where play cannot stall: a strategy from which nobody gains by deviating, if the search finds one.
/// With intervals both functions throw `NeedsExact` where bounds cannot settle a choice.
template <class Value>
std::optional<Equilibrium<Value>> find_equilibrium(const SharedArena<Value>& shared, Watch& watch);

}  // namespace whowins::engine

#pragma once

#include <vector>

#include "families/tree/solver.hpp"
#include "families/tree/valuation.hpp"
#include "lp/regions.hpp"

namespace whowins::tree {

struct ValuedEquilibrium : Equilibrium {
    Valuation valuation;
};

/// The answer for the amounts of the symbols at which every condition is positive.
struct Case {
    std::vector<Number> conditions;             ///< None if it is the only case.
    std::vector<ValuedEquilibrium> equilibria;  ///< One, unless every pure one was asked for.
};

/// Cases that cover all positive amounts but for their borders, where either neighbour holds. Each
/// equilibrium has been confirmed by `check/`. They refer to the tree.
std::vector<Case> find_cases(const Tree& tree, bool every_pure, Watch& watch);

using lp::conditions_in_words;

}  // namespace whowins::tree

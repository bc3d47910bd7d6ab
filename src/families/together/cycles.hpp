// Each function values one cycle and keeps its mixes, once all that can follow it is valued.
#pragma once

#include "families/together/order.hpp"
#include "families/together/stage_values.hpp"

namespace whowins::together {

/// A cycle in which the players only take turns. The first throws `TooCostly` unless the precision is
/// `exact`.
void solve_turns(const Order& order, Index component, StageValues<Rational>& values, Precision precision,
                 Watch& watch);
/// Shapley's stochastic game, or a cycle of turns, with a constant sum.
void bound_cycle(const Order& order, Index component, StageValues<Interval>& values, Watch& watch);
/// A stochastic game without a constant sum. Throws unless pure strategies are found to be an equilibrium.
void find_stationary(const Order& order, Index component, StageValues<Rational>& values, Watch& watch);

}  // namespace whowins::together

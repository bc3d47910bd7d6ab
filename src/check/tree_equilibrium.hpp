#pragma once

#include <vector>

#include "base/watch.hpp"
#include "check/equilibrium.hpp"
#include "model/tree.hpp"

namespace whowins::check {

/// The payoffs of a profile in a tree with perfect recall and no symbols. Throws an internal `Error` unless
/// it is an equilibrium of every subgame.
std::vector<Rational> confirm_equilibrium(const Tree& tree, const Behaviour& behaviour, Watch& watch);

}  // namespace whowins::check

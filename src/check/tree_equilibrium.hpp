#pragma once

#include <vector>

#include "base/watch.hpp"
#include "check/equilibrium.hpp"
#include "model/tree.hpp"

namespace whowins::check {

struct TreeGrade : Grade {
    std::vector<Tree::Index> best_actions;  ///< At each player's set, the first action of a best reply.
};

/// Exact best replies in the whole game, for a tree with perfect recall and no symbols.
TreeGrade grade(const Tree& tree, const Behaviour& behaviour, Watch& watch);

/// The payoffs of a profile in a tree with perfect recall and no symbols. Throws an internal `Error` unless
/// it is an equilibrium of every subgame.
std::vector<Rational> confirm_equilibrium(const Tree& tree, const Behaviour& behaviour, Watch& watch);

}  // namespace whowins::check

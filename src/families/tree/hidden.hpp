#pragma once

#include "families/tree/solver.hpp"

namespace whowins::tree {

/// An equilibrium of a tree in which every player has a choice, by the best method that fits. It is written
/// into `behaviour`, and `subgame` is told how it was found. `subject` names the tree in errors.
void solve_hidden(const Tree& tree, const std::string& subject, bool must_be_pure, Behaviour& behaviour,
                  HiddenSubgame& subgame, Watch& watch);

}  // namespace whowins::tree

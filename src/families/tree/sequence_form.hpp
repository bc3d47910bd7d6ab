#pragma once

#include "base/watch.hpp"
#include "model/tree.hpp"

namespace whowins::tree {

/// Exact optimal strategies, for two players with perfect recall and no symbols, where the first one's
/// payoff is all that matters: the first wants it high, and the second low. At a set that its player's own
/// strategy avoids, the first action is played.
Behaviour solve_sequence_form(const Tree& tree, Watch& watch);

}  // namespace whowins::tree

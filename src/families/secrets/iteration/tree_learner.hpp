#pragma once

#include <utility>

#include "families/secrets/iteration/iteration.hpp"
#include "model/tree.hpp"

namespace whowins::secrets {

/// Strategies within the gap, as they are printed, for two players with a constant sum, perfect recall and no
/// symbols.
std::pair<Behaviour, Convergence> learn_tree(const Tree& tree, double gap, Watch& watch);

}  // namespace whowins::secrets

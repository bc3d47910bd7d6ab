#pragma once

#include <string>

#include "base/watch.hpp"
#include "model/tree.hpp"
#include "whowins/game.hpp"

namespace whowins {

/// Every play of a small game, with all that it pays at its leaf. A position gets a node for each way to it.
/// Throws if a position can repeat, or past a million nodes.
Tree unroll(const Game& game, std::string title, Watch& watch);

}  // namespace whowins

#pragma once

#include <cstddef>
#include <vector>

#include "base/watch.hpp"
#include "model/strategic_game.hpp"

namespace whowins::check {

/// The cells from which no player gains by changing alone, ascending. With a constant sum they are the
/// saddle points.
std::vector<std::size_t> stable_cells(const StrategicGame& game, Watch& watch);

/// For two players: the row player's maximin and minimax, without mixing.
std::pair<Rational, Rational> pure_guarantees(const StrategicGame& game);

}  // namespace whowins::check

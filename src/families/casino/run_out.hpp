#pragma once

#include "base/watch.hpp"
#include "model/blackjack.hpp"

namespace whowins::blackjack {

/// Whether some line of play after the move, good or bad, needs a card that the shoe no longer has.
bool can_run_out(const Deal& deal, Move move, Watch& watch);

}  // namespace whowins::blackjack

#pragma once

#include "whowins/casino_games.hpp"
#include "whowins/solve.hpp"

namespace whowins {

[[nodiscard]] Solution solve_blackjack(const Blackjack& game, const Options& options = {});
[[nodiscard]] Solution solve_roulette(const Roulette& game);

}  // namespace whowins

#pragma once

#include "check/position_value.hpp"
#include "check/replay.hpp"

namespace whowins::check {

/// Confirms the claims at each reachable position, that best play makes progress, and that the answer
/// follows. Throws an internal `Error` at the first that is wrong.
Verification confirm_game(const Game& game, const GameClaims& claims, const Answer& answer, Watch& watch,
                          std::uint64_t most_work = most_outcomes);

}  // namespace whowins::check

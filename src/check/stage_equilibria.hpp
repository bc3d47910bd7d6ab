#pragma once

#include <functional>
#include <vector>

#include "base/watch.hpp"
#include "model/staged_game.hpp"
#include "model/strategic_game.hpp"
#include "whowins/answer.hpp"

namespace whowins::check {

/// What is said of one position of an open game.
struct StageClaim {
    std::vector<Number> value;
    Profile mixes;  ///< For each player; one who waits has only choice 0.
};

/// Replays the rules by the plain evaluator. Throws unless, at every position, the mixes are worth the value
/// and no choice gains against them, and the start is worth `value`.
Verification confirm_stages(const StagedGame& game, const std::function<StageClaim(KeyView)>& claim,
                            const std::vector<Number>& value, Watch& watch);

}  // namespace whowins::check

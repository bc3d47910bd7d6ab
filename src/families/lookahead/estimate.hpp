#pragma once

#include <memory>

#include "families/lookahead/alpha_beta.hpp"
#include "families/turns/solved_game.hpp"

namespace whowins::lookahead {

/// Looks a few moves ahead and guesses the rest. The contest's game must be rules, walked to this horizon.
std::unique_ptr<Findings> estimate(turns::Question question, Contest contest, const Horizon& horizon,
                                   Watch& watch);

}  // namespace whowins::lookahead

// Claims about a population that plays a symmetric game, whose matrix pays the row's strategy. Each function
// throws an internal `Error` if its claim is wrong.
#pragma once

#include "model/strategic_game.hpp"

namespace whowins::check {

/// The resident mix is a best reply to itself. The invader is another, and does at least as well against
/// itself as the resident does.
void confirm_invader(const Matrix& payoffs, const Mix& resident, const Mix& invader);

/// The mix is a best reply to itself, and no single strategy invades it. Returns whether it is surely
/// stable, as it is if the payoffs are negative definite on the differences of its best replies.
bool confirm_stability(const Matrix& payoffs, const Mix& resident);

}  // namespace whowins::check

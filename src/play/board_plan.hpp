#pragma once

#include "rules/program.hpp"
#include "whowins/answer.hpp"

namespace whowins::play {

/// How to draw the rules' `variables` on a screen, and where on them each of their `moves` is made. It comes
/// from the declarations alone, so it tells nothing of any position.
Facts plan_board(const rules::Program& program);

}  // namespace whowins::play

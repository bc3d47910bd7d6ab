#pragma once

#include "check/position_value.hpp"
#include "families/turns/analysis.hpp"

namespace whowins::turns {

/// What the analysis says of each position, in the form that `check/` takes. It refers to the analysis.
check::GameClaims claims_of(const Analysis& analysis);

}  // namespace whowins::turns

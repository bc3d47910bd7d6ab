#pragma once

#include <span>

#include "rules/batch/recall.hpp"
#include "rules/symmetry/rearrangement.hpp"

namespace whowins::rules {

/// Sets `is_proved` for each declaration that it can show to hold at every position, reachable or not. Work
/// is counted, not timed, so the result depends on the rules alone.
void prove_symmetries(const batch::Rules& rules, std::span<Declared> declarations);

}  // namespace whowins::rules

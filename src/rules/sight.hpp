// What a player, or `everyone`, sees of the variables. See `StagedGame` for the three forms.
#pragma once

#include <vector>

#include "rules/program.hpp"

namespace whowins::rules {

Strings variables_seen_by(const Program& program, int player, const std::vector<std::int64_t>& cells);
Strings variables_unseen_by(const Program& program, int player, const std::vector<std::int64_t>& cells);
Strings variables_shown_to(const Program& program, int player, const std::vector<std::int64_t>& cells);

}  // namespace whowins::rules

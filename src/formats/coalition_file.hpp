#pragma once

#include <vector>

#include "base/source.hpp"
#include "model/coalition_game.hpp"

namespace whowins::formats {

/// Works out the expression after `else` for each of some coalitions. The rules language does this, and no
/// reader may include it.
using WorkOutWorths = std::vector<Rational> (*)(const Source& source, Span expression,
                                                const CoalitionGame& game,
                                                const std::vector<Coalition>& coalitions, Watch& watch);

/// Reads a .coop file: the worths of coalitions, or a quota and weights.
CoalitionGame read_coalitions(const Source& source, WorkOutWorths work_out, Strings& warnings, Watch& watch);

}  // namespace whowins::formats

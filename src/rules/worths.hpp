#pragma once

#include <vector>

#include "base/source.hpp"
#include "model/coalition_game.hpp"

namespace whowins::rules {

/// The value, for each of some coalitions, of an expression in which a player's name is 1 for a member and
/// else 0.
std::vector<Rational> work_out_worths(const Source& source, Span expression, const CoalitionGame& game,
                                      const std::vector<Coalition>& coalitions, Watch& watch);

}  // namespace whowins::rules

// The moves of one position and their outcomes, by the plain evaluator. Outcomes come in the order of the
// first path of chance that leads to each, and equal ones are added up. A fault in the rules is an `Error`.
#pragma once

#include <vector>

#include "base/watch.hpp"
#include "rules/layout.hpp"
#include "rules/program.hpp"

namespace whowins::rules {

std::vector<Outcome<Key>> outcomes_of_setup(const Program& program, const Layout& layout, Watch& watch);

/// Every legal move in written order, or else what `stuck` does.
Turn turn_at(const Program& program, const Layout& layout, Watch& watch, KeyView position, bool named);

/// The legal moves of one rule, without names.
std::vector<Move<Key>> moves_of(const Program& program, const Layout& layout, Watch& watch,
                                const MoveRule& rule, KeyView position);

}  // namespace whowins::rules

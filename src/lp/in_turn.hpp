#pragma once

#include <vector>

#include "lp/program.hpp"

namespace whowins::lp {

/// The exact optimum of a program whose numbers may have any size, from a guess in floating point.
Optimum optimise_scaled(const Program& program, Watch& watch);

/// Among the program's optima, the best by each further objective in turn. All must be bounded. The value
/// and the dual are those of the program's own objective.
Optimum optimise_in_turn(Program program, const std::vector<std::vector<Rational>>& further, Watch& watch);

}  // namespace whowins::lp

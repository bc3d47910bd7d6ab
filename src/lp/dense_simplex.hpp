#pragma once

#include <vector>

#include "lp/program.hpp"

namespace whowins::lp {

/// In floating point, a basis that looks optimal for: maximise the sum of x where cells · x <= 1 and x >= 0.
/// The cells are positive, row by row.
Basis guess_dense_basis(const std::vector<double>& cells, std::size_t columns, Watch& watch);

}  // namespace whowins::lp

#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/watch.hpp"
#include "whowins/rational.hpp"

namespace whowins {

/// Columns with their coefficients, in any order; those of one column add up.
using SparseRow = std::vector<std::pair<std::uint32_t, Rational>>;

/// Sorts a row by column, adds up the entries of each column, and drops zeros.
void tidy(SparseRow& row);

/// The exact x with rows · x = right, for a square system; nothing if it is singular.
/// Eliminates unknowns while that keeps the rows sparse, and solves what remains as a dense system.
std::optional<std::vector<Rational>> solve_sparse(std::vector<SparseRow> rows, std::vector<Rational> right,
                                                  Watch& watch);

/// The same by p-adic lifting, which is much faster than elimination when the rows are full.
std::optional<std::vector<Rational>> solve_dense(std::vector<SparseRow> rows, std::vector<Rational> right,
                                                 Watch& watch);

}  // namespace whowins

#pragma once

#include <cstdint>
#include <vector>

#include "numbers/linear_system.hpp"

namespace whowins::lp {

using Index = std::uint32_t;

/// Maximise objective · x where rows · x <= bounds and x >= 0. No bound is negative, and the maximum is
/// finite.
struct Program {
    std::vector<SparseRow> rows;
    std::vector<Rational> bounds;
    std::vector<Rational> objective;
};

/// The variables that may be positive, and as many rows that are tight.
struct Basis {
    std::vector<Index> columns;
    std::vector<Index> rows;
};

struct Optimum {
    std::vector<Rational> primal;  ///< For each variable.
    std::vector<Rational> dual;    ///< For each row.
    std::size_t pivots = 0;        ///< The exact ones that it took.
};

/// The exact optimum. Any basis will do as the start; a good one needs no pivot.
Optimum optimise(const Program& program, Basis start, Watch& watch);

}  // namespace whowins::lp

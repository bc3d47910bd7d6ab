// Linear programs. Floating point guesses the optimal basis, and fractions prove it or pivot on from it.
#pragma once

#include <cstdint>
#include <vector>

#include "numbers/linear_system.hpp"

namespace whowins::lp {

using Index = std::uint32_t;

/// How a row compares with its bound.
enum class Sense : std::uint8_t { at_most, equal, at_least };

/// Maximise objective · x, where each row · x is within its bound and only free variables may be negative.
struct Program {
    void add(SparseRow row, Sense sense, Rational bound) {
        senses.resize(rows.size(), Sense::at_most);
        senses.push_back(sense);
        rows.push_back(std::move(row));
        bounds.push_back(std::move(bound));
    }
    [[nodiscard]] Sense sense(std::size_t row) const {
        return row < senses.size() ? senses[row] : Sense::at_most;
    }

    std::vector<SparseRow> rows;
    std::vector<Rational> bounds;
    std::vector<Rational> objective;  ///< One for each variable.
    std::vector<Sense> senses{};      ///< Rows past its end are `at_most`.
    std::vector<Index> free{};
};

/// The variables that may be other than 0, and as many rows that are tight.
struct Basis {
    std::vector<Index> columns;
    std::vector<Index> rows;
};

enum class Status : std::uint8_t { optimal, infeasible, unbounded };

struct Optimum {
    Status status;
    std::size_t pivots;  ///< The exact ones that it took.

    // The rest is given only where there is an optimum.
    Rational value{};
    std::vector<Rational> primal{};  ///< For each variable.
    /// What a unit more of each row's bound is worth: never negative for `at_most`, nor positive for
    /// `at_least`.
    std::vector<Rational> dual{};
    Basis basis{};  ///< A good start once rows are added, or the objective changes.
};

/// The exact optimum. Any basis will do as the start, the empty one too; a good one needs no pivot.
Optimum optimise(const Program& program, Basis start, Watch& watch);

/// A basis that is optimal as far as floating point can tell. No number of the program may be much above 1
/// in size, and no row may name a variable twice.
Basis guess_sparse_basis(const Program& program, Watch& watch);

/// The same for: maximise the sum of x where cells · x <= 1 and x >= 0. The cells are positive, row by row.
Basis guess_dense_basis(const std::vector<double>& cells, std::size_t columns, Watch& watch);

}  // namespace whowins::lp

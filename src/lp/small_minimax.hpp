#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/watch.hpp"
#include "numbers/interval.hpp"

namespace whowins::lp {

/// Bounds on the values of many small zero-sum games whose cells are themselves known within bounds. It
/// keeps its room from one game to the next, so each thread needs its own.
class SmallMinimax {
public:
    /// The cells pay the row player, and come row by row.
    Interval solve(std::span<const Interval> cells, std::size_t columns, Watch& watch);

    /// The mixes that prove the last bounds. Each adds to 1, but for rounding.
    std::vector<double> row_mix;
    std::vector<double> column_mix;

private:
    bool find_saddle();
    bool pivot_to_optimum();
    void pivot(std::size_t row, std::size_t column);
    void solve_exactly(Watch& watch);
    [[nodiscard]] Interval guarantees() const;

    std::span<const Interval> cells_;
    std::size_t rows_ = 0;
    std::size_t columns_ = 0;
    std::vector<double> column_maxima_;
    std::vector<double> tableau_;
    std::vector<std::size_t> labels_;  // Of the tableau's columns and then its rows, numbered likewise.
};

}  // namespace whowins::lp

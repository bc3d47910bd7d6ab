// Whatever finds two mixes, the worst column against the row mix and the best row against the column mix
// bound the value. So pivoting in doubles needs no proof of its own, and fractions serve if it goes astray.
#include "lp/small_minimax.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "lp/equilibria.hpp"

namespace whowins::lp {
namespace {

// Cells are scaled to between 1 and 2, so anything smaller than this in the tableau is taken for rounding.
constexpr double tableau_noise = 1e-14;
// A smaller pivot would magnify that noise past what the bounds may lose.
constexpr double least_small_pivot = 1e-9;
// What one game may add to the width of its cells, as a share of the largest. A thousand in a row still
// keep the promised error.
constexpr double most_widening = 5e-13;

bool scale_to_one(std::vector<double>& mix) {
    for (double& share : mix) share = share > tableau_noise ? share : 0;
    const double sum = std::accumulate(mix.begin(), mix.end(), 0.0);
    for (double& share : mix) share /= sum;
    return sum > 0 && std::isfinite(sum);
}

}  // namespace

Interval SmallMinimax::solve(std::span<const Interval> cells, std::size_t columns, Watch& watch) {
    cells_ = cells;
    columns_ = columns;
    rows_ = cells.size() / columns;
    row_mix.assign(rows_, 0);
    column_mix.assign(columns_, 0);
    if (find_saddle()) return guarantees();

    double width = 0;
    double size = 0;
    for (const Interval& cell : cells) {
        width = std::max(width, cell.high - cell.low);
        size = std::max(size, std::max(-cell.low, cell.high));
    }
    if (!std::isfinite(width + size)) return {-HUGE_VAL, HUGE_VAL};
    if (pivot_to_optimum()) {
        const Interval value = guarantees();
        if (value.high - value.low <= width + most_widening * size) return value;
    }
    solve_exactly(watch);
    return guarantees();
}

bool SmallMinimax::find_saddle() {
    column_maxima_.assign(columns_, -HUGE_VAL);
    double maximin = -HUGE_VAL;
    std::size_t best_row = 0;
    for (std::size_t row = 0; row < rows_; ++row) {
        double least = HUGE_VAL;
        for (std::size_t column = 0; column < columns_; ++column) {
            const double cell = cells_[row * columns_ + column].low;
            least = std::min(least, cell);
            column_maxima_[column] = std::max(column_maxima_[column], cell);
        }
        if (least > maximin) {
            maximin = least;
            best_row = row;
        }
    }
    const auto minimax = std::min_element(column_maxima_.begin(), column_maxima_.end());
    if (*minimax != maximin) return false;
    row_mix[best_row] = 1;
    column_mix[minimax - column_maxima_.begin()] = 1;
    return true;
}

// Maximises the sum of y where cells · y <= 1. The bounds are the last column, and the objective the last
// row.
bool SmallMinimax::pivot_to_optimum() {
    const auto [least, most] = std::ranges::minmax(cells_, {}, &Interval::low);
    const double scale = 1 / (most.low - least.low);
    const std::size_t stride = columns_ + 1;
    tableau_.assign((rows_ + 1) * stride, 1);
    for (std::size_t row = 0; row < rows_; ++row) {
        for (std::size_t column = 0; column < columns_; ++column)
            tableau_[row * stride + column] += (cells_[row * columns_ + column].low - least.low) * scale;
    }
    double* const objective = &tableau_[rows_ * stride];
    std::fill_n(objective, columns_, -1);
    labels_.resize(columns_ + rows_);
    std::iota(labels_.begin(), labels_.end(), 0);

    // Most of these games are degenerate, and may circle. Ties go to the largest pivot.
    for (std::size_t pivots_left = 10 * labels_.size();; --pivots_left) {
        const std::size_t column = std::min_element(objective, objective + columns_) - objective;
        if (objective[column] > -tableau_noise) break;
        double room = HUGE_VAL;
        for (std::size_t row = 0; row < rows_; ++row) {
            if (const double entry = tableau_[row * stride + column]; entry > least_small_pivot)
                room = std::min(room,
                                (std::max(tableau_[row * stride + columns_], 0.0) + tableau_noise) / entry);
        }
        std::size_t leaving = rows_;
        double largest = least_small_pivot;
        for (std::size_t row = 0; row < rows_; ++row) {
            const double entry = tableau_[row * stride + column];
            if (entry > largest && tableau_[row * stride + columns_] <= room * entry) {
                largest = entry;
                leaving = row;
            }
        }
        if (leaving == rows_ || pivots_left == 0) return false;
        pivot(leaving, column);
    }
    for (std::size_t row = 0; row < rows_; ++row) {
        if (const std::size_t label = labels_[columns_ + row]; label < columns_)
            column_mix[label] = tableau_[row * stride + columns_];
    }
    for (std::size_t column = 0; column < columns_; ++column) {
        if (const std::size_t label = labels_[column]; label >= columns_)
            row_mix[label - columns_] = objective[column];
    }
    return scale_to_one(row_mix) && scale_to_one(column_mix);
}

void SmallMinimax::pivot(std::size_t row, std::size_t column) {
    const std::size_t stride = columns_ + 1;
    double* const leaving = &tableau_[row * stride];
    const double inverse = 1 / std::exchange(leaving[column], 1);
    for (std::size_t at = 0; at < stride; ++at) leaving[at] *= inverse;
    for (std::size_t other = 0; other <= rows_; ++other) {
        double* const changed = &tableau_[other * stride];
        if (other == row || changed[column] == 0) continue;
        const double factor = std::exchange(changed[column], 0);
        for (std::size_t at = 0; at < stride; ++at) changed[at] -= factor * leaving[at];
    }
    std::swap(labels_[column], labels_[columns_ + row]);
}

void SmallMinimax::solve_exactly(Watch& watch) {
    Matrix payoffs(rows_, columns_);
    for (std::size_t cell = 0; cell < cells_.size(); ++cell)
        payoffs.cells[cell] = Rational::from_double(cells_[cell].low);
    const Profile optimal = solve_zero_sum(payoffs, watch).optimal;
    row_mix.assign(rows_, 0);
    column_mix.assign(columns_, 0);
    for (const auto& [row, share] : optimal[0]) row_mix[row] = share.to_double();
    for (const auto& [column, share] : optimal[1]) column_mix[column] = share.to_double();
}

Interval SmallMinimax::guarantees() const {
    // `cell(own, theirs)` is the least that a cell pays the player who mixes.
    const auto guarantee = [](const std::vector<double>& mix, std::size_t replies, const auto& cell) {
        std::vector<double> sums(replies);
        double size = 0;
        std::size_t played = 0;
        for (std::size_t own = 0; own < mix.size(); ++own) {
            if (mix[own] == 0) continue;
            ++played;
            for (std::size_t reply = 0; reply < replies; ++reply) {
                sums[reply] += mix[own] * cell(own, reply);
                size = std::max(size, std::abs(cell(own, reply)));
            }
        }
        const double least = *std::ranges::min_element(sums);
        // Each share's scaling, its product and its addition round once, by at most 2^-53 of the size.
        return played == 1 ? least : round_down(least - static_cast<double>(2 * played + 4) * 0x1p-52 * size);
    };
    const auto to_row = [&](std::size_t row, std::size_t column) {
        return cells_[row * columns_ + column].low;
    };
    const auto to_column = [&](std::size_t column, std::size_t row) {
        return -cells_[row * columns_ + column].high;
    };
    return {guarantee(row_mix, columns_, to_row), -guarantee(column_mix, rows_, to_column)};
}

}  // namespace whowins::lp

// The simplex method on a full tableau, with steepest-edge pricing: each pivot touches every cell anyway,
// so the columns' exact lengths come almost free. Highway compiles that loop for each instruction set.
#include <algorithm>
#include <numeric>
#include <utility>

#include "base/hash.hpp"
#include "lp/program.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lp/dense_simplex.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace whowins::lp::HWY_NAMESPACE {

void subtract_multiples(double* HWY_RESTRICT rows, std::size_t count, std::size_t width,
                        const double* HWY_RESTRICT pivot_row, const double* HWY_RESTRICT factors,
                        double* HWY_RESTRICT lengths) {
    for (std::size_t row = 0; row < count; ++row, rows += width) {
        const double factor = factors[row];
        for (std::size_t column = 0; column < width; ++column) {
            const double cell = rows[column] - factor * pivot_row[column];
            rows[column] = cell;
            lengths[column] += cell * cell;
        }
    }
}

}  // namespace whowins::lp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whowins::lp {

HWY_EXPORT(subtract_multiples);

namespace {

/// The cells start near 1, so a gain below this is only rounding.
constexpr double least_gain = 1e-11;
/// Dividing by less would magnify the rounding past use.
constexpr double least_pivot = 1e-9;
/// Unequal nudges to the bounds break ties, so that no pivot stalls.
constexpr double most_nudge = 1e-10;

/// The last column holds the basic values, and the last row the costs.
class Tableau {
public:
    Tableau(const std::vector<double>& cells, std::size_t columns)
        : rows_(cells.size() / columns),
          columns_(columns),
          width_(columns + 1),
          cells_((rows_ + 1) * width_, 1),
          lengths_(width_, 1),
          variables_(columns + rows_) {
        std::iota(variables_.begin(), variables_.end(), 0);
        for (std::size_t row = 0; row < rows_; ++row) {
            std::copy_n(&cells[row * columns], columns, &at(row, 0));
            at(row, columns) += most_nudge * static_cast<double>(mix(1, row) >> 40) * 0x1p-24;
        }
    }

    bool improve() {
        std::size_t column = columns_;
        double steepest = 0;
        for (std::size_t next = 0; next < columns_; ++next) {
            const double gain = at(rows_, next);
            if (gain <= least_gain || gain * gain <= steepest * lengths_[next]) continue;
            steepest = gain * gain / lengths_[next];
            column = next;
        }
        std::size_t row = rows_;
        for (std::size_t next = 0; column < columns_ && next < rows_; ++next) {
            if (at(next, column) > least_pivot &&
                (row == rows_ || at(next, columns_) * at(row, column) < at(row, columns_) * at(next, column)))
                row = next;
        }
        if (row < rows_) pivot(row, column);
        return row < rows_;
    }

    [[nodiscard]] Basis basis() const {
        Basis basis;
        for (std::size_t place = 0; place < variables_.size(); ++place) {
            if (place < columns_ && variables_[place] >= columns_)
                basis.rows.push_back(static_cast<Index>(variables_[place] - columns_));
            if (place >= columns_ && variables_[place] < columns_)
                basis.columns.push_back(static_cast<Index>(variables_[place]));
        }
        return basis;
    }

private:
    double& at(std::size_t row, std::size_t column) { return cells_[row * width_ + column]; }

    void pivot(std::size_t row, std::size_t column) {
        std::vector<double> factors(rows_ + 1);
        for (std::size_t other = 0; other <= rows_; ++other)
            factors[other] = std::exchange(at(other, column), other == row ? 1 : 0);
        const double lead = std::exchange(factors[row], 0);
        for (std::size_t other = 0; other < width_; ++other) at(row, other) /= lead;
        const std::vector<double> pivot_row(&at(row, 0), &at(row, 0) + width_);
        std::fill(lengths_.begin(), lengths_.end(), 1);
        HWY_DYNAMIC_DISPATCH(subtract_multiples)
        (cells_.data(), rows_ + 1, width_, pivot_row.data(), factors.data(), lengths_.data());
        std::swap(variables_[column], variables_[columns_ + row]);
    }

    std::size_t rows_;
    std::size_t columns_;
    std::size_t width_;
    std::vector<double> cells_;
    std::vector<double> lengths_;
    std::vector<std::size_t> variables_;  ///< Of each column, then of each row.
};

}  // namespace

Basis guess_dense_basis(const std::vector<double>& cells, std::size_t columns, Watch& watch) {
    watch.begin("solving in floating point", "pivots");
    Tableau tableau(cells, columns);
    // A few pivots per row are usual. Far more means that rounding has made it circle.
    const std::size_t most_pivots = 1000 + 50 * std::min(columns, cells.size() / columns);
    for (std::size_t pivots = 0; pivots < most_pivots && tableau.improve(); ++pivots) watch.advance(1);
    return tableau.basis();
}

}  // namespace whowins::lp
#endif

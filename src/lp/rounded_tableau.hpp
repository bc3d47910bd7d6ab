#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

namespace whowins::lp {

/// A simplex tableau in doubles, each with a proved bound on its error. A question that the bounds do not
/// settle gets no answer; overflow ends there too, as every test fails on what is not a number.
/// The last column holds the basic values, and the last row the gains.
class RoundedTableau {
public:
    RoundedTableau(std::size_t rows, std::size_t columns)
        : rows_(rows),
          width_(columns + 1),
          cells_((rows + 1) * width_),
          errors_(cells_.size()),
          inverses_(rows) {}

    /// From a rounded exact numerator and denominator. Call `finish` after the last.
    void set(std::size_t at, double numerator, double denominator) {
        cells_[at] = numerator / denominator;
        errors_[at] = std::isfinite(denominator) ? 32 * rounding * std::abs(cells_[at]) : HUGE_VAL;
    }

    void finish() {
        doubt_ = 0;
        for (std::size_t row = 0; row < rows_; ++row) {
            const std::size_t at = row * width_ + width_ - 1;
            inverses_[row] = 1 / cells_[at];
            doubt_ =
                std::max(doubt_, cells_[at] > 2 * errors_[at] ? 2 * errors_[at] * inverses_[row] : HUGE_VAL);
        }
    }

    [[nodiscard]] bool has_positive_values() const { return doubt_ < 1; }

    [[nodiscard]] std::optional<int> sign(std::size_t at) const { return sure_sign(cells_[at], errors_[at]); }

    /// The sign of a × b - c × d, for four cells.
    [[nodiscard]] std::optional<int> cross(std::size_t a, std::size_t b, std::size_t c, std::size_t d) const {
        return sure_sign(cells_[a] * cells_[b] - cells_[c] * cells_[d],
                         product_error(a, b) + product_error(c, d));
    }

    /// The one row whose value runs out first as this column grows.
    [[nodiscard]] std::optional<std::size_t> leaving_row(std::size_t column) const {
        double best = 0;
        double second = 0;
        double error = 0;
        std::size_t best_row = 0;
        for (std::size_t row = 0, at = column; row < rows_; ++row, at += width_) {
            const double rate = cells_[at] * inverses_[row];
            error += errors_[at] * inverses_[row];
            second = std::max(second, std::min(best, rate));
            best_row = rate > best ? row : best_row;
            best = std::max(best, rate);
        }
        const bool is_clear =
            has_positive_values() && best - second > 4 * error + 2 * best * (doubt_ + 4 * rounding);
        return is_clear ? std::optional(best_row) : std::nullopt;
    }

    /// Becomes `from` after a pivot.
    void pivot(const RoundedTableau& from, std::size_t row, std::size_t column) {
        const std::size_t first = row * width_;
        const double lead = from.cells_[first + column];
        const double lead_doubt =
            lead > 2 * from.errors_[first + column] ? from.errors_[first + column] / lead : HUGE_VAL;
        for (std::size_t at = first; at < first + width_; ++at) {
            const bool is_lead = at == first + column;
            cells_[at] = (is_lead ? 1 : from.cells_[at]) / lead;
            errors_[at] = ((is_lead ? 0 : from.errors_[at]) / lead +
                           std::abs(cells_[at]) * (lead_doubt + 4 * rounding)) *
                              (1.001 + 2 * lead_doubt) +
                          underflow;
        }
        for (std::size_t start = 0; start < cells_.size(); start += width_) {
            if (start == first) continue;
            subtract(&cells_[start], &errors_[start], &from.cells_[start], &from.errors_[start],
                     &cells_[first], &errors_[first], column);
        }
        finish();
    }

private:
    static constexpr double rounding = 0x1p-52;
    static constexpr double underflow = 1e-150;

    static std::optional<int> sure_sign(double value, double error) {
        if (std::abs(value) > 1.001 * error) return value > 0 ? 1 : -1;
        return error == 0 && value == 0 ? std::optional(0) : std::nullopt;
    }

    [[nodiscard]] double product_error(std::size_t a, std::size_t b) const {
        return std::abs(cells_[a]) * (errors_[b] + rounding * std::abs(cells_[b])) +
               errors_[a] * (std::abs(cells_[b]) + errors_[b]) + underflow;
    }

    // Every error is at least two roundings of its cell, which pays for the next rounding that the cell
    // meets.
    void subtract(double* __restrict cells, double* __restrict errors, const double* old,
                  const double* old_errors, const double* pivot_row, const double* pivot_errors,
                  std::size_t column) const {
        const double factor = old[column];
        const double size = 1.001 * (std::abs(factor) + old_errors[column]);
        const double doubt = 1.001 * old_errors[column] + 4 * rounding * std::abs(factor) + underflow;
        for (std::size_t at = 0; at < width_; ++at) {
            cells[at] = old[at] - factor * pivot_row[at];
            errors[at] = 2 * old_errors[at] + size * pivot_errors[at] + doubt * std::abs(pivot_row[at]);
        }
        cells[column] = -factor * pivot_row[column];
        errors[column] = size * pivot_errors[column] + doubt * std::abs(pivot_row[column]);
    }

    std::size_t rows_;
    std::size_t width_;
    std::vector<double> cells_;
    std::vector<double> errors_;
    std::vector<double> inverses_;  ///< Of the basic values.
    double doubt_ = 0;              ///< Their largest relative error.
};

}  // namespace whowins::lp

// With three or more mixers, the equations are polynomial. The product of the mixers' simplices is cut into
// ever smaller products of simplices. Temptations are linear in each mix, so over such a piece they are
// means of their values at its corners. Hence a piece holds no equilibrium if some blend of temptations is
// positive at every corner. The best blend is the solution of a small zero-sum game, which floating point
// guesses; only the blend's check needs a bound on rounding. Pieces around a root cannot be dropped so, but
// end up inside the cube in which lone_roots.cpp proves that root to be the only one.
#include <algorithm>
#include <cassert>
#include <cmath>
#include <deque>
#include <numeric>

#include "lp/indifference.hpp"
#include "lp/lone_roots.hpp"

namespace whowins::lp {
namespace {

using Reals = Equations::Reals;

/// A piece that was halved so often for each unknown is too small for doubles to tell anything more.
constexpr std::size_t most_cuts_each = 38;
/// Each cut moves a corner's probabilities by at most 2^-53, there are under 500 cuts and 20 probabilities,
/// and no gain passes 1. So a temptation at a corner is off by less than 2e-12, its own rounding included.
constexpr double rounding_margin = 1e-11;

/// The row player's optimal weights in a zero-sum game whose payoffs are at most 1 in size, if its value
/// seems positive. The simplex method, as in minimax.cpp, on a tableau that is kept for reuse.
class BlendFinder {
public:
    void start(std::size_t columns) {
        width_ = columns + 1;
        tableau_.clear();
    }
    void add_row(std::span<const double> payoffs, double factor) {
        for (const double payoff : payoffs) tableau_.push_back(shift + factor * payoff);
        tableau_.push_back(1);
    }

    std::optional<Reals> find() {
        const std::size_t rows = tableau_.size() / width_;
        const std::size_t columns = width_ - 1;
        tableau_.resize(tableau_.size() + columns, -1);
        tableau_.push_back(0);
        const std::span<const double> costs = std::span(tableau_).subspan(rows * width_, columns);
        // The slacks of the rows come first, then the columns.
        std::vector<std::size_t> basic(rows);
        std::vector<std::size_t> outside(columns);
        std::iota(basic.begin(), basic.end(), 0);
        std::iota(outside.begin(), outside.end(), rows);
        for (std::size_t pivots = 0; pivots < 4 * (rows + 4) && tableau_.back() < 1 / shift - tiny;
             ++pivots) {
            const auto entering = static_cast<std::size_t>(std::ranges::min_element(costs) - costs.begin());
            if (costs[entering] > -tiny) {
                Reals weights(rows);
                for (std::size_t column = 0; column < columns; ++column) {
                    if (outside[column] < rows) weights[outside[column]] = std::max(costs[column], 0.0);
                }
                return weights;
            }
            const std::size_t leaving = tightest_row(entering, rows);
            if (leaving == rows) break;
            pivot(leaving, entering);
            std::swap(basic[leaving], outside[entering]);
        }
        return std::nullopt;
    }

private:
    static constexpr double shift = 2;  ///< Makes every payoff positive.
    static constexpr double tiny = 1e-12;

    [[nodiscard]] std::size_t tightest_row(std::size_t column, std::size_t rows) const {
        std::size_t best = rows;
        double least = HUGE_VAL;
        for (std::size_t row = 0; row < rows; ++row) {
            const double rate = tableau_[row * width_ + column];
            if (rate <= tiny || tableau_[(row + 1) * width_ - 1] >= least * rate) continue;
            least = tableau_[(row + 1) * width_ - 1] / rate;
            best = row;
        }
        return best;
    }

    void pivot(std::size_t row, std::size_t column) {
        double* const lead = &tableau_[row * width_];
        const double scale = 1 / std::exchange(lead[column], 1);
        for (std::size_t at = 0; at < width_; ++at) lead[at] *= scale;
        for (std::size_t start = 0; start < tableau_.size(); start += width_) {
            double* const other = &tableau_[start];
            if (other == lead) continue;
            const double factor = std::exchange(other[column], 0);
            for (std::size_t at = 0; at < width_; ++at) other[at] -= factor * lead[at];
        }
    }

    std::size_t width_ = 0;
    Reals tableau_;
};

class Halving {
public:
    Halving(const Indifference& system, Watch& watch)
        : system_(system), equations_(system), watch_(watch), cells_(system.temptations[0].gains.size()) {
        for (std::size_t cell = 0; cell < cells_; ++cell) {
            for (const Temptation& temptation : system.temptations)
                gains_.push_back(temptation.gains[cell].to_double());
        }
    }

    Solved run(std::size_t most_pieces) {
        // Breadth first, so that lone roots are found even beside a continuum.
        std::deque<Piece> waiting{whole()};
        for (std::size_t seen = 1; !waiting.empty() && seen <= most_pieces; ++seen) {
            if (seen % 64 == 0) watch_.advance();
            Piece piece = std::move(waiting.front());
            waiting.pop_front();
            if (is_in_a_cube(piece) || is_barren(piece)) continue;
            if (piece.cuts % equations_.unknowns() == 0) seek_root(piece);
            if (piece.cuts == most_cuts_each * equations_.unknowns()) {
                solved_.is_settled = false;
                continue;
            }
            waiting.push_back(cut_off_half(piece));
            waiting.push_back(std::move(piece));
        }
        solved_.is_settled = solved_.is_settled && waiting.empty();
        return std::move(solved_);
    }

private:
    struct Piece {
        Reals corners;  ///< For each mixer, as many mixes as strategies.
        std::size_t cuts = 0;
    };

    [[nodiscard]] Piece whole() const {
        Piece piece;
        for (const std::size_t size : system_.sizes) {
            for (std::size_t at = 0; at < size * size; ++at)
                piece.corners.push_back(at % (size + 1) == 0 ? 1 : 0);
        }
        return piece;
    }

    // Cuts across the middle of the longest edge.
    Piece cut_off_half(Piece& piece) const {
        struct Edge {
            double length;
            std::size_t from, to, size;
        } longest{-1, 0, 0, 0};
        for (std::size_t start = 0; const std::size_t size : system_.sizes) {
            const std::size_t end = start + size * size;
            for (std::size_t from = start; from < end; from += size) {
                for (std::size_t to = from + size; to < end; to += size) {
                    double length = 0;
                    for (std::size_t at = 0; at < size; ++at) {
                        const double side = piece.corners[from + at] - piece.corners[to + at];
                        length += side * side;
                    }
                    if (length > longest.length) longest = {length, from, to, size};
                }
            }
            start = end;
        }
        ++piece.cuts;
        Piece half = piece;
        for (std::size_t at = 0; at < longest.size; ++at) {
            const double middle = (piece.corners[longest.from + at] + piece.corners[longest.to + at]) / 2;
            piece.corners[longest.from + at] = half.corners[longest.to + at] = middle;
        }
        return half;
    }

    // The least and the greatest value of each unknown.
    [[nodiscard]] std::pair<Reals, Reals> extent(const Piece& piece) const {
        Reals low;
        Reals high;
        for (std::size_t start = 0; const std::size_t size : system_.sizes) {
            for (std::size_t strategy = 1; strategy < size; ++strategy) {
                low.push_back(1);
                high.push_back(0);
                for (std::size_t corner = 0; corner < size; ++corner) {
                    low.back() = std::min(low.back(), piece.corners[start + corner * size + strategy]);
                    high.back() = std::max(high.back(), piece.corners[start + corner * size + strategy]);
                }
            }
            start += size * size;
        }
        return {std::move(low), std::move(high)};
    }

    [[nodiscard]] bool is_in_a_cube(const Piece& piece) const {
        if (cubes_.empty()) return false;
        const std::pair<Reals, Reals> ends = extent(piece);
        return std::ranges::any_of(cubes_, [&](const Equations::Cube& cube) {
            return cube.holds(ends.first) && cube.holds(ends.second);
        });
    }

    // Leaves each temptation's values at the piece's corners in `values_`, one temptation after another.
    void evaluate(const Piece& piece) {
        const std::size_t count = system_.temptations.size();
        values_ = gains_;
        for (std::size_t start = 0, stride = count; const std::size_t size : system_.sizes) {
            scratch_.assign(values_.size(), 0);
            for (std::size_t block = 0; block < values_.size(); block += stride * size) {
                for (std::size_t at = 0; at < size * size; ++at) {
                    const double weight = piece.corners[start + at];
                    if (weight == 0) continue;
                    const double* const from = &values_[block + at % size * stride];
                    double* const to = &scratch_[block + at / size * stride];
                    for (std::size_t along = 0; along < stride; ++along) to[along] += weight * from[along];
                }
            }
            values_.swap(scratch_);
            start += size * size;
            stride *= size;
        }
        for (std::size_t row = 0; row < count; ++row) {
            for (std::size_t cell = 0; cell < cells_; ++cell)
                scratch_[row * cells_ + cell] = values_[cell * count + row];
        }
        values_.swap(scratch_);
    }

    bool is_barren(const Piece& piece) {
        evaluate(piece);
        std::vector<std::pair<std::span<const double>, double>> rows;  // Each with its factor.
        for (std::size_t row = 0; row < system_.temptations.size(); ++row) {
            const std::span<const double> values = std::span(values_).subspan(row * cells_, cells_);
            const auto [least, most] = std::ranges::minmax(values);
            const bool must_vanish = system_.temptations[row].must_vanish;
            if (least > rounding_margin || (must_vanish && most < -rounding_margin)) return true;
            const double factor = 1 / std::max({most, -least, rounding_margin});
            if (most > 0) rows.emplace_back(values, factor);
            if (must_vanish && least < 0) rows.emplace_back(values, -factor);
        }
        blend_finder_.start(cells_);
        for (const auto& [values, factor] : rows) blend_finder_.add_row(values, factor);
        const std::optional<Reals> weights = blend_finder_.find();
        if (!weights) return false;
        Reals blend(cells_);
        double margin = 0;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const double weight = (*weights)[row] * rows[row].second;
            for (std::size_t cell = 0; cell < cells_; ++cell) blend[cell] += weight * rows[row].first[cell];
            margin += std::abs(weight) * rounding_margin;
        }
        return std::ranges::all_of(blend, [&](double value) { return value > margin; });
    }

    void seek_root(const Piece& piece) {
        auto [middle, high] = extent(piece);
        for (std::size_t at = 0; at < middle.size(); ++at) middle[at] = (middle[at] + high[at]) / 2;
        std::optional<Equations::Cube> cube = equations_.seek_root(std::move(middle), cubes_);
        if (!cube) return;
        Solved::Point root = equations_.refine(*cube);
        Reals place;
        for (const Weights& mix : root.mixes) {
            for (std::size_t at = 1; at < mix.size(); ++at) place.push_back(mix[at].to_double());
        }
        if (std::ranges::any_of(cubes_, [&](const Equations::Cube& known) { return known.holds(place); }))
            return;
        cubes_.push_back(std::move(*cube));
        judge(std::move(root));
    }

    // A root is an equilibrium of this support if every probability is positive and nothing else tempts.
    void judge(Solved::Point root) {
        bool is_sure = true;
        for (const Weights& mix : root.mixes) {
            const Rational& least = *std::ranges::min_element(mix);
            if (least <= -root.error) return;
            is_sure = is_sure && least > root.error;
        }
        for (const Temptation& temptation : system_.temptations) {
            if (temptation.must_vanish) continue;
            const Rational gain = fold(temptation.gains, root.mixes);
            if (gain > 2 * root.error) return;
            is_sure = is_sure && gain <= -2 * root.error;
        }
        if (is_sure) solved_.points.push_back(std::move(root));
        solved_.is_settled = solved_.is_settled && is_sure;
    }

    const Indifference& system_;
    Equations equations_;
    Watch& watch_;
    std::size_t cells_;
    Reals gains_;  ///< Each cell's temptations, one cell after another.
    Reals values_;
    Reals scratch_;
    BlendFinder blend_finder_;
    std::vector<Equations::Cube> cubes_;
    Solved solved_;
};

}  // namespace

Solved solve_by_halving(const Indifference& system, std::size_t most_pieces, Watch& watch) {
    assert(system.mixers.size() > 2);
    return Halving(system, watch).run(most_pieces);
}

}  // namespace whowins::lp

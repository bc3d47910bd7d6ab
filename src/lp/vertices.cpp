// Reverse search (Avis and Fukuda). The simplex method with Bland's rule leads from every basis to the
// origin, and those paths form a tree, which is walked from its root. Breaking ties lexicographically makes
// the polytope simple, so the walk reaches every vertex of a degenerate one too. The walk pivots in doubles
// with error bounds. Only when those leave a sign in doubt does it catch up in exact integers.
#include "lp/vertices.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <deque>
#include <numeric>
#include <unordered_set>

#include "base/hash.hpp"
#include "lp/equilibria.hpp"
#include "lp/rounded_tableau.hpp"
#include "lp/wide_integer.hpp"

namespace whowins::lp {
namespace {

// Hadamard's bound on any determinant of the first tableau, its ones included, with one more bit for safety.
std::size_t most_bits(const Matrix& cells) {
    const std::size_t order = std::min(cells.rows, cells.columns) + 1;
    const Rational& most = *std::max_element(cells.cells.begin(), cells.cells.end());
    const double entry = most.is_small()
                             ? std::log2(most.to_double())
                             : static_cast<double>(mpz_sizeinbase(most.numerator().get_mpz_t(), 2));
    return 2 + static_cast<std::size_t>(static_cast<double>(order - 1) * entry +
                                        static_cast<double>(order) * std::log2(order) / 2);
}

template <class Arithmetic>
class ReverseSearch {
public:
    ReverseSearch(const Matrix& cells, Watch& watch)
        : rows_(cells.rows),
          columns_(cells.columns),
          width_(columns_ + 1),
          arithmetic_(most_bits(cells)),
          watch_(watch),
          found_{(rows_ + columns_ + 63) / 64} {
        Tableau& root = level(0);
        std::iota(root.variables.begin(), root.variables.end(), 0);
        root.determinant = Arithmetic::from(1);
        for (std::size_t at = 0; at < root.cells.size(); ++at) {
            const bool inner = at / width_ < rows_ && at % width_ < columns_;
            root.cells[at] = Arithmetic::from(inner ? cells(at / width_, at % width_).numerator()
                                                    : mpz_class(at / width_ < rows_ ? 1 : -1));
        }
        round_afresh(root);
    }

    Vertices run() {
        while (true) {
            const std::size_t column = here_->next_column++;
            if (column == columns_) {
                if (depth_ == 0) return std::move(found_);
                here_ = &path_[--depth_];
                exact_depth_ = std::min(exact_depth_, depth_);
            } else if (sign(rows_ * width_ + column) < 0) {
                const std::size_t row = leaving_row(column);
                if (leads_back(row, column)) descend(row, column);
            }
        }
    }

private:
    using Integer = typename Arithmetic::Integer;

    /// The last column holds the basic values, and the last row what each column gains toward the origin.
    struct Tableau {
        RoundedTableau rounded;
        std::vector<Integer> cells;          ///< Times the determinant; current only down to `exact_depth_`.
        std::vector<std::size_t> variables;  ///< Of each column, then of each row.
        Integer determinant{};
        std::size_t next_column = 0;
        std::size_t pivot_row = 0;  ///< On the way to the next tableau.
    };

    Tableau& level(std::size_t depth) {
        const std::size_t size = (rows_ + 1) * width_;
        if (depth == path_.size()) {
            watch_.expect(size * (sizeof(Integer) + 16));
            path_.push_back(
                {{rows_, columns_}, std::vector<Integer>(size), std::vector<std::size_t>(rows_ + columns_)});
        }
        return *(here_ = &path_[depth]);
    }

    const std::vector<Integer>& exact_cells() {
        for (; exact_depth_ < depth_; ++exact_depth_) {
            const Tableau& from = path_[exact_depth_];
            pivot(from, from.pivot_row, from.next_column - 1, path_[exact_depth_ + 1]);
        }
        return here_->cells;
    }

    int sign(std::size_t at) {
        if (const std::optional<int> sure = here_->rounded.sign(at)) return *sure;
        const double size = Arithmetic::rounded(exact_cells()[at]);
        return (size > 0 ? 1 : 0) - (size < 0 ? 1 : 0);
    }

    // The sign of a × b - c × d, for four cells.
    int cross(std::size_t a, std::size_t b, std::size_t c, std::size_t d) {
        if (const std::optional<int> sure = here_->rounded.cross(a, b, c, d)) return *sure;
        const std::vector<Integer>& cells = exact_cells();
        const double left = Arithmetic::rounded(cells[a]) * Arithmetic::rounded(cells[b]);
        const double right = Arithmetic::rounded(cells[c]) * Arithmetic::rounded(cells[d]);
        if (std::abs(left) + std::abs(right) < 0x1p52) return (left > right ? 1 : 0) - (left < right ? 1 : 0);
        const auto exact = [&](std::size_t at) { return Arithmetic::exact(cells[at]); };
        return sgn(exact(a) * exact(b) - exact(c) * exact(d));
    }

    // Whether a row runs out sooner than another when the right side is disturbed by ever smaller amounts.
    bool is_tighter(std::size_t row, std::size_t other, std::size_t column) {
        const auto compare = [&](std::size_t at) {
            return cross(row * width_ + at, other * width_ + column, other * width_ + at,
                         row * width_ + column);
        };
        const std::vector<std::size_t>& variables = here_->variables;
        int order = compare(columns_);
        for (std::size_t slack = columns_; order == 0; ++slack) {
            const std::size_t place =
                std::find(variables.begin(), variables.end(), slack) - variables.begin();
            order = place < columns_            ? compare(place)
                    : place == columns_ + row   ? 1
                    : place == columns_ + other ? -1
                                                : 0;
        }
        return order < 0;
    }

    std::size_t leaving_row(std::size_t column) {
        if (const std::optional<std::size_t> sure = here_->rounded.leaving_row(column)) return *sure;
        std::size_t best = rows_;
        for (std::size_t row = 0; row < rows_; ++row) {
            if (sign(row * width_ + column) > 0 && (best == rows_ || is_tighter(row, best, column)))
                best = row;
        }
        assert(best < rows_);  // Positive cells bound the polytope.
        return best;
    }

    // Whether Bland's rule would undo this pivot: no earlier variable may gain after it.
    bool leads_back(std::size_t row, std::size_t column) {
        const std::size_t gains = rows_ * width_;
        for (std::size_t other = 0; other < columns_; ++other) {
            if (other == column || here_->variables[other] > here_->variables[columns_ + row]) continue;
            if (cross(gains + other, row * width_ + column, gains + column, row * width_ + other) > 0)
                return false;
        }
        return true;
    }

    void descend(std::size_t row, std::size_t column) {
        Tableau& from = *here_;
        from.pivot_row = row;
        Tableau& to = level(++depth_);
        to.rounded.pivot(from.rounded, row, column);
        to.variables = from.variables;
        std::swap(to.variables[column], to.variables[columns_ + row]);
        to.next_column = 0;
        record();
    }

    void pivot(const Tableau& from, std::size_t row, std::size_t column, Tableau& to) {
        arithmetic_.divide_by(from.determinant);
        const Integer* pivot_row = &from.cells[row * width_];
        const Integer lead = arithmetic_.prepare(pivot_row[column]);
        for (std::size_t other = 0; other <= rows_; ++other) {
            const Integer* old = &from.cells[other * width_];
            Integer* fresh = &to.cells[other * width_];
            if (other == row) {
                std::copy_n(old, width_, fresh);
            } else {
                const Integer factor = arithmetic_.prepare(old[column]);
                for (std::size_t at = 0; at < width_; ++at)
                    arithmetic_.combine(fresh[at], old[at], lead, pivot_row[at], factor);
            }
            fresh[column] = other == row ? from.determinant : Arithmetic::negated(old[column]);
        }
        to.determinant = pivot_row[column];
        round_afresh(to);
    }

    static void round_afresh(Tableau& tableau) {
        const double determinant = Arithmetic::rounded(tableau.determinant);
        for (std::size_t at = 0; at < tableau.cells.size(); ++at)
            tableau.rounded.set(at, Arithmetic::rounded(tableau.cells[at]), determinant);
        tableau.rounded.finish();
    }

    void record() {
        const auto set = [&](std::vector<std::uint64_t>& bits, std::size_t place) {
            bits[here_->variables[place] / 64] |= std::uint64_t{1} << here_->variables[place] % 64;
        };
        basis_.assign(found_.words, 0);
        for (std::size_t column = 0; column < columns_; ++column) set(basis_, column);
        labels_ = basis_;
        for (std::size_t row = 0; row < rows_ && !here_->rounded.has_positive_values(); ++row) {
            if (sign(row * width_ + columns_) == 0) set(labels_, columns_ + row);
        }
        if (++bases_ % 64 == 0) watch_.advance(64);
        if (labels_ != basis_ && !degenerate_.insert(labels_).second) return;
        found_.labels.insert(found_.labels.end(), labels_.begin(), labels_.end());
        found_.bases.insert(found_.bases.end(), basis_.begin(), basis_.end());
    }

    std::size_t rows_;
    std::size_t columns_;
    std::size_t width_;
    Arithmetic arithmetic_;
    Watch& watch_;
    std::deque<Tableau> path_;
    Tableau* here_ = nullptr;
    std::size_t depth_ = 0;
    std::size_t exact_depth_ = 0;
    std::vector<std::uint64_t> basis_;
    std::vector<std::uint64_t> labels_;
    Vertices found_;
    std::unordered_set<std::vector<std::uint64_t>, WordsHash> degenerate_;
    std::uint64_t bases_ = 0;
};

template <class Narrowest, class... Wider>
Vertices search(const Matrix& cells, Watch& watch) {
    try {
        return ReverseSearch<Narrowest>(cells, watch).run();
    } catch (const TooNarrow&) {
        if constexpr (sizeof...(Wider) > 0) return search<Wider...>(cells, watch);
        throw;
    }
}

}  // namespace

Vertices list_vertices(const Matrix& cells, Watch& watch) {
    return search<FixedArithmetic<1>, FixedArithmetic<2>, FixedArithmetic<3>, FixedArithmetic<5>,
                  LongArithmetic>(cells, watch);
}

Mix mix_at(const Matrix& cells, const Vertices& vertices, std::size_t vertex, Watch& watch) {
    const auto fixes = [&](std::size_t label) {
        return (vertices.bases[vertex * vertices.words + label / 64] >> label % 64 & 1) != 0;
    };
    std::vector<SparseRow> rows;
    std::vector<Rational> right;
    for (std::uint32_t label = 0; label < cells.columns + cells.rows; ++label) {
        if (!fixes(label)) continue;
        SparseRow& row = rows.emplace_back();
        right.emplace_back(label < cells.columns ? 0 : 1);
        if (label < cells.columns) row.emplace_back(label, 1);
        for (std::uint32_t column = 0; label >= cells.columns && column < cells.columns; ++column) {
            if (!fixes(column)) row.emplace_back(column, cells(label - cells.columns, column));
        }
    }
    return mix_of(solve_sparse(std::move(rows), std::move(right), watch).value());
}

}  // namespace whowins::lp

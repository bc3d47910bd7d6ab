// Reverse search (Avis and Fukuda). The simplex method with Bland's rule leads from every basis to the
// origin, and those paths form a tree, which is walked from its root. Breaking ties lexicographically makes
// the polytope simple, so the walk reaches every vertex of a degenerate one too. Entries are exact; their
// rounded copies settle every comparison that is not close.
#include "lp/vertices.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>
#include <unordered_set>

#include "base/hash.hpp"
#include "lp/minimax.hpp"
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
            root.rounded[at] = Arithmetic::rounded(root.cells[at]);
        }
    }

    Vertices run() {
        for (std::size_t depth = 0;;) {
            Tableau& tableau = path_[depth];
            const std::size_t column = tableau.next_column++;
            if (column == columns_) {
                if (depth-- == 0) return std::move(found_);
                continue;
            }
            if (tableau.rounded[rows_ * width_ + column] >= 0) continue;
            const std::size_t row = leaving_row(tableau, column);
            if (!leads_back(tableau, row, column)) continue;
            pivot(tableau, row, column, level(++depth));
            record(path_[depth]);
        }
    }

private:
    using Integer = typename Arithmetic::Integer;

    /// The last column holds the basic values, and the last row what each column gains toward the origin.
    struct Tableau {
        std::vector<Integer> cells;
        std::vector<double> rounded;
        std::vector<std::size_t> variables;  ///< Of each column, then of each row.
        Integer determinant{};
        std::size_t next_column = 0;
    };

    Tableau& level(std::size_t depth) {
        const std::size_t size = (rows_ + 1) * width_;
        if (depth == path_.size()) {
            watch_.expect(size * (sizeof(Integer) + 8));
            path_.push_back({std::vector<Integer>(size), std::vector<double>(size),
                             std::vector<std::size_t>(rows_ + columns_)});
        }
        return path_[depth];
    }

    // The sign of a × b - c × d, for four cells.
    static int cross(const Tableau& tableau, std::size_t a, std::size_t b, std::size_t c, std::size_t d) {
        const double left = tableau.rounded[a] * tableau.rounded[b];
        const double right = tableau.rounded[c] * tableau.rounded[d];
        const double size = std::abs(left) + std::abs(right);
        if (std::abs(left - right) > 1e-13 * size || size < 0x1p52)
            return (left > right ? 1 : 0) - (left < right ? 1 : 0);
        const auto exact = [&](std::size_t at) { return Arithmetic::exact(tableau.cells[at]); };
        return sgn(exact(a) * exact(b) - exact(c) * exact(d));
    }

    // Whether a row runs out sooner than another when the right side is disturbed by ever smaller amounts.
    [[nodiscard]] bool is_tighter(const Tableau& tableau, std::size_t row, std::size_t other,
                                  std::size_t column) const {
        const auto compare = [&](std::size_t at) {
            return cross(tableau, row * width_ + at, other * width_ + column, other * width_ + at,
                         row * width_ + column);
        };
        int order = compare(columns_);
        for (std::size_t slack = columns_; order == 0; ++slack) {
            const std::size_t place = std::find(tableau.variables.begin(), tableau.variables.end(), slack) -
                                      tableau.variables.begin();
            order = place < columns_            ? compare(place)
                    : place == columns_ + row   ? 1
                    : place == columns_ + other ? -1
                                                : 0;
        }
        return order < 0;
    }

    [[nodiscard]] std::size_t leaving_row(const Tableau& tableau, std::size_t column) const {
        std::size_t best = rows_;
        for (std::size_t row = 0; row < rows_; ++row) {
            if (tableau.rounded[row * width_ + column] > 0 &&
                (best == rows_ || is_tighter(tableau, row, best, column)))
                best = row;
        }
        return best;
    }

    // Whether Bland's rule would undo this pivot: no earlier variable may gain after it.
    [[nodiscard]] bool leads_back(const Tableau& tableau, std::size_t row, std::size_t column) const {
        const std::size_t gains = rows_ * width_;
        for (std::size_t other = 0; other < columns_; ++other) {
            if (other == column || tableau.variables[other] > tableau.variables[columns_ + row]) continue;
            if (cross(tableau, gains + other, row * width_ + column, gains + column, row * width_ + other) >
                0)
                return false;
        }
        return true;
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
        std::transform(to.cells.begin(), to.cells.end(), to.rounded.begin(),
                       [](const Integer& cell) { return Arithmetic::rounded(cell); });
        to.determinant = pivot_row[column];
        to.variables = from.variables;
        std::swap(to.variables[column], to.variables[columns_ + row]);
        to.next_column = 0;
    }

    void record(const Tableau& tableau) {
        std::vector<std::uint64_t> basis(found_.words);
        const auto set = [&](std::vector<std::uint64_t>& bits, std::size_t place) {
            bits[tableau.variables[place] / 64] |= std::uint64_t{1} << tableau.variables[place] % 64;
        };
        for (std::size_t column = 0; column < columns_; ++column) set(basis, column);
        std::vector<std::uint64_t> labels = basis;
        for (std::size_t row = 0; row < rows_; ++row) {
            if (tableau.rounded[row * width_ + columns_] == 0) set(labels, columns_ + row);
        }
        if (++bases_ % 64 == 0) watch_.advance(64);
        if (labels != basis && !degenerate_.insert(labels).second) return;
        found_.labels.insert(found_.labels.end(), labels.begin(), labels.end());
        found_.bases.insert(found_.bases.end(), basis.begin(), basis.end());
    }

    std::size_t rows_;
    std::size_t columns_;
    std::size_t width_;
    Arithmetic arithmetic_;
    Watch& watch_;
    std::deque<Tableau> path_;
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

// Lemke and Howson's path through the two best-response polytopes, pivoting in whole numbers. A label is a
// strategy: on its own player's polytope it names the probability, and on the other's the slack.
#include <algorithm>
#include <cassert>
#include <limits>
#include <numeric>

#include "lp/equilibria.hpp"

namespace whowins::lp {
namespace {

// A vertex of {x >= 0: payoffs · x <= 1}. Each row reads: divisor × basic + cells · nonbasic = last cell.
class Vertex {
public:
    Vertex(const Matrix& payoffs, std::size_t first_row_label, std::size_t first_column_label)
        : basic_(payoffs.rows),
          nonbasic_(payoffs.columns),
          first_slack_(first_row_label),
          first_variable_(first_column_label) {
        std::iota(basic_.begin(), basic_.end(), first_row_label);
        std::iota(nonbasic_.begin(), nonbasic_.end(), first_column_label);
        for (std::size_t row = 0; row < payoffs.rows; ++row) {
            std::vector<mpz_class>& cells = rows_.emplace_back(payoffs.columns + 1, 1);
            for (std::size_t column = 0; column < payoffs.columns; ++column)
                cells[column] = payoffs(row, column).numerator();
        }
    }

    // Gives the label that leaves the basis.
    std::size_t enter(std::size_t label, Watch& watch) {
        const std::size_t column = std::find(nonbasic_.begin(), nonbasic_.end(), label) - nonbasic_.begin();
        std::size_t leaving = rows_.size();
        for (std::size_t row = 0; row < rows_.size(); ++row) {
            if (rows_[row][column] > 0 && (leaving == rows_.size() || blocks_sooner(row, leaving, column)))
                leaving = row;
        }
        assert(leaving < rows_.size());  // Positive payoffs bound the polytope.
        pivot(leaving, column, watch);
        std::swap(basic_[leaving], nonbasic_[column]);
        return nonbasic_[column];
    }

    [[nodiscard]] Mix mix() const {
        std::vector<Rational> weights(nonbasic_.size());
        for (std::size_t row = 0; row < rows_.size(); ++row) {
            if (const std::size_t strategy = basic_[row] - first_variable_; strategy < weights.size())
                weights[strategy] = Rational(rows_[row].back());
        }
        return mix_of(weights);
    }

private:
    // Ties go as if each slack's bound were raised by a far smaller amount than the one before, so that the
    // path is unique and never loops.
    [[nodiscard]] bool blocks_sooner(std::size_t row, std::size_t other, std::size_t column) const {
        const auto compare = [&](std::size_t at) {
            return cmp(rows_[row][at] * rows_[other][column], rows_[other][at] * rows_[row][column]);
        };
        if (const int order = compare(nonbasic_.size()); order != 0) return order < 0;
        std::size_t decider = std::numeric_limits<std::size_t>::max();
        bool is_sooner = false;
        const auto consider = [&](std::size_t label, int order) {
            if (order == 0 || label - first_slack_ >= rows_.size() || label > decider) return;
            decider = label;
            is_sooner = order < 0;
        };
        consider(basic_[row], 1);
        consider(basic_[other], -1);
        for (std::size_t at = 0; at < nonbasic_.size(); ++at) consider(nonbasic_[at], compare(at));
        return is_sooner;
    }

    void pivot(std::size_t leaving, std::size_t column, Watch& watch) {
        std::vector<mpz_class>& lead = rows_[leaving];
        for (std::vector<mpz_class>& cells : rows_) {
            if (&cells == &lead) continue;
            for (std::size_t at = 0; at < cells.size(); ++at) {
                if (at == column) continue;
                cells[at] = cells[at] * lead[column] - cells[column] * lead[at];
                mpz_divexact(cells[at].get_mpz_t(), cells[at].get_mpz_t(), divisor_.get_mpz_t());
            }
            cells[column] = -cells[column];
            watch.advance();
        }
        std::swap(divisor_, lead[column]);
    }

    std::vector<std::vector<mpz_class>> rows_;
    mpz_class divisor_ = 1;
    std::vector<std::size_t> basic_;
    std::vector<std::size_t> nonbasic_;
    std::size_t first_slack_;
    std::size_t first_variable_;
};

}  // namespace

Profile lemke_howson(const StrategicGame& game, Watch& watch) {
    const std::size_t rows = game.strategies[0].size();
    std::vector<Vertex> vertices{{in_positive_wholes(game.own_matrix(1), watch), rows, 0},
                                 {in_positive_wholes(game.own_matrix(0), watch), 0, rows}};
    std::size_t label = vertices[0].enter(0, watch);
    for (std::size_t player = 1; label != 0; player = 1 - player)
        label = vertices[player].enter(label, watch);
    return {vertices[0].mix(), vertices[1].mix()};
}

}  // namespace whowins::lp

// With positive payoffs A, maximising the sum of y where A y <= 1 gives the column player's optimal mix
// over the value, and its dual gives the row player's (von Neumann; Dantzig).
#include <algorithm>
#include <cassert>

#include "lp/equilibria.hpp"
#include "lp/program.hpp"
#include "numbers/scaled.hpp"

namespace whowins::lp {

Matrix in_positive_wholes(Matrix payoffs, Watch& watch) {
    const Rational least = *std::min_element(payoffs.cells.begin(), payoffs.cells.end());
    mpz_class denominator = 1;
    for (Rational& cell : payoffs.cells) {
        if (!(cell -= least).is_whole()) denominator = lcm(denominator, cell.denominator());
    }
    watch.expect(payoffs.cells.size() * 8 * mpz_size(denominator.get_mpz_t()));
    const Rational scale(denominator);
    for (Rational& cell : payoffs.cells) cell = scale * cell + 1;
    return payoffs;
}

Mix mix_of(const std::vector<Rational>& weights) {
    const Scaled scaled(weights);
    mpz_class total = 0;
    for (const mpz_class& numerator : scaled.numerators) total += numerator;
    Mix mix;
    for (Index at = 0; at < weights.size(); ++at) {
        if (weights[at].sign() != 0) mix.emplace_back(at, Rational(scaled.numerators[at], total));
    }
    return mix;
}

Minimax solve_zero_sum(const Matrix& payoffs, Watch& watch) {
    watch.expect(payoffs.cells.size() * 80);
    Matrix positive = in_positive_wholes(payoffs, watch);
    const Rational most = *std::max_element(positive.cells.begin(), positive.cells.end());
    // Adding a constant keeps the optimal bases, and cells from 1 to 2 are kind to floating point.
    std::vector<double> rounded;
    rounded.reserve(positive.cells.size());
    for (const Rational& cell : positive.cells)
        rounded.push_back(
            1 + (most.is_small() ? cell.to_double() / most.to_double() : (cell / most).to_double()));
    Program program{std::vector<SparseRow>(payoffs.rows), std::vector<Rational>(payoffs.rows, 1),
                    std::vector<Rational>(payoffs.columns, 1)};
    for (std::size_t row = 0; row < payoffs.rows; ++row) {
        program.rows[row].reserve(payoffs.columns);
        for (Index column = 0; column < payoffs.columns; ++column)
            program.rows[row].emplace_back(column, std::move(positive(row, column)));
    }
    const Optimum optimum = optimise(program, guess_dense_basis(rounded, payoffs.columns, watch), watch);
    assert(optimum.status == Status::optimal);
    Minimax result{0, {mix_of(optimum.dual), mix_of(optimum.primal)}, optimum.pivots};
    for (const auto& [column, probability] : result.optimal[1])
        result.value += probability * payoffs(result.optimal[0][0].first, column);
    return result;
}

}  // namespace whowins::lp

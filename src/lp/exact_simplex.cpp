// A basis from floating point is usually optimal, and two exact solves prove it. If it is not, the costs
// are first lowered until it is dual feasible, and the dual simplex method makes it feasible; then the
// primal method finishes with the true costs. After a pivot that gains nothing, Bland's rule prevents
// cycling.
#include <algorithm>
#include <optional>

#include "lp/program.hpp"
#include "numbers/scaled.hpp"
#include "whowins/error.hpp"

namespace whowins::lp {
namespace {

constexpr Index absent = ~Index{0};

/// An amount for each variable and then each row's slack, all over one positive denominator.
struct Amounts {
    std::vector<Rational> scaled;
    Rational denominator;
    std::vector<Rational> exact;  ///< Those that the basis was solved for.
};

class Simplex {
public:
    Simplex(const Program& program, Basis basis, Watch& watch)
        : program_(program), basis_(std::move(basis)), watch_(watch), variables_(program.objective.size()) {}

    Optimum run() {
        std::vector<Rational> costs = program_.objective;
        costs.resize(variables_ + program_.rows.size());
        std::optional<Amounts> values =
            basis_.rows.size() == basis_.columns.size() ? express(program_.bounds) : std::nullopt;
        if (!values) {
            basis_ = {};
            values = express(program_.bounds);
        }
        if (choose(*values, -1) != absent) values = make_feasible(costs, std::move(*values));
        while (true) {
            Amounts gains = reduce(costs);
            const Index entering = choose(gains, 1);
            if (entering == absent) return {std::move(values->exact), std::move(gains.exact), pivots_};
            const Index leaving = least_ratio(values->scaled, express(column(entering))->scaled, 1);
            stalled_ = values->scaled[leaving] == 0;
            pivot(entering, leaving);
            values = express(program_.bounds);
        }
    }

private:
    Amounts make_feasible(std::vector<Rational> costs, Amounts values) {
        const Amounts first = reduce(costs);
        // Unequal margins keep ties, and so stalling, rare.
        for (std::size_t at = 0; at < costs.size(); ++at) {
            if (first.scaled[at] > 0)
                costs[at] -= first.scaled[at] / first.denominator *
                             (1 + Rational(1, static_cast<std::int64_t>(at) + 2));
        }
        for (Index leaving = choose(values, -1); leaving != absent; leaving = choose(values, -1)) {
            std::vector<Rational> unit(costs.size());
            unit[leaving] = 1;
            const Amounts gains = reduce(costs);
            const Index entering = least_ratio(gains.scaled, reduce(unit).scaled, -1);
            stalled_ = gains.scaled[entering] == 0;
            pivot(entering, leaving);
            values = *express(program_.bounds);
        }
        return values;
    }

    // The variable whose amount has this sign: the largest, or the first while stalled.
    [[nodiscard]] Index choose(const Amounts& amounts, int sign) const {
        Index best = absent;
        for (Index at = 0; at < amounts.scaled.size() && !(stalled_ && best != absent); ++at) {
            if (amounts.scaled[at].sign() != sign) continue;
            if (best == absent || (sign > 0) == (amounts.scaled[at] > amounts.scaled[best])) best = at;
        }
        return best;
    }

    static Index least_ratio(const std::vector<Rational>& amounts, const std::vector<Rational>& rates,
                             int sign) {
        Index best = absent;
        for (Index at = 0; at < rates.size(); ++at) {
            if (rates[at].sign() > 0 &&
                (best == absent || sign * (amounts[at] * rates[best] - amounts[best] * rates[at]) < 0))
                best = at;
        }
        if (best == absent) throw Error(ErrorCode::internal, "a linear program has no optimum");
        return best;
    }

    void pivot(Index entering, Index leaving) {
        if (entering < variables_) basis_.columns.push_back(entering);
        if (entering >= variables_) std::erase(basis_.rows, entering - variables_);
        if (leaving < variables_) std::erase(basis_.columns, leaving);
        if (leaving >= variables_) basis_.rows.push_back(leaving - variables_);
        ++pivots_;
        watch_.advance(1);
    }

    [[nodiscard]] std::vector<Rational> column(Index variable) const {
        std::vector<Rational> entries(program_.rows.size());
        if (variable >= variables_) entries[variable - variables_] = 1;
        for (std::size_t row = 0; variable < variables_ && row < entries.size(); ++row) {
            for (const auto& [at, coefficient] : program_.rows[row]) {
                if (at == variable) entries[row] += coefficient;
            }
        }
        return entries;
    }

    [[nodiscard]] std::vector<SparseRow> square(bool transposed) const {
        std::vector<Index> place(variables_, absent);
        for (Index at = 0; at < basis_.columns.size(); ++at) place[basis_.columns[at]] = at;
        std::vector<SparseRow> rows(basis_.rows.size());
        for (Index at = 0; at < rows.size(); ++at) {
            for (const auto& [variable, coefficient] : program_.rows[basis_.rows[at]]) {
                if (place[variable] != absent)
                    rows[transposed ? place[variable] : at].emplace_back(transposed ? at : place[variable],
                                                                         coefficient);
            }
        }
        return rows;
    }

    // The amounts of the basic variables that make up a column; nothing if the basis is singular.
    [[nodiscard]] std::optional<Amounts> express(const std::vector<Rational>& target) const {
        std::vector<Rational> right;
        for (const Index row : basis_.rows) right.push_back(target[row]);
        std::optional<std::vector<Rational>> solved = solve_sparse(square(false), std::move(right), watch_);
        if (!solved) return std::nullopt;
        std::vector<Rational> exact(variables_);
        for (std::size_t at = 0; at < solved->size(); ++at)
            exact[basis_.columns[at]] = std::move((*solved)[at]);
        const Scaled x(exact);
        Amounts amounts{std::vector<Rational>(x.numerators.begin(), x.numerators.end()),
                        Rational(x.denominator), std::move(exact)};
        for (std::size_t row = 0; row < program_.rows.size(); ++row) {
            ProductSum used;
            for (const auto& [variable, coefficient] : program_.rows[row])
                used.add(coefficient, x.numerators[variable]);
            amounts.scaled.push_back(target[row] * amounts.denominator - used.total());
        }
        return amounts;
    }

    // What each variable adds to these costs per unit, as the basic ones make room for it.
    [[nodiscard]] Amounts reduce(const std::vector<Rational>& costs) const {
        std::vector<Rational> prices(costs.begin() + variables_, costs.end());
        for (const Index row : basis_.rows) prices[row] = 0;
        std::vector<Rational> rest(costs.begin(), costs.begin() + variables_);
        for (std::size_t row = 0; row < prices.size(); ++row) {
            if (prices[row].sign() == 0) continue;
            for (const auto& [variable, coefficient] : program_.rows[row])
                rest[variable] -= prices[row] * coefficient;
        }
        std::vector<Rational> right;
        for (const Index variable : basis_.columns) right.push_back(rest[variable]);
        std::vector<Rational> solved = solve_sparse(square(true), std::move(right), watch_).value();
        for (std::size_t at = 0; at < solved.size(); ++at) prices[basis_.rows[at]] = std::move(solved[at]);
        const Scaled y(prices);
        std::vector<ProductSum> charged(variables_);
        for (std::size_t row = 0; row < prices.size(); ++row) {
            if (prices[row].sign() == 0) continue;
            for (const auto& [variable, coefficient] : program_.rows[row])
                charged[variable].add(coefficient, y.numerators[row]);
        }
        Amounts gains{{}, Rational(y.denominator), std::move(prices)};
        for (std::size_t at = 0; at < costs.size(); ++at) {
            gains.scaled.push_back(
                costs[at] * gains.denominator -
                (at < variables_ ? charged[at].total() : Rational(y.numerators[at - variables_])));
        }
        return gains;
    }

    const Program& program_;
    Basis basis_;
    Watch& watch_;
    Index variables_;
    bool stalled_ = false;
    std::size_t pivots_ = 0;
};

}  // namespace

Optimum optimise(const Program& program, Basis start, Watch& watch) {
    watch.begin("solving exactly", "pivots");
    return Simplex(program, std::move(start), watch).run();
}

}  // namespace whowins::lp

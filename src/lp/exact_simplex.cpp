// The simplex method in fractions. A basis from floating point is usually optimal, and two exact solves prove
// it. If it is not feasible, a first phase changes the costs until no variable gains, and the dual method
// makes it feasible; then the primal method finishes with the true costs. After a pivot that gains nothing,
// Bland's rule prevents cycling.
//
// Each row has a slack, its bound less its sum. A variable outside the basis is 0, so the kinds of rows and
// of variables differ only in the signs that they allow: both for a free variable, neither for an equation's
// slack.
#include <algorithm>
#include <cassert>
#include <optional>

#include "lp/program.hpp"
#include "numbers/scaled.hpp"

namespace whowins::lp {
namespace {

constexpr Index absent = ~Index{0};

/// An amount for each variable and then each row's slack, all over one positive denominator.
struct Amounts {
    std::vector<Rational> scaled;
    Rational denominator;
    std::vector<Rational> exact;  ///< Those that the basis was solved for.
};

struct Signs {
    [[nodiscard]] bool allow(int sign) const { return sign > 0 ? positive : negative; }

    bool positive = true;
    bool negative = false;
};

class Simplex {
public:
    Simplex(const Program& program, Basis basis, Watch& watch)
        : program_(program),
          basis_(std::move(basis)),
          watch_(watch),
          variables_(program.objective.size()),
          signs_(variables_) {
        assert(program.bounds.size() == program.rows.size() && program.senses.size() <= program.rows.size());
        for (const Index variable : program.free) signs_[variable].negative = true;
        for (std::size_t row = 0; row < program.rows.size(); ++row)
            signs_.push_back({program.sense(row) == Sense::at_most, program.sense(row) == Sense::at_least});
    }

    Optimum run() {
        std::vector<Rational> costs = program_.objective;
        costs.resize(signs_.size());
        std::optional<Amounts> values =
            basis_.rows.size() == basis_.columns.size() ? express(program_.bounds) : std::nullopt;
        if (!values) {
            basis_ = {};
            values = express(program_.bounds);
        }
        if (most_infeasible(*values) != absent && !make_feasible(costs, *values))
            return {Status::infeasible, pivots_};
        while (true) {
            Amounts gains = reduce(costs);
            const Index entering = most_gainful(gains);
            if (entering == absent) return optimum(std::move(*values), std::move(gains));
            // As the entering variable moves, each basic one moves against its rate, until a sign forbids it.
            const int way = gains.scaled[entering].sign();
            const Index leaving =
                least_ratio(*values, *express(column(entering)),
                            [&](Signs signs, int rate) { return !signs.allow(-way * rate); });
            if (leaving == absent) return {Status::unbounded, pivots_};
            stalled_ = values->scaled[leaving] == 0;
            pivot(entering, leaving);
            values = express(program_.bounds);
        }
    }

private:
    bool make_feasible(std::vector<Rational> costs, Amounts& values) {
        const Amounts first = reduce(costs);
        for (std::size_t at = 0; at < costs.size(); ++at) {
            const int way = first.scaled[at].sign();
            if (way == 0 || !signs_[at].allow(way)) continue;
            // Unequal margins keep ties, and so stalling, rare. A free variable would gain by any margin.
            const Rational margin =
                signs_[at].allow(-way) ? 0 : Rational(1, static_cast<std::int64_t>(at) + 2);
            costs[at] -= first.scaled[at] / first.denominator * (1 + margin);
        }
        for (Index leaving = most_infeasible(values); leaving != absent; leaving = most_infeasible(values)) {
            std::vector<Rational> unit(costs.size());
            unit[leaving] = 1;
            const int way = -values.scaled[leaving].sign();
            const Amounts gains = reduce(costs);
            const Index entering = least_ratio(
                gains, reduce(unit), [&](Signs signs, int rate) { return signs.allow(way * rate); });
            if (entering == absent) return false;  // No variable can bring it back toward 0.
            stalled_ = gains.scaled[entering] == 0;
            pivot(entering, leaving);
            values = *express(program_.bounds);
        }
        return true;
    }

    [[nodiscard]] Optimum optimum(Amounts values, Amounts gains) const {
        ProductSum value;
        for (std::size_t at = 0; at < variables_; ++at)
            value.add(program_.objective[at], values.scaled[at].numerator());
        return {Status::optimal,        pivots_, value.total() / values.denominator, std::move(values.exact),
                std::move(gains.exact), basis_};
    }

    [[nodiscard]] Index most_infeasible(const Amounts& values) const { return largest(values, false); }
    [[nodiscard]] Index most_gainful(const Amounts& gains) const { return largest(gains, true); }

    // Among the amounts whose sign is allowed, or among the others. While stalled, the first of them.
    [[nodiscard]] Index largest(const Amounts& amounts, bool is_allowed) const {
        Index best = absent;
        for (Index at = 0; at < amounts.scaled.size() && !(stalled_ && best != absent); ++at) {
            const int sign = amounts.scaled[at].sign();
            if (sign == 0 || signs_[at].allow(sign) != is_allowed) continue;
            if (best == absent || size_of(amounts.scaled[at]) > size_of(amounts.scaled[best])) best = at;
        }
        return best;
    }

    // The first variable that `counts` for which amount over rate is least in size.
    template <class Counts>
    [[nodiscard]] Index least_ratio(const Amounts& amounts, const Amounts& rates, Counts counts) const {
        Index best = absent;
        for (Index at = 0; at < signs_.size(); ++at) {
            if (rates.scaled[at].sign() == 0 || !counts(signs_[at], rates.scaled[at].sign())) continue;
            if (best == absent || size_of(amounts.scaled[at] * rates.scaled[best]) <
                                      size_of(amounts.scaled[best] * rates.scaled[at]))
                best = at;
        }
        return best;
    }

    static Rational size_of(const Rational& amount) { return amount.sign() < 0 ? -amount : amount; }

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
    std::vector<Signs> signs_;  ///< Of each variable and then each slack.
    bool stalled_ = false;
    std::size_t pivots_ = 0;
};

}  // namespace

Optimum optimise(const Program& program, Basis start, Watch& watch) {
    watch.begin("solving exactly", "pivots");
    return Simplex(program, std::move(start), watch).run();
}

}  // namespace whowins::lp

// The guess for a sparse program comes from Clp's dual simplex method. Nothing rests on its being right.
#include <ClpEventHandler.hpp>
#include <ClpSimplex.hpp>
#include <CoinError.hpp>
#include <algorithm>
#include <climits>
#include <cmath>
#include <exception>

#include "lp/program.hpp"

namespace whowins::lp {
namespace {

// Clp's own codes.
constexpr int perturb_at_once = 50;
constexpr int never_perturb = 102;

/// Near the least that doubles can meet after many pivots.
constexpr double fine_tolerance = 1e-11;
/// A smaller coefficient is below that tolerance, and would only spoil Clp's scaling.
constexpr double negligible = 1e-12;

/// Clp is not written for exceptions to pass through it, so the watch's is kept until Clp has returned.
class Watcher final : public ClpEventHandler {
public:
    Watcher(Watch& watch, std::exception_ptr& failure) : watch_(watch), failure_(failure) {}

    int event(Event event) override {
        constexpr int carry_on = -1;
        constexpr int stop = 0;
        if (event != endOfIteration) return carry_on;
        try {
            watch_.advance(1);
        } catch (...) {
            failure_ = std::current_exception();
        }
        return failure_ ? stop : carry_on;
    }

    [[nodiscard]] ClpEventHandler* clone() const override { return new Watcher(*this); }

private:
    Watch& watch_;
    std::exception_ptr& failure_;
};

std::vector<double> rounded(const std::vector<Rational>& numbers) {
    std::vector<double> result;
    result.reserve(numbers.size());
    for (const Rational& number : numbers) result.push_back(number.to_double());
    return result;
}

void load(ClpSimplex& model, const Program& program, Watch& watch) {
    std::vector<double> coefficients;
    std::vector<int> columns;
    std::vector<CoinBigIndex> starts{0};
    for (const SparseRow& row : program.rows) {
        for (const auto& [column, coefficient] : row) {
            const double near = coefficient.to_double();
            if (std::abs(near) < negligible) continue;
            coefficients.push_back(near);
            columns.push_back(static_cast<int>(column));
        }
        starts.push_back(static_cast<CoinBigIndex>(columns.size()));
    }
    watch.expect(columns.size() * 60 + (program.rows.size() + program.objective.size()) * 300);
    const CoinPackedMatrix matrix(false, static_cast<int>(program.objective.size()),
                                  static_cast<int>(program.rows.size()), starts.back(), coefficients.data(),
                                  columns.data(), starts.data(), nullptr);
    std::vector<double> lowest(program.objective.size());
    for (const Index variable : program.free) lowest[variable] = -COIN_DBL_MAX;
    std::vector<double> least = rounded(program.bounds);
    std::vector<double> most = least;
    for (std::size_t row = 0; row < program.rows.size(); ++row) {
        if (program.sense(row) == Sense::at_most) least[row] = -COIN_DBL_MAX;
        if (program.sense(row) == Sense::at_least) most[row] = COIN_DBL_MAX;
    }
    model.loadProblem(matrix, lowest.data(), nullptr, rounded(program.objective).data(), least.data(),
                      most.data());
    model.setOptimizationDirection(-1);
}

Basis ask_clp(const Program& program, Watch& watch) {
    std::exception_ptr failure;
    const Watcher watcher(watch, failure);
    ClpSimplex model;
    model.setLogLevel(0);
    model.passInEventHandler(&watcher);
    load(model, program, watch);
    // Rounding can make Clp circle, so its pivots are limited, far above the few per variable that it needs.
    const auto pivot = [&](std::int64_t most_per_variable) {
        const std::int64_t most = most_per_variable * (model.numberRows() + model.numberColumns() + 100);
        model.setMaximumIterations(static_cast<int>(std::min<std::int64_t>(most, INT_MAX)));
        model.dual();
        if (failure) std::rethrow_exception(failure);
    };
    model.setPerturbation(perturb_at_once);
    pivot(100);
    // Clp's usual tolerances are quick, but leave a basis some pivots short, and exact pivots are dear.
    model.scaling(0);
    model.setPerturbation(never_perturb);
    model.setPrimalTolerance(fine_tolerance);
    model.setDualTolerance(fine_tolerance);
    pivot(2);
    Basis basis;
    for (int column = 0; column < model.numberColumns(); ++column) {
        if (model.getColumnStatus(column) == ClpSimplex::basic) basis.columns.push_back(column);
    }
    for (int row = 0; row < model.numberRows(); ++row) {
        if (model.getRowStatus(row) != ClpSimplex::basic) basis.rows.push_back(row);
    }
    return basis;
}

}  // namespace

Basis guess_sparse_basis(const Program& program, Watch& watch) {
    watch.begin("solving in floating point", "pivots");
    try {
        return ask_clp(program, watch);
    } catch (const CoinError&) {
        return {};  // Exact pivots reach the optimum from here too, only more slowly.
    }
}

}  // namespace whowins::lp

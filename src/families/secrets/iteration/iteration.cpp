#include "families/secrets/iteration/iteration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "numbers/show.hpp"
#include "whowins/error.hpp"

namespace whowins::secrets {
namespace {

/// A check costs about as much as three iterations.
constexpr std::uint64_t iterations_between_checks = 20;
/// In units of payoff. Floats hold seven digits, so they cannot tell moves apart much more finely.
constexpr double finest_gap_in_floats = 2e-6;

// Averaging, and taking the best, enlarge no earlier error. So a best reply is off by at most the unit, which
// bounds the sum of the sizes of its terms, times the roundings of one term.
Interval bounds_of(Learner& learner, const Rational& unit) {
    // Twice the rounding of a double, which also covers products of errors; and room for printing 15 digits.
    const double error = learner.roundings() * 0x1p-52 + 2e-14;
    const double low = learner.reply_best(1);
    const double high = learner.reply_best(0);
    return Interval(round_down(low - error), round_up(high + error)) * Interval(unit);
}

// The gap should fall by half or more while the iterations double.
bool has_stalled(const Convergence& convergence) {
    constexpr std::uint64_t least_iterations = 1'000;
    const std::uint64_t now = convergence.last().iterations;
    double earlier = HUGE_VAL;
    double lately = HUGE_VAL;
    for (const Convergence::Check& check : convergence.checks) {
        double& least = 2 * check.iterations <= now ? earlier : lately;
        least = std::min(least, check.gap());
    }
    return now >= least_iterations && lately > 0.75 * earlier;
}

// While the goal is far off, checks are rarer.
std::uint64_t next_check(const Convergence& convergence) {
    const std::uint64_t now = convergence.last().iterations;
    const std::uint64_t share = convergence.last().gap() > 4 * convergence.wanted_gap ? 2 : 50;
    const std::uint64_t rounds = std::max<std::uint64_t>(1, now / share / iterations_between_checks);
    return std::min(now + rounds * iterations_between_checks, most_iterations);
}

double default_gap(const PayoffRange& range) {
    // Where every play pays the same, there is still rounding to allow for.
    const Rational width = range.highest == range.lowest ? range.unit : range.highest - range.lowest;
    return (width / 10'000).to_double();
}

}  // namespace

Convergence iterate(Learner& learner, const PayoffRange& range, std::optional<double> gap, Watch& watch) {
    const double unit = range.unit.to_double();
    if (unit > 1e250 || unit < 1e-250)
        throw Error(ErrorCode::limit, "iteration needs payoffs of a size between 1e-250 and 1e250",
                    "count them in another unit, or give --exact");
    Convergence convergence{gap ? *gap : default_gap(range)};
    watch.begin("iterating", "iterations");
    for (std::uint64_t done = 1, check = iterations_between_checks; done <= most_iterations; ++done) {
        const auto time = static_cast<double>(done);
        const double power = time * std::sqrt(time);
        for (const int player : {0, 1}) learner.learn(player, {power / (power + 1), time * time});
        watch.advance(1);
        if (done < check) continue;
        convergence.checks.push_back({done, bounds_of(learner, range.unit)});
        const double reached = convergence.last().gap();
        if (reached <= convergence.wanted_gap) return convergence;
        if (reached < finest_gap_in_floats * unit || has_stalled(convergence)) learner.sharpen();
        check = next_check(convergence);
    }
    throw Error(ErrorCode::limit,
                fmt::format("the gap is still {} after the limit of {}, and {} was wanted",
                            show_bound(convergence.last().gap()), counted(most_iterations, "iteration"),
                            convergence.wanted_gap),
                "ask for a wider --gap, or for --exact");
}

std::vector<double> round_to_parts(std::span<const double> weights) {
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    std::vector<double> parts;
    double sum = 0;
    double before = 0;
    for (const double weight : weights) {
        sum += weight;
        const double so_far = total > 0 ? std::nearbyint(sum * (parts_in_one / total)) : parts_in_one;
        parts.push_back(so_far - before);
        before = so_far;
    }
    return parts;
}

std::vector<Rational> printed_mix(std::span<const double> weights) {
    std::vector<Rational> mix;
    for (const double parts : round_to_parts(weights))
        mix.emplace_back(static_cast<std::int64_t>(parts), static_cast<std::int64_t>(parts_in_one));
    return mix;
}

}  // namespace whowins::secrets

// Discounted counterfactual regret minimisation (Brown and Sandholm), for two players with a constant sum.
// Each player in turn plays each move in proportion to the regret at not having played it, and the averages
// of those strategies approach an equilibrium. Nothing rests on that: the bounds come from best replies.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/watch.hpp"
#include "numbers/interval.hpp"

namespace whowins::secrets {

constexpr std::uint64_t most_iterations = 100'000;
/// A printed probability is a whole number of these parts.
constexpr double parts_in_one = 1e12;

/// How much the past counts after one iteration.
struct Discounts {
    double keep_gain;  ///< Positive regrets are multiplied by this, and negative ones halved.
    double weight;     ///< Of this iteration in the average.
};

/// Of the first player's total payoff, over all plays.
struct PayoffRange {
    Rational lowest;
    Rational highest;
    Rational unit;  ///< Positive, and at least the sum of the sizes of the payments in any one play.
};

/// Regrets and average strategies, held in whatever way suits a game. Payoffs are counted in `unit`s.
class Learner {
public:
    virtual ~Learner() = default;

    /// Updates this player's regrets, and adds the other's present strategy to its average.
    virtual void learn(int player, Discounts discounts) = 0;
    /// The first player's payoff when this player replies best to the other's average, as it is printed.
    [[nodiscard]] virtual double reply_best(int player) = 0;
    /// The most roundings that any one term of that sum goes through.
    [[nodiscard]] virtual double roundings() const = 0;
    /// Goes on in doubles, if it has been using floats.
    virtual void sharpen() {}
};

struct Convergence {
    struct Check {
        std::uint64_t iterations;
        Interval bounds;  ///< What the first strategy guarantees, and the most that the second concedes.

        [[nodiscard]] double gap() const { return round_up(bounds.high - bounds.low); }
    };

    [[nodiscard]] const Check& last() const { return checks.back(); }

    double wanted_gap = 0;
    std::vector<Check> checks{};
};

/// Iterates until the bounds are at most `gap` apart; by default, a ten-thousandth of the range. Throws past
/// `most_iterations`.
Convergence iterate(Learner& learner, const PayoffRange& range, std::optional<double> gap, Watch& watch);

/// The printed mix for some weights, in parts. Its running sums are rounded, so that it adds to 1 and a
/// weight of 0 stays 0. If all are 0, the first move is played.
std::vector<double> round_to_parts(std::span<const double> weights);
/// The same as fractions.
std::vector<Rational> printed_mix(std::span<const double> weights);

}  // namespace whowins::secrets

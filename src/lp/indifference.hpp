// What an equilibrium with a given support must satisfy, and the two methods that solve it.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/watch.hpp"
#include "whowins/rational.hpp"

namespace whowins::lp {

/// A probability for each strategy of one mixer's support.
using Weights = std::vector<Rational>;

/// What a player gains by taking one strategy instead of the first of their support.
struct Temptation {
    std::size_t player;
    bool must_vanish;  ///< The strategy is played. Otherwise the gain may also be negative.
    /// For each cell of the mixers' supports, the first mixer's strategy changing fastest. None passes 1 in
    /// size.
    std::vector<Rational> gains;
};

struct Indifference {
    std::vector<std::size_t> mixers;  ///< The players with several strategies in the support.
    std::vector<std::size_t> sizes;   ///< How many each has.
    std::vector<Temptation> temptations;
};

struct Solved {
    struct Point {
        std::vector<Weights> mixes;  ///< For each mixer.
        Rational error{};            ///< The most that all probabilities together are off.
    };

    std::vector<Point> points{};
    bool is_family = false;  ///< The points are the corners of a continuum.
    bool is_settled = true;  ///< There is no other equilibrium with just this support.
};

/// For up to two mixers, exactly.
Solved solve_by_corners(const Indifference& system, Watch& watch);
/// For more. Gives up after looking at so many pieces of the mixers' simplices.
Solved solve_by_halving(const Indifference& system, std::size_t most_pieces, Watch& watch);

/// Sums out the table's fastest axis with these weights.
template <class Value>
void fold_axis(std::vector<Value>& table, std::span<const Value> weights) {
    const std::size_t rest = table.size() / weights.size();
    for (std::size_t at = 0; at < rest; ++at) {
        Value sum = table[at * weights.size()] * weights[0];
        for (std::size_t along = 1; along < weights.size(); ++along)
            sum += table[at * weights.size() + along] * weights[along];
        table[at] = std::move(sum);
    }
    table.resize(rest);
}

/// The table's mean when each axis has these weights.
template <class Value>
Value fold(std::vector<Value> table, const std::vector<std::vector<Value>>& weights) {
    for (const std::vector<Value>& own : weights) fold_axis<Value>(table, own);
    return table[0];
}

}  // namespace whowins::lp

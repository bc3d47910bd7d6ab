// Claims about lotteries over the cells of a game, checked from the game alone. Each function throws an
// internal `Error` if its claim is wrong.
#pragma once

#include <optional>
#include <vector>

#include "model/strategic_game.hpp"

namespace whowins::check {

/// Cells with their probabilities.
using Lottery = SparseRow;
using Payoffs = std::vector<Rational>;

void confirm_payoffs(const StrategicGame& game, const Lottery& lottery, const Payoffs& value);

/// A player takes one strategy when another is advised; or if that is not given, whatever is advised.
struct Disobedience {
    std::size_t player;
    std::optional<std::uint32_t> advised;
    std::uint32_t taken;
};

/// Nobody gains by disobeying after hearing their advice, or with `is_coarse`, before.
void confirm_obedience(const StrategicGame& game, const Lottery& lottery, bool is_coarse);

/// No lottery that is obeyed pays more in all: less these fines on what disobeying gains, no cell does.
void confirm_greatest_total(const StrategicGame& game, const Rational& total,
                            const std::vector<std::pair<Disobedience, Rational>>& fines, bool is_coarse);

/// For each cell, `beaten_by` is a cell that is as good for all and better for one, or itself if none is.
/// Returns whether the latter were few enough to try against every cell.
bool confirm_efficiency(const StrategicGame& game, const std::vector<std::size_t>& beaten_by, Watch& watch);

/// For two players. No cell passes the line through the point on which a unit of the first's payoff is worth
/// `rate` of the second's, which is positive.
void confirm_tangent(const StrategicGame& game, const Payoffs& point, const Rational& rate);

/// For two players. No lottery has a greater product of gains than `value`, nor is better for one and as good
/// for the other. `rate` is that of a tangent there, and is needed only if neither gains.
void confirm_bargain(const StrategicGame& game, const Payoffs& disagreement, const Payoffs& value,
                     const Rational& rate);

/// For two players. Whatever the other does, the mix makes sure of at least this much of the first's payoff
/// times `weights[0]` plus the second's times `weights[1]`.
void confirm_guarantee(const StrategicGame& game, std::size_t player, const Mix& mix, const Payoffs& weights,
                       const Rational& least);

}  // namespace whowins::check

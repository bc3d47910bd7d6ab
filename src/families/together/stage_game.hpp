// The game at one position, in which each joint choice pays what it earns and what it leads to.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/watch.hpp"
#include "model/strategic_game.hpp"

namespace whowins::together {

/// Cells come in the order of joint choices. `Sizes` holds how many choices each player has.
using Sizes = std::span<const std::uint32_t>;

struct StageResult {
    std::vector<Rational> value;  ///< As many payoffs as a cell has.
    Profile mixes;                ///< For each player.
};

/// Two players, and one payoff in each cell: the first player's.
StageResult solve_constant_sum(std::vector<Rational> cells, Sizes sizes, Watch& watch);

// For the rest, a cell has a payoff for each player.

/// The first strict pure equilibrium, or else the first pure one.
std::optional<std::size_t> choose_pure_equilibrium(std::span<const Rational> cells, Sizes sizes);
/// The joint choice that differs from this one only in the player's, and pays them most; this one in a tie.
std::size_t best_deviation(std::span<const Rational> cells, Sizes sizes, std::size_t joint,
                           std::size_t player);
/// That pure equilibrium, or else a mixed one. Nothing if that would take three players or more.
std::optional<StageResult> solve_general_sum(std::span<const Rational> cells, Sizes sizes, Watch& watch);

Profile pure_profile(Sizes sizes, std::size_t joint);
/// Its players and strategies have no names.
StrategicGame as_strategic(std::span<const Rational> cells, Sizes sizes);

}  // namespace whowins::together

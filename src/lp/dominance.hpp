#pragma once

#include <cstdint>
#include <vector>

#include "model/strategic_game.hpp"

namespace whowins::lp {

/// Some strategies of each player, ascending.
using Support = std::vector<std::vector<std::uint32_t>>;

/// The cells of a support in which a player takes strategy 0 instead; the first player changes fastest.
std::vector<std::size_t> cells_against(const StrategicGame& game, const Support& support, std::size_t player);

struct Removal {
    std::size_t player;
    std::uint32_t strategy;
    Mix by;
};

struct Reduction {
    std::vector<Removal> removals;  ///< In order.
    Support kept;
};

/// Iterated removal of strictly dominated strategies, which loses no equilibrium.
Reduction remove_dominated(const StrategicGame& game, bool tries_mixtures, Watch& watch);

}  // namespace whowins::lp

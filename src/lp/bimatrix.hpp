#pragma once

#include <vector>

#include "model/strategic_game.hpp"

namespace whowins::lp {

struct Extreme {
    Profile profile;
    std::size_t component;  ///< Equilibria that others join share this number. They count from 0.
};

/// Every extreme equilibrium of a two-player game, each once, by components.
std::vector<Extreme> extreme_equilibria(const StrategicGame& game, Watch& watch);

}  // namespace whowins::lp

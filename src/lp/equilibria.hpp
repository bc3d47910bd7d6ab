// Equilibria of games in strategic form, for the families that reduce their games to one.
#pragma once

#include <vector>

#include "base/watch.hpp"
#include "model/strategic_game.hpp"

namespace whowins::lp {

struct Minimax {
    Rational value;
    Profile optimal;  ///< The row player's mix, then the column player's.
    std::size_t exact_pivots = 0;
};

/// Solves the zero-sum game that pays these amounts to the row player.
Minimax solve_zero_sum(const Matrix& payoffs, Watch& watch);

/// One equilibrium of a two-player game, degenerate or not.
Profile lemke_howson(const StrategicGame& game, Watch& watch);

struct Extreme {
    Profile profile;
    std::size_t component;  ///< Equilibria that others join share this number. They count from 0.
};

/// Every extreme equilibrium of a two-player game, each once, by components.
std::vector<Extreme> extreme_equilibria(const StrategicGame& game, Watch& watch);

/// The same game in whole numbers from 1 up, which changes no best response.
Matrix in_positive_wholes(Matrix payoffs, Watch& watch);

/// Weights that are not negative, scaled to add to 1.
Mix mix_of(const std::vector<Rational>& weights);

}  // namespace whowins::lp

#pragma once

#include "model/strategic_game.hpp"

namespace whowins::lp {

struct Minimax {
    Rational value;
    Profile optimal;  ///< The row player's mix, then the column player's.
    std::size_t exact_pivots = 0;
};

/// Solves the zero-sum game that pays these amounts to the row player.
Minimax solve_zero_sum(const Matrix& payoffs, Watch& watch);

/// The same game in whole numbers from 1 up, which changes no best response.
Matrix in_positive_wholes(Matrix payoffs, Watch& watch);

/// Weights that are not negative, scaled to add to 1.
Mix mix_of(const std::vector<Rational>& weights);

}  // namespace whowins::lp

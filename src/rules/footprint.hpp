#pragma once

#include <vector>

#include "rules/program.hpp"

namespace whowins::rules {

/// The variables that a move may read or change, its guard and functions included. Wherever two positions
/// agree on those and on the mover, the move does the same to both.
struct Footprint {
    Footprint(const Program& program, const MoveRule& rule);

    std::vector<bool> variables;
    /// How many of its arguments, and of its rolls of dice, have a size that may vary with the position.
    int varying_arguments = 0;
    int varying_rolls = 0;
    bool draws = false;
};

/// The variables that decide which moves are legal.
std::vector<bool> variables_in_headings(const Program& program);

/// Whether the moves treat two players alike: they never name one, nor rely on their order.
bool treats_players_alike(const Program& program);

}  // namespace whowins::rules

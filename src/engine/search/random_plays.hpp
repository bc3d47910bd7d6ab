// Seeded random plays. They depend on the rules alone, and so may decide what an answer says.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/search/move_order.hpp"
#include "engine/search/move_source.hpp"

namespace whowins::engine::search {

constexpr std::size_t longest_random_play = 100;

struct Trials {
    std::vector<std::size_t> order;  ///< The moves: wins at once, then by mean payoff, then as written.
    Experience experience;
    double mean_length = 0;
    double unfinished = 0;           ///< The share of the plays that were cut short.
    bool has_large_classes = false;  ///< Positions have more images than a board can.
};

/// For two players.
Trials run_trials(const Ground& ground, MoveSource& source, const Key& position, const Turn& turn);

/// Whether so many plays that avoid endings are all at different positions, after some number of moves, that
/// the game must have hundreds of millions.
bool is_vast(const Ground& ground, MoveSource& source, const Key& start);

}  // namespace whowins::engine::search

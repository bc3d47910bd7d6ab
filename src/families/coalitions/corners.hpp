#pragma once

#include <vector>

#include "model/coalition_game.hpp"

namespace whowins::coalitions {

// Their coalitions fit a word. A core of six players can already have 720 corners.
constexpr std::size_t most_players_with_corners = 6;

/// The corners of the core, ascending by the amounts as the file states them; none if it is empty.
std::vector<Split> core_corners(const CoalitionGame& game, Watch& watch);

}  // namespace whowins::coalitions

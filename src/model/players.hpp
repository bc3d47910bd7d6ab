#pragma once

#include <cstddef>
#include <string>

#include "base/text.hpp"

namespace whowins {

/// For every kind of game. Each position or leaf holds a payoff for each player, so this bounds their size.
constexpr std::size_t most_players = 4096;

inline std::string too_many_players() {
    return "there are more than the limit of " + with_commas(most_players) + " players";
}

}  // namespace whowins

#pragma once

#include <string>
#include <vector>

#include "whowins/casino_games.hpp"

namespace whowins::roulette {

using Wheel = Roulette::Wheel;

/// A pocket is its number, or this.
constexpr int double_zero = -1;

struct Bet {
    std::string name;          ///< "black", "split 17,20".
    std::vector<int> pockets;  ///< Those on which it wins, ascending.

    /// To 1.
    [[nodiscard]] int pays() const { return 36 / static_cast<int>(pockets.size()) - 1; }
};

/// Throws unless the wheel's layout has such a bet.
Bet read_bet(const std::string& text, Wheel wheel);

std::string name_of(Wheel wheel);
std::string name_pockets(const std::vector<int>& pockets);

}  // namespace whowins::roulette

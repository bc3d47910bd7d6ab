#pragma once

#include <vector>

#include "model/strategic_game.hpp"
#include "whowins/number.hpp"

namespace whowins {

/// A game in strategic form as its file gives it, where payoffs may be linear in symbols.
struct WrittenGame {
    /// Puts amounts in place of some symbols. The list of symbols keeps those that still occur.
    void give(const Number::Terms& amounts);

    StrategicGame game;               ///< Its payoffs are the parts without symbols.
    bool has_single_numbers = false;  ///< Each cell gave the row player's payoff alone.
    Strings symbols{};
    std::vector<Number> formulas{};  ///< In the order of the game's payoffs, if there are symbols.
};

}  // namespace whowins

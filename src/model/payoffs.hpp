#pragma once

#include <cstddef>
#include <vector>

#include "whowins/game.hpp"

namespace whowins {

/// Each player's share of the prize after an ending; all 0 where no prize is given.
inline std::vector<Rational> prize_shares(Ending ending, std::size_t players) {
    const auto count = static_cast<std::int64_t>(players);
    std::vector<Rational> shares(players);
    for (int player = 0; player < count; ++player) {
        if (ending.kind == Ending::Kind::win && player == ending.player) shares[player] = 1;
        if (ending.kind == Ending::Kind::lose && player != ending.player)
            shares[player] = Rational(1, count - 1);
        if (ending.kind == Ending::Kind::draw) shares[player] = Rational(1, count);
    }
    return shares;
}

/// What an outcome pays each player at once.
inline std::vector<Rational> payment(const Outcome<Key>& outcome, std::size_t players) {
    return outcome.earnings.empty() ? prize_shares(outcome.ending, players) : outcome.earnings;
}

}  // namespace whowins

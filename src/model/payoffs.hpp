#pragma once

#include <bit>
#include <cstddef>
#include <utility>
#include <vector>

#include "whowins/game.hpp"

namespace whowins {

/// The plainest ending in which those with a bit set share the prize. There must be one.
inline Ending shared_by(int winners, int players) {
    const auto set = static_cast<unsigned>(winners);
    const int count = std::popcount(set);
    if (count == 1) return Ending::win(std::countr_zero(set));
    if (count == players) return Ending::draw();
    return count + 1 == players ? Ending::lose(std::countr_one(set)) : Ending{Ending::Kind::share, winners};
}

/// Each player's share of the prize after an ending; all 0 where no prize is given.
inline std::vector<Rational> prize_shares(Ending ending, std::size_t players) {
    const auto count = static_cast<std::int64_t>(players);
    std::vector<Rational> shares(players);
    for (int player = 0; player < count; ++player) {
        if (ending.kind == Ending::Kind::win && player == ending.player) shares[player] = 1;
        if (ending.kind == Ending::Kind::lose && player != ending.player)
            shares[player] = Rational(1, count - 1);
        if (ending.kind == Ending::Kind::draw) shares[player] = Rational(1, count);
        if (ending.kind == Ending::Kind::share && (ending.player >> player & 1) != 0)
            shares[player] = Rational(1, std::popcount(static_cast<unsigned>(ending.player)));
    }
    return shares;
}

/// What an outcome pays each player at once.
inline std::vector<Rational> payment(const Outcome<Key>& outcome, std::size_t players) {
    return outcome.earnings.empty() ? prize_shares(outcome.ending, players) : outcome.earnings;
}

/// A discount of d is worth the same as ending the game with a chance of 1 - d, so this puts that in its
/// place. A position behind a discount of 0 stays, with no probability, since play does reach it.
inline void turn_discounts_into_chance(std::vector<Outcome<Key>>& outcomes) {
    for (std::size_t index = 0, count = outcomes.size(); index < count; ++index) {
        Outcome<Key>& onward = outcomes[index];
        if (onward.discount == 1) continue;
        Outcome<Key> stop{onward.probability * (1 - onward.discount), onward.next, Ending::end(),
                          onward.earnings};
        onward.probability *= std::exchange(onward.discount, 1);
        outcomes.push_back(std::move(stop));
    }
}

}  // namespace whowins

// One position's claims, against those of the positions that it leads to.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "numbers/interval.hpp"
#include "whowins/answer.hpp"
#include "whowins/game.hpp"

namespace whowins::check {

struct PositionClaim {
    std::vector<Number> value;                ///< Empty if the game cannot be finished.
    std::optional<std::uint64_t> distance{};  ///< Moves to the end, where the result is forced.
};

/// What a solver says about any reachable position. Any thread may call both functions.
struct GameClaims {
    std::function<PositionClaim(KeyView)> at;
    std::function<std::size_t(KeyView, const Turn&)> played;
    bool has_distances = false;  ///< One or two players, a prize, and no chance after the start.
};

struct ConfirmedPosition {
    std::vector<Number> value;
    std::size_t played = 0;
    std::uint64_t work = 0;  ///< Its outcomes; one with long fractions counts as several.
};

/// Throws an internal `Error` unless the move played has the position's value, no move pays the mover more,
/// and a forced result is one move further off than the fastest win or slowest loss that follows.
ConfirmedPosition confirm_position(const Game& game, const GameClaims& claims, KeyView position,
                                   const Turn& turn);

/// Throws an internal `Error` unless the answer's value, first moves and length follow from the claims.
void confirm_opening(const Game& game, const GameClaims& claims, const Answer& answer);

Interval bounds_of(const Number& number);

}  // namespace whowins::check

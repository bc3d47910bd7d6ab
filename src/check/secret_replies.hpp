// Checks strategies for rules with secrets. It walks through every play with the plain evaluator, gives each
// player an information set for each different history that they see, and finds each player's best reply.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/watch.hpp"
#include "model/staged_game.hpp"
#include "numbers/interval.hpp"
#include "whowins/answer.hpp"

namespace whowins::check {

/// What a player sees of the setup, or of one move.
struct Seen {
    std::string move;  ///< Empty for the setup.
    Strings reveals;
    Strings variables;
    int next;
    bool is_stuck;  ///< Whether they are next, and have no move.
};

struct SecretClaims {
    std::vector<std::uint64_t> sets;  ///< How many each player has.
    /// The probability of each of a player's legal moves, after all that they have seen.
    std::function<std::vector<Rational>(int player, std::span<const Seen* const> history,
                                        const Strings& moves)>
        mix;
};

/// Each needs a game without cycles, and throws an internal `Error` if a claim is wrong.
Verification confirm_equilibrium(const StagedGame& game, const SecretClaims& claims,
                                 const std::vector<Number>& value, Watch& watch);
/// For two players with a constant sum: neither best reply takes the first player's payoff out of the bounds.
Verification confirm_bounds(const StagedGame& game, const SecretClaims& claims, Interval bounds,
                            Watch& watch);
void confirm_set_counts(const StagedGame& game, const std::vector<std::uint64_t>& sets, Watch& watch);

}  // namespace whowins::check

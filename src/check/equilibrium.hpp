#pragma once

#include <vector>

#include "model/strategic_game.hpp"

namespace whowins::check {

struct Grade {
    std::vector<Rational> value;  ///< What the profile pays each player.
    std::vector<Rational> gain;   ///< How much more each could get alone.
};

/// Exact best responses, from the game alone. Throws an internal `Error` if a mix is no distribution.
Grade grade(const StrategicGame& game, const Profile& profile);

/// The profile's payoffs. Throws an internal `Error` unless it is an equilibrium, or as near to one as a
/// gain of `allowance`.
std::vector<Rational> confirm_equilibrium(const StrategicGame& game, const Profile& profile,
                                          const Rational& allowance = 0);

}  // namespace whowins::check

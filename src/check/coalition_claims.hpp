// Checks of what is said of a coalition game. Each throws an internal `Error` if the claim is wrong. All but
// `confirm_veto` need the game's `worths`.
#pragma once

#include <vector>

#include "model/coalition_game.hpp"

namespace whowins::check {

/// Each adds up every player's marginal worth to every coalition of others.
void confirm_shapley(const CoalitionGame& game, const Split& value, Watch& watch);
void confirm_swings(const CoalitionGame& game, const std::vector<Rational>& swings, Watch& watch);

/// That the split adds to `total`, and gives each coalition but that of all at least its worth.
void confirm_unblocked(const CoalitionGame& game, const Split& split, const Rational& total, Watch& watch);
/// That the weights add to `counts` for each player, and the weighted worths to `claim`. Only the coalition
/// of all may have a negative weight. Then every split of the core, weighted by `counts`, is at least the
/// claim.
void confirm_claim(const CoalitionGame& game, const std::vector<WeightedCoalition>& weights,
                   const std::vector<Rational>& counts, const Rational& claim);
/// That just these voters are in every winning coalition.
void confirm_veto(const Voting& voting, const std::vector<bool>& has_veto);

/// Why one level of excess can fall no further.
struct Balance {
    Rational excess;
    std::vector<WeightedCoalition> coalitions{};  ///< Some that have this excess.
    std::vector<WeightedCoalition> held{};        ///< Single players who get just their own worth.
};

/// Kohlberg's test, for which `rounds` supply the weights.
void confirm_nucleolus(const CoalitionGame& game, const Split& value, const std::vector<Balance>& rounds,
                       Watch& watch);

}  // namespace whowins::check

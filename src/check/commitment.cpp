#include "check/commitment.hpp"

#include <algorithm>
#include <optional>

#include "check/equilibrium.hpp"
#include "check/failure.hpp"

namespace whowins::check {

void confirm_reply(const StrategicGame& game, std::size_t leader, const Profile& profile,
                   const std::vector<Rational>& value) {
    const Grade found = grade(game, profile);
    if (found.gain[1 - leader] != 0) fail("the follower has a better reply");
    if (found.value != value) fail("the commitment does not pay what is stated");
}

void confirm_best_commitment(const StrategicGame& game, std::size_t leader, std::size_t reply,
                             const SparseRow& fines, const Rational& most) {
    const std::size_t follower = 1 - leader;
    for (std::size_t strategy = 0; strategy < game.strategies[leader].size(); ++strategy) {
        const auto cell = [&](std::size_t answer) {
            return strategy * game.stride(leader) + answer * game.stride(follower);
        };
        Rational worth = game.payoff(cell(reply), leader);
        for (const auto& [other, fine] : fines) {
            if (fine < 0) fail("the proof of the best commitment has a negative fine");
            worth -= fine * (game.payoff(cell(other), follower) - game.payoff(cell(reply), follower));
        }
        if (worth > most) fail("another commitment may pay the leader more");
    }
}

void confirm_best_pure_commitment(const StrategicGame& game, std::size_t leader, const Rational& most) {
    const std::size_t follower = 1 - leader;
    for (std::size_t strategy = 0; strategy < game.strategies[leader].size(); ++strategy) {
        std::optional<std::pair<Rational, Rational>> best;  // For the follower, and then for the leader.
        for (std::size_t reply = 0; reply < game.strategies[follower].size(); ++reply) {
            const std::size_t cell = strategy * game.stride(leader) + reply * game.stride(follower);
            best = std::max(best,
                            std::optional(std::pair(game.payoff(cell, follower), game.payoff(cell, leader))));
        }
        if (best && best->second > most) fail("another commitment pays the leader more");
    }
}

}  // namespace whowins::check

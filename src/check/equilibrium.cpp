#include "check/equilibrium.hpp"

#include <algorithm>

#include "check/failure.hpp"
#include "numbers/scaled.hpp"

namespace whowins::check {
namespace {

Scaled scale(const Mix& mix, std::size_t strategies) {
    std::vector<Rational> probabilities;
    for (const auto& [strategy, probability] : mix) {
        if (strategy >= strategies || probability.sign() < 0)
            fail("a mix has a stray strategy or a negative probability");
        probabilities.push_back(probability);
    }
    Scaled scaled(probabilities);
    mpz_class total = 0;
    for (const mpz_class& numerator : scaled.numerators) total += numerator;
    if (total != scaled.denominator) fail("a mix does not add to 1");
    return scaled;
}

}  // namespace

Grade grade(const StrategicGame& game, const Profile& profile) {
    std::vector<Scaled> mixes;
    for (std::size_t player = 0; player < profile.size(); ++player)
        mixes.push_back(scale(profile[player], game.strategies[player].size()));
    Grade grade;
    for (std::size_t player = 0; player < profile.size(); ++player) {
        // The cells that the others' mixes reach with this player's first strategy, and their weights.
        std::vector<std::pair<std::size_t, mpz_class>> reached{{0, 1}};
        mpz_class denominator = 1;
        for (std::size_t other = 0; other < profile.size(); ++other) {
            if (other == player) continue;
            for (const auto& [cell, weight] : std::exchange(reached, {})) {
                for (std::size_t i = 0; i < profile[other].size(); ++i) {
                    reached.emplace_back(cell + profile[other][i].first * game.stride(other),
                                         weight * mixes[other].numerators[i]);
                }
            }
            denominator *= mixes[other].denominator;
        }
        std::vector<Rational> replies;
        for (std::size_t strategy = 0, stride = game.stride(player);
             strategy < game.strategies[player].size(); ++strategy) {
            ProductSum sum;
            for (const auto& [cell, weight] : reached)
                sum.add(game.payoff(cell + strategy * stride, player), weight);
            replies.push_back(sum.total());
        }
        ProductSum played;
        for (std::size_t i = 0; i < profile[player].size(); ++i)
            played.add(replies[profile[player][i].first], mixes[player].numerators[i]);
        grade.value.push_back(played.total() / Rational(mpz_class(denominator * mixes[player].denominator)));
        grade.gain.push_back(*std::max_element(replies.begin(), replies.end()) / Rational(denominator) -
                             grade.value.back());
    }
    return grade;
}

std::vector<Rational> confirm_equilibrium(const StrategicGame& game, const Profile& profile,
                                          const Rational& allowance) {
    Grade found = grade(game, profile);
    for (std::size_t player = 0; player < profile.size(); ++player) {
        if (found.gain[player] > allowance) fail(game.players[player] + " gains by deviating");
    }
    return std::move(found.value);
}

}  // namespace whowins::check

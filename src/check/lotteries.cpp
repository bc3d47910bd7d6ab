#include "check/lotteries.hpp"

#include <algorithm>

#include "check/failure.hpp"

namespace whowins::check {
namespace {

/// A few seconds' work.
constexpr std::size_t most_pairs_of_cells = 400'000'000;

void require_chances(const SparseRow& chances, std::size_t count) {
    Rational total;
    for (const auto& [place, probability] : chances) {
        if (place >= count || probability < 0) fail("a probability is negative, or belongs to nothing");
        total += probability;
    }
    if (total != 1) fail("probabilities do not add to 1");
}

Rational gain_in(const StrategicGame& game, std::size_t cell, const Disobedience& act) {
    const std::size_t stride = game.stride(act.player);
    const std::size_t advice = cell / stride % game.strategies[act.player].size();
    if (act.advised && *act.advised != advice) return 0;
    return game.payoff(cell - advice * stride + act.taken * stride, act.player) -
           game.payoff(cell, act.player);
}

bool is_better_for_all(const StrategicGame& game, std::size_t cell, std::size_t other) {
    bool one_gains = false;
    for (std::size_t player = 0; player < game.players.size(); ++player) {
        if (game.payoff(cell, player) < game.payoff(other, player)) return false;
        one_gains = one_gains || game.payoff(cell, player) != game.payoff(other, player);
    }
    return one_gains;
}

}  // namespace

void confirm_payoffs(const StrategicGame& game, const Lottery& lottery, const Payoffs& value) {
    require_chances(lottery, game.cells());
    Payoffs paid(game.players.size());
    for (const auto& [cell, probability] : lottery) {
        for (std::size_t player = 0; player < paid.size(); ++player)
            paid[player] += probability * game.payoff(cell, player);
    }
    if (paid != value) fail("the lottery does not pay what is stated");
}

void confirm_obedience(const StrategicGame& game, const Lottery& lottery, bool is_coarse) {
    require_chances(lottery, game.cells());
    for (std::size_t player = 0; player < game.players.size(); ++player) {
        const std::size_t count = game.strategies[player].size();
        for (std::uint32_t taken = 0; taken < count; ++taken) {
            std::vector<Rational> gains(count);  // By what the player knows of the advice.
            for (const auto& [cell, probability] : lottery) {
                gains[is_coarse ? 0 : cell / game.stride(player) % count] +=
                    probability * gain_in(game, cell, {player, std::nullopt, taken});
            }
            if (*std::ranges::max_element(gains) > 0) fail(game.players[player] + " gains by disobeying");
        }
    }
}

void confirm_greatest_total(const StrategicGame& game, const Rational& total,
                            const std::vector<std::pair<Disobedience, Rational>>& fines, bool is_coarse) {
    for (std::size_t cell = 0; cell < game.cells(); ++cell) {
        Rational worth;
        for (std::size_t player = 0; player < game.players.size(); ++player)
            worth += game.payoff(cell, player);
        for (const auto& [act, fine] : fines) {
            if (fine < 0 || (is_coarse && act.advised))
                fail("the proof of the greatest total has a stray fine");
            worth -= fine * gain_in(game, cell, act);
        }
        if (worth > total) fail("another equilibrium may have a greater total");
    }
}

bool confirm_efficiency(const StrategicGame& game, const std::vector<std::size_t>& beaten_by, Watch& watch) {
    std::vector<std::size_t> efficient;
    for (std::size_t cell = 0; cell < game.cells(); ++cell) {
        if (beaten_by.at(cell) == cell) {
            efficient.push_back(cell);
        } else if (!is_better_for_all(game, beaten_by[cell], cell)) {
            fail("a cell is not beaten as stated");
        }
    }
    if (efficient.size() * game.cells() > most_pairs_of_cells) return false;
    for (const std::size_t cell : efficient) {
        for (std::size_t other = 0; other < game.cells(); ++other) {
            if (is_better_for_all(game, other, cell)) fail("a cell that is called efficient is beaten");
        }
        watch.advance();
    }
    return true;
}

void confirm_tangent(const StrategicGame& game, const Payoffs& point, const Rational& rate) {
    if (rate <= 0) fail("a tangent to the frontier does not fall");
    for (std::size_t cell = 0; cell < game.cells(); ++cell) {
        if (rate * (game.payoff(cell, 0) - point[0]) + game.payoff(cell, 1) > point[1])
            fail("a cell passes the tangent");
    }
}

void confirm_bargain(const StrategicGame& game, const Payoffs& disagreement, const Payoffs& value,
                     const Rational& rate) {
    const Payoffs gains{value[0] - disagreement[0], value[1] - disagreement[1]};
    if (gains[0] < 0 || gains[1] < 0) fail("a player would rather disagree");
    if (gains[0] > 0 && gains[1] > 0) return confirm_tangent(game, value, gains[1] / gains[0]);
    if (gains[0] == gains[1]) return confirm_tangent(game, value, rate);
    const std::size_t stuck = gains[0] == 0 ? 0 : 1;
    for (std::size_t cell = 0; cell < game.cells(); ++cell) {
        if (std::pair(game.payoff(cell, stuck), game.payoff(cell, 1 - stuck)) >
            std::pair(value[stuck], value[1 - stuck]))
            fail("a better bargain can be had");
    }
}

void confirm_guarantee(const StrategicGame& game, std::size_t player, const Mix& mix, const Payoffs& weights,
                       const Rational& least) {
    require_chances(mix, game.strategies[player].size());
    for (std::size_t reply = 0; reply < game.strategies[1 - player].size(); ++reply) {
        Rational worth;
        for (const auto& [strategy, probability] : mix) {
            const std::size_t cell = strategy * game.stride(player) + reply * game.stride(1 - player);
            worth += probability * (weights[0] * game.payoff(cell, 0) + weights[1] * game.payoff(cell, 1));
        }
        if (worth < least) fail(game.players[player] + "'s mix does not make sure of what is stated");
    }
}

}  // namespace whowins::check

// How widely the payoffs of a hand or a round scatter.
#pragma once

#include <map>
#include <optional>

#include "families/casino/analysis.hpp"
#include "families/casino/strategy.hpp"

namespace whowins::blackjack {

/// Sums over some of the ways in which play can go, per unit staked.
template <class Amount>
struct Spread {
    void add(const Rational& payoff, const Amount& chance) {
        square += Amount(payoff * payoff) * chance;
        if (chances) (*chances)[payoff] += chance;
    }
    void add_part(const Amount& weight, const Spread& part) {
        square += weight * part.square;
        if (!part.chances) chances.reset();
        if (!chances) return;
        for (const auto& [payoff, chance] : *part.chances) (*chances)[payoff] += weight * chance;
    }

    Amount square{};  ///< Of the payoff, times its chance.
    /// Nothing where a finite shoe allows resplits, since three hands at once are too many to list.
    std::optional<std::map<Rational, Amount>> chances{std::in_place};
};

/// What a hand of one stake is paid if the dealer has a blackjack.
inline Rational against_blackjack(const Cards& hand, Move move, const BlackjackRules& rules) {
    if (hand.is_blackjack()) return 0;
    return move == Move::surrender && rules.surrender == BlackjackRules::Surrender::early ? Rational(-1, 2)
                                                                                          : -1;
}

/// For a legal move of a hand that was not split. It leaves out the blackjacks that a peek finds.
template <class Amount>
Spread<Amount> spread_of(Strategy<Amount>& strategy, HandIndex hand, Move move, Watch& watch);

/// The spread must cover all play, whose mean is `mean`.
template <class Amount>
Distribution distribution_of(const Spread<Amount>& spread, const Amount& mean) {
    Distribution found{number_of(spread.square + -(mean * mean))};
    if (!spread.chances) return found;
    found.outcomes.emplace();
    for (const auto& [payoff, chance] : *spread.chances) {
        if (surely_less(Amount(), chance))
            found.outcomes->insert(found.outcomes->begin(), {payoff, number_of(chance)});
    }
    return found;
}

}  // namespace whowins::blackjack

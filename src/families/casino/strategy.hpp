// Every amount here counts 0 where a dealer who peeks has a blackjack. Draws can then use the plain counts of
// the shoe, and the value after the peek is that amount over the chance of no blackjack.
#pragma once

#include <vector>

#include "families/casino/dealer.hpp"

namespace whowins::blackjack {

/// The chance of each payoff of one hand, which may be doubled.
template <class Amount>
struct Tally {
    Amount& at(int payoff) { return chances[payoff + 2]; }
    [[nodiscard]] const Amount& at(int payoff) const { return chances[payoff + 2]; }
    [[nodiscard]] Amount value() const { return at(1) + -at(-1) + ratio<Amount>(2) * (at(2) + -at(-2)); }

    std::array<Amount, 5> chances{};
};

/// The best play against one of the dealer's cards, for every hand that holds some given cards.
template <class Amount>
class Strategy {
public:
    /// `shoe` is as before the deal, less the dealer's card.
    Strategy(const BlackjackRules& rules, const Shoe& shoe, Rank upcard, const Cards& given, Watch& watch);

    /// For a legal move. A split needs the hands that hold one card of its pair.
    [[nodiscard]] Amount value(HandIndex hand, Move move);
    /// As `value`, but the bounds on a split may stay wide once they show that it is worse than not
    /// splitting.
    [[nodiscard]] Amount value_for_choosing(HandIndex hand, Move move);
    /// The best move after a hit; the first on a tie.
    [[nodiscard]] Move later_move(HandIndex hand) const {
        return entries_[hand].doubles ? Move::double_down : entries_[hand].plain_move;
    }
    /// The move of a hand that began with one card of a split pair.
    [[nodiscard]] Move move_after_split(HandIndex hand, Rank pair);
    [[nodiscard]] const Amount& later_value(HandIndex hand) const { return entries_[hand].best; }
    /// How stand, hit or double ends under this strategy, if the cards `gone` have left the shoe unseen.
    [[nodiscard]] Tally<Amount> follow(HandIndex hand, Move move, const Cards& gone);
    [[nodiscard]] const Odds<Amount>& odds(HandIndex hand) const { return odds_[entries_[hand].odds]; }
    [[nodiscard]] Amount blackjack_chance(const Shoe& unseen) const;

    const BlackjackRules& rules;
    const Shoe shoe;
    const Rank upcard;
    /// Whether an amount that was given rests on a choice that the bounds could not settle.
    bool is_unsure = false;

private:
    struct Entry {
        bool is_solved = false;
        bool doubles = false;           ///< After a hit, where the rules allow that.
        Move plain_move = Move::stand;  ///< Or hit.
        std::uint32_t odds = 0;
        Amount stand{};
        Amount hit{};
        Amount best{};  ///< With two cards, only of those two.
    };
    struct Start {
        HandIndex hand;
        Move move;
        Amount weight;
    };

    void solve_hand(HandIndex hand);
    [[nodiscard]] Amount bust_chance(const Cards& hand, const Shoe& unseen) const;
    [[nodiscard]] Amount draw(HandIndex hand, Amount Entry::*then) const;
    [[nodiscard]] Amount surrender(HandIndex hand) const;
    [[nodiscard]] Tally<Amount> showdown(const Cards& hand, const Odds<Amount>& odds,
                                         const Shoe& before) const;
    [[nodiscard]] Move choose(HandIndex hand, bool allows_doubling);
    [[nodiscard]] Amount split(Rank pair, const Amount* rival);
    [[nodiscard]] Tally<Amount> follow(const std::vector<Start>& starts, const Cards& gone,
                                       bool allows_doubling);
    void settle(const std::vector<HandIndex>& standing, const std::vector<Amount>& weights, const Cards& gone,
                Tally<Amount>& tally) const;

    Watch& watch_;
    Dealer dealer_;
    std::vector<Entry> entries_;
    std::vector<Odds<Amount>> odds_;
};

}  // namespace whowins::blackjack

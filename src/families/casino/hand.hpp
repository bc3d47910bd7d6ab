#pragma once

#include <optional>
#include <vector>

#include "base/watch.hpp"
#include "families/casino/stake.hpp"
#include "model/blackjack.hpp"

namespace whowins::blackjack {

/// With a peek, all of it is given that the dealer has no blackjack. Values are per unit staked.
struct MoveWorth {
    /// A card that may come next, and the value after it.
    struct Branch {
        Rank card;
        Number value;
    };

    Move move;
    std::optional<Number> value{};  ///< Nothing if the cards can run out.
    bool best = false;
    std::vector<casino::Payoff> outcomes{};  ///< Highest first; none for a split.
    std::vector<Branch> next_cards{};        ///< The first that another player takes, or else the hand's own.
};

struct HandAnalysis {
    [[nodiscard]] const MoveWorth& played() const { return moves[choice]; }

    std::vector<MoveWorth> moves;
    std::size_t choice = 0;
    /// Where surrender comes before the peek: what playing on is worth at that moment.
    std::optional<Number> before_peek{};
    /// If the hand stands: the chances that the dealer ends on 17 to 21, busts, or has a blackjack.
    std::vector<Number> dealer_endings{};
    std::vector<Move> later_moves{};  ///< For each of `all_hands()` that hitting can reach.
};

/// Throws if the hand cannot even stand.
HandAnalysis analyse_hand(const Deal& deal, const casino::Stake& stake, Precision precision, Watch& watch);

/// The chance that the next card that is not the dealer's has this rank, given what a peek has shown.
Rational chance_of_card(const Deal& deal, const Shoe& unseen, Rank rank);

}  // namespace whowins::blackjack

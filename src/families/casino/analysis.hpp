// The values and best moves of one hand of blackjack, and of a whole round.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/watch.hpp"
#include "families/casino/stake.hpp"
#include "model/blackjack.hpp"

namespace whowins::blackjack {

/// Per unit staked.
struct Distribution {
    Number variance;
    std::optional<std::vector<casino::Payoff>> outcomes{};  ///< Highest first, if they were all found.
};

/// What is wanted of an analysis.
struct Demand {
    const casino::Stake& stake;
    Precision precision = Precision::automatic;
    bool distribution = false;
};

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
    std::vector<Move> later_moves{};             ///< For each of `all_hands()` that hitting can reach.
    std::optional<Distribution> distribution{};  ///< Of the move played.
};

/// Throws if the hand cannot even stand.
HandAnalysis analyse_hand(const Deal& deal, const Demand& demand, Watch& watch);
/// Only the move that is played, from an infinite shoe; nothing if the peek always ends the hand.
std::optional<Move> best_move(const Deal& deal, Watch& watch);

/// The chance that the next card that is not the dealer's has this rank, given what a peek has shown.
Rational chance_of_card(const Deal& deal, const Shoe& unseen, Rank rank);

/// The rows of a strategy chart: hard 5 to 19, soft 13 to 20, and the pairs from 2,2 to A,A.
constexpr std::size_t chart_rows = 33;
std::string name_of_row(std::size_t row);

struct Advice {
    Move move;
    Move otherwise;  ///< Where doubling or surrender is not allowed.
};

/// A hand whose best move is not its total's.
struct Exception {
    Cards hand;
    Move move;
    Move usual;
};

/// The round, once the dealer's card is known.
struct Column {
    Rank upcard;
    Rational probability;
    Number value{};
    std::array<std::optional<Advice>, chart_rows> advice{};  ///< Nothing for hands that the shoe cannot deal.
    std::vector<Exception> exceptions{};                     ///< Among the hands that best play reaches.
};

struct Round {
    Number value;                 ///< Per unit staked.
    std::vector<Column> columns;  ///< From 2 to the ace, for the cards that the shoe has.
    std::optional<Distribution> distribution{};
};

/// Throws if the cards can run out on any line of play.
Round analyse_round(const BlackjackRules& rules, const Shoe& shoe, const Demand& demand, Watch& watch);
/// Every hand of two cards that the shoe can deal.
std::vector<Cards> first_hands(const Shoe& shoe);
/// The chances that the dealer ends on 17 to 21, busts, or has a blackjack. `unseen` lacks the face-up card.
std::vector<Rational> dealer_endings(const BlackjackRules& rules, const Shoe& unseen, Rank upcard,
                                     Watch& watch);

/// Whether some line of play after the move, good or bad, needs a card that the shoe no longer has.
bool can_run_out(const Deal& deal, Move move, Watch& watch);

}  // namespace whowins::blackjack

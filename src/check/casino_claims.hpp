// Each function throws an internal `Error` at the first claim that is wrong.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/watch.hpp"
#include "model/blackjack.hpp"
#include "whowins/answer.hpp"

namespace whowins::check {

/// Payoffs with their chances.
using Chances = std::vector<std::pair<Rational, Number>>;

/// Per unit staked.
struct BlackjackMoveClaim {
    blackjack::Move move;
    std::optional<Number> value{};  ///< Nothing if the cards can run out.
    bool best = false;
    Chances outcomes{};  ///< None for a split.
};

Verification confirm_hand(const blackjack::Deal& deal, const std::vector<BlackjackMoveClaim>& moves,
                          blackjack::Move played, Watch& watch);

/// For a move of the hand, or for "insure" and "decline".
void confirm_best_move(const blackjack::Deal& deal, bool is_insurance, const std::string& move, Watch& watch);
void confirm_moments(const Chances& chances, const Number& mean, const Number& variance);

/// A round against one card of the dealer, per unit staked.
struct ColumnClaim {
    struct Row {
        std::string name;  ///< "hard 12", "soft 18" or "8,8".
        blackjack::Move move;
        blackjack::Move otherwise;  ///< Without doubling or surrender.
    };

    blackjack::Rank upcard;
    Number value;
    std::vector<Row> chart{};
    std::vector<std::pair<blackjack::Cards, blackjack::Move>> exceptions{};
    std::vector<Rational> dealer_endings{};  ///< If given: 17 to 21, a bust, and a blackjack.
};

Verification confirm_round(const BlackjackRules& rules, const blackjack::Shoe& shoe, const Number& value,
                           const std::vector<ColumnClaim>& columns, Watch& watch);

Verification confirm_insurance(const blackjack::Shoe& unseen, const Number& stake, const Answer& answer);

struct RouletteClaim {
    std::vector<int> pockets;  ///< Those on which the bet wins; -1 is the double zero, and -2 the triple.
    Number stake;
};

Verification confirm_roulette(const Roulette& game, const std::vector<RouletteClaim>& bets,
                              const Answer& answer);

}  // namespace whowins::check

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/watch.hpp"
#include "families/casino/stake.hpp"
#include "model/blackjack.hpp"

namespace whowins::blackjack {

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
};

/// Throws if the cards can run out on any line of play.
Round analyse_round(const BlackjackRules& rules, const Shoe& shoe, const casino::Stake& stake,
                    Precision precision, Watch& watch);

}  // namespace whowins::blackjack

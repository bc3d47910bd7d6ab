// Cards, shoes and moves of blackjack.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "whowins/casino_games.hpp"

namespace whowins::blackjack {

using Rank = int;
constexpr Rank ace = 1;
constexpr Rank ten = 10;
constexpr std::array<Rank, 10> ranks{ace, 2, 3, 4, 5, 6, 7, 8, 9, ten};
/// A number of cards. It is this wide for an infinite shoe, whose counts are shares over a common
/// denominator.
using Count = std::int64_t;
constexpr int most_cards = 1'000'000;

std::string name_of(Rank rank);

/// Cards in no order.
struct Cards {
    void add(Rank rank, Count count = 1) {
        counts[rank] += count;
        size += count;
        pips += static_cast<int>(rank * count);
    }
    [[nodiscard]] Cards with(Rank rank, Count count = 1) const {
        Cards more = *this;
        more.add(rank, count);
        return more;
    }

    [[nodiscard]] bool is_soft() const { return counts[ace] > 0 && pips <= 11; }
    [[nodiscard]] int total() const { return is_soft() ? pips + 10 : pips; }
    [[nodiscard]] bool is_bust() const { return pips > 21; }
    [[nodiscard]] bool is_blackjack() const { return size == 2 && total() == 21; }
    [[nodiscard]] bool is_pair() const { return size == 2 && pips % 2 == 0 && counts[pips / 2] == 2; }
    /// "A,10,7"; a rank that comes more than four times is written "8x12".
    [[nodiscard]] std::string name() const;
    /// "hard 17", "soft 18", "blackjack" or "bust".
    [[nodiscard]] std::string total_in_words() const;

    std::array<Count, ten + 1> counts{};  ///< By rank.
    Count size = 0;
    int pips = 0;  ///< With each ace as 1. It means nothing in an infinite shoe.
};

/// The cards not yet seen. An infinite shoe keeps its proportions, whatever is drawn.
struct Shoe {
    static Shoe of_decks(std::uint32_t decks);

    /// What a draw takes from a count.
    [[nodiscard]] int step() const { return is_infinite ? 0 : 1; }
    [[nodiscard]] Shoe without(Rank rank, Count count = 1) const {
        return {cards.with(rank, -count * step()), is_infinite};
    }
    [[nodiscard]] Shoe without(const Cards& drawn) const {
        Shoe rest = *this;
        if (is_infinite) return rest;
        for (const Rank rank : ranks) rest.cards.counts[rank] -= drawn.counts[rank];
        rest.cards.size -= drawn.size;
        rest.cards.pips -= drawn.pips;
        return rest;
    }
    [[nodiscard]] bool holds(const Cards& drawn) const;

    Cards cards;
    bool is_infinite = false;
};

enum class Move : std::uint8_t { stand, hit, double_down, split, surrender };

std::string name_of(Move move);

/// The face-down card that gives the dealer a blackjack; 0, of which no shoe has any, if there is none.
inline Rank blackjack_card(Rank upcard) { return upcard == ace ? ten : upcard == ten ? ace : 0; }

inline bool dealer_draws(const Cards& dealer, const BlackjackRules& rules) {
    return dealer.total() < 17 || (rules.dealer_hits_soft_17 && dealer.total() == 17 && dealer.is_soft());
}

inline bool is_charlie(const Cards& hand, const BlackjackRules& rules) {
    return rules.charlie > 0 && hand.size >= rules.charlie && !hand.is_bust();
}
inline bool must_stand(const Cards& hand, const BlackjackRules& rules) {
    return hand.total() == 21 || is_charlie(hand, rules);
}

bool may_double(const Cards& hand, const BlackjackRules& rules);
/// The most hands that a pair of this rank can become.
int most_hands(Rank pair, const BlackjackRules& rules);
/// For a hand that was not split.
std::vector<Move> legal_moves(const Cards& hand, const BlackjackRules& rules);

/// A hand that is about to be played.
struct Deal {
    /// The shoe with the hand's cards back in it.
    [[nodiscard]] Shoe before_the_hand() const;

    BlackjackRules rules;
    Shoe shoe;  ///< The dealer's face-down card is among its cards.
    Cards hand;
    Rank upcard = ace;
    int others_draw = 0;
};

}  // namespace whowins::blackjack

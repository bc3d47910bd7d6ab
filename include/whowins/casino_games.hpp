#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "whowins/number.hpp"

namespace whowins {

struct BlackjackRules {
    /// The hard totals on which two cards may be doubled; `any` allows soft ones too.
    enum class Doubling { any, nine_to_eleven, ten_to_eleven, none };
    enum class Surrender { none, late, early };

    bool dealer_hits_soft_17 = false;
    Doubling doubling = Doubling::any;
    bool double_after_split = true;
    int split_hands = 4;  ///< The most hands that a pair can become, from 1 to 4.
    bool resplit_aces = false;
    bool hit_split_aces = false;
    Surrender surrender = Surrender::none;
    Rational blackjack_pays{3, 2};
    bool peek = true;  ///< The dealer looks for a blackjack before the player acts.
    std::vector<int>
        double_on{};  ///< Hard totals that may be doubled. If there are any, they replace `doubling`.
    bool double_after_hit = false;
    int charlie =
        0;  ///< So many cards without busting win, unless the dealer has a blackjack; 0 for no such rule.
};

/// Cards are written as in "A,7" or "10x4,5". With no hand and no insurance, the question is a whole round.
struct Blackjack {
    static constexpr std::uint32_t infinite = 0;

    std::optional<std::string> hand{};
    std::optional<std::string> dealer{};
    std::uint32_t decks = 6;  ///< The hand, the dealer's card and `seen` are taken out of them.
    std::optional<std::string> seen{};
    std::optional<std::string> shoe{};  ///< In place of decks: exactly the cards not yet seen.
    std::uint32_t others_draw = 0;      ///< Cards that other players take first, unseen.
    std::optional<Number> stake{};      ///< Money or a symbol; without it, values are per unit staked.
    bool insurance = false;             ///< Asks about that side bet.
    bool removal = false;               ///< Asks what removing a card of each rank does to the value.
    BlackjackRules rules{};
    bool distribution = false;                  ///< Asks for the variance, and the chance of each payoff.
    bool dealer_table = false;                  ///< Asks how the dealer ends from each card.
    bool index = false;                         ///< Asks at which true counts the best move changes.
    std::optional<std::string> tags{};          ///< "hi-lo", the default, or ten numbers for A, 2, ..., 10.
    std::optional<Rational> true_count{};       ///< Every further card is drawn as from a shoe at this count.
    std::vector<std::uint32_t> swept_decks{};   ///< If there are any, the question is asked for each,
    std::vector<Rational> swept_true_counts{};  ///< and for each of these.
};

struct Roulette {
    enum class Wheel { american, european, french, triple_zero };
    /// Whether a zero holds even-money stakes for another spin, and if so what a further zero does to them.
    enum class Prison { none, lose, stay };

    std::string bet;  ///< "black" or "split:17,20"; or several for one spin, as in "red=10 column:3=5".
    Wheel wheel = Wheel::american;
    std::optional<Number> stake{};
    Number bonus{};  ///< Paid on top when the bet wins.
    Prison en_prison = Prison::none;
};

}  // namespace whowins

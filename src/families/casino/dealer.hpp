// What every calculation of blackjack starts from: the amounts, the hands, and how the dealer ends.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "base/watch.hpp"
#include "model/blackjack.hpp"
#include "numbers/interval.hpp"

namespace whowins::blackjack {

// The same code runs in fractions and in intervals. These are the words that both share.

/// Both must be below 2^53.
template <class Amount>
Amount ratio(std::int64_t numerator, std::int64_t denominator = 1) {
    if constexpr (std::is_same_v<Amount, Rational>) {
        return {numerator, denominator};
    } else {
        const double quotient = static_cast<double>(numerator) / static_cast<double>(denominator);
        return denominator == 1 ? Interval(quotient, quotient)
                                : Interval(round_down(quotient), round_up(quotient));
    }
}

/// What part of the cards so many are.
template <class Amount>
Amount share(Count count, const Cards& cards) {
    return ratio<Amount>(count, std::max<Count>(cards.size, 1));
}

inline bool looks_less(const Rational& left, const Rational& right) { return left < right; }
inline bool looks_less(Interval left, Interval right) { return left.middle() < right.middle(); }

/// Whether the order of two amounts is unknown. An exact tie is known.
inline bool too_close(const Rational& /*left*/, const Rational& /*right*/) { return false; }
inline bool too_close(Interval left, Interval right) { return may_equal(left, right); }

inline Number number_of(const Rational& amount) { return amount; }
inline Number number_of(Interval amount) { return amount.number(); }

using HandIndex = std::uint16_t;

struct Hand {
    static constexpr HandIndex bust = 0;  ///< Also the index of the empty hand, to which no card leads.

    Cards cards;
    std::array<HandIndex, ten + 1> next{};  ///< After a card of each rank.
};

/// Every hand that is not bust, those of fewer cards first.
const std::vector<Hand>& all_hands();

/// The hand that the cards make, with those of another. It must not be bust.
HandIndex index_of(const Cards& cards, HandIndex index = 0);

/// The chances that the dealer ends on 17 to 21 without a blackjack, or busts. A shoe that runs out does
/// neither.
template <class Amount>
using Odds = std::array<Amount, 6>;
constexpr std::size_t dealer_busts = 5;

class Dealer {
public:
    /// The most cards that a dealer can draw, the face-down one included.
    static constexpr std::size_t most_draws = 12;

    /// One more card after some others. Cards are taken lowest first, so they form a prefix tree.
    struct Draw {
        std::uint16_t before;  ///< The prefix that it follows, counted from 1; or 0 for none.
        std::uint8_t depth;    ///< Cards drawn before this one.
        std::uint8_t rank;
        std::uint8_t copies;  ///< Those of them that have its rank.
    };
    /// The highest of the cards on which the dealer ends.
    struct Finish : Draw {
        std::uint8_t ending;           ///< An index of `Odds`.
        bool is_last_of_kind = false;  ///< Those of a kind have one ending, rank and number of copies.
        double orders = 0;             ///< The ways to end on exactly these cards.
    };

    /// Exact odds count the busts too. Bounds on them follow from the other endings, in half the time.
    Dealer(Rank upcard, const BlackjackRules& rules, bool is_exact);

    /// The odds from each shoe. All are finite, or all infinite.
    template <class Amount>
    [[nodiscard]] std::vector<Odds<Amount>> odds(std::span<const Shoe> shoes, Watch& watch) const {
        std::vector<Odds<Amount>> found(shoes.size());
        if (shoes.empty()) return found;
        const std::size_t distinct = shoes[0].is_infinite ? 1 : shoes.size();
        find_odds(shoes.first(distinct), found.data(), watch);
        std::fill(found.begin() + distinct, found.end(), found[0]);
        return found;
    }

private:
    void find_odds(std::span<const Shoe> shoes, Odds<Rational>* found, Watch& watch) const;
    void find_odds(std::span<const Shoe> shoes, Odds<Interval>* found, Watch& watch) const;

    Rank upcard_;
    std::vector<Draw> prefixes_;    // Each after the one that it follows.
    std::vector<Finish> finishes_;  // By kind.
};

}  // namespace whowins::blackjack

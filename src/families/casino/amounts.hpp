// Blackjack is solved by the same code in fractions and in intervals. These are the words that both share.
#pragma once

#include <cstdint>

#include "numbers/interval.hpp"

namespace whowins::blackjack {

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

inline bool looks_less(const Rational& left, const Rational& right) { return left < right; }
inline bool looks_less(Interval left, Interval right) { return left.middle() < right.middle(); }

/// Whether the order of two amounts is unknown. An exact tie is known.
inline bool too_close(const Rational& /*left*/, const Rational& /*right*/) { return false; }
inline bool too_close(Interval left, Interval right) { return may_equal(left, right); }

inline Number number_of(const Rational& amount) { return amount; }
inline Number number_of(Interval amount) { return amount.number(); }

}  // namespace whowins::blackjack

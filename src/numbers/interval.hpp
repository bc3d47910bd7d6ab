#pragma once

#include <algorithm>
#include <cmath>

#include "whowins/number.hpp"

namespace whowins {

/// No answer is off by more, or above 1 by more than this share of itself.
constexpr double promised_error = 1e-9;

/// A rounded operation is off by at most half a unit in the last place; these step at least one unit
/// outward. The constant covers underflow while staying clear of slow subnormal numbers.
inline double round_down(double value) { return value - (std::abs(value) * 0x1p-52 + 1e-290); }
inline double round_up(double value) { return value + (std::abs(value) * 0x1p-52 + 1e-290); }

/// Two doubles with the true value between them. Every operation rounds outward.
struct Interval {
    double low = 0;
    double high = 0;

    Interval() = default;
    Interval(double low, double high) : low(low), high(high) {}
    explicit Interval(const Rational& exact) : low(exact.to_double()), high(low) {
        if (exact.is_whole() && std::abs(low) < 0x1p53) return;
        low = round_down(low - std::abs(low) * 0x1p-51);
        high = round_up(high + std::abs(high) * 0x1p-51);
    }

    [[nodiscard]] double middle() const { return low + (high - low) / 2; }
    [[nodiscard]] bool is_finite() const { return std::isfinite(high - low); }
    [[nodiscard]] Number number() const { return Number::between(low, high); }

    /// Whether the bounds are as tight as every answer promises, with room left for printing.
    [[nodiscard]] bool is_tight() const {
        return is_finite() &&
               high - low <= promised_error * std::max(1.0, std::min(std::abs(low), std::abs(high)));
    }

    Interval operator-() const { return {-high, -low}; }
    Interval& operator+=(Interval other) {
        return *this = {round_down(low + other.low), round_up(high + other.high)};
    }
    friend Interval operator+(Interval left, Interval right) { return left += right; }
    friend Interval operator*(Interval left, Interval right) {
        const double lows = left.low * right.low;
        const double highs = left.high * right.high;
        const double rising = left.low * right.high;
        const double falling = left.high * right.low;
        return {round_down(std::min(std::min(lows, highs), std::min(rising, falling))),
                round_up(std::max(std::max(lows, highs), std::max(rising, falling)))};
    }
};

inline Interval hull(Interval left, Interval right) {
    return {std::min(left.low, right.low), std::max(left.high, right.high)};
}
inline Interval larger(Interval left, Interval right) {
    return {std::max(left.low, right.low), std::max(left.high, right.high)};
}

inline const Rational& larger(const Rational& left, const Rational& right) { return std::max(left, right); }

// For code that runs on fractions as well as on intervals.
inline bool surely_less(const Rational& left, const Rational& right) { return left < right; }
inline bool surely_less(Interval left, Interval right) { return left.high < right.low; }
template <class Value>
bool may_equal(const Value& left, const Value& right) {
    return !surely_less(left, right) && !surely_less(right, left);
}

/// An exact number as a decimal with a bound; left exact if it is beyond the range of a double.
inline Number as_bounded(const Number& number) {
    if (!number.is_exact() || !number.terms().empty()) return number;
    const Interval bounds(number.constant());
    return bounds.is_finite() ? bounds.number() : number;
}

}  // namespace whowins

#pragma once

#include <concepts>
#include <string>
#include <utility>
#include <vector>

#include "whowins/rational.hpp"

namespace whowins {

/// A payoff or probability: exact, within a proved bound, or linear in named positive amounts.
class Number {
public:
    /// Each symbol with its coefficient, which is never 0, sorted by name.
    using Terms = std::vector<std::pair<std::string, Rational>>;

    Number() = default;
    Number(Rational exact) : constant_(std::move(exact)) {}
    template <std::integral Whole>
    Number(Whole whole) : constant_(whole) {}

    /// A number known only to lie between `low` and `high`.
    [[nodiscard]] static Number between(double low, double high);
    [[nodiscard]] static Number symbol(std::string name);

    [[nodiscard]] bool is_exact() const { return radius_ == 0; }
    [[nodiscard]] const Terms& terms() const { return terms_; }
    /// The exact value, the middle of the bounds, or the part without symbols.
    [[nodiscard]] const Rational& constant() const { return constant_; }
    [[nodiscard]] Rational low() const;
    [[nodiscard]] Rational high() const;
    [[nodiscard]] double to_double() const { return constant_.to_double(); }

    /// How far `text()` and `to_double()` can be from the true value; 0 when exact.
    [[nodiscard]] double error_bound() const;
    /// For programs: "2", "-1/7", "0.5305927253" or "-1/19*x + 9/19*y".
    [[nodiscard]] std::string text() const;

    Number& operator+=(const Number& other);
    Number& operator*=(const Rational& factor);
    friend Number operator+(Number left, const Number& right) { return std::move(left += right); }
    friend Number operator*(const Rational& factor, Number number) { return std::move(number *= factor); }
    friend Number operator-(Number number) { return std::move(number *= -1); }
    friend Number operator-(Number left, const Number& right) { return std::move(left += -right); }
    friend bool operator==(const Number&, const Number&) = default;

private:
    Rational constant_;
    Terms terms_;
    double radius_ = 0;
};

}  // namespace whowins

// Numbers as people read them. `Number::text` is the form for programs.
#pragma once

#include <string>
#include <vector>

#include "whowins/number.hpp"

namespace whowins {

/// All the digits, or for a long number "12345678...90123456 (391 digits)".
std::string show_whole(const mpz_class& whole);
/// A decimal of `digits` significant digits, at any magnitude.
std::string show_decimal(const Rational& number, int digits = 6);

/// For a sentence: "2", "3/4 = 0.75", "1/3 ≈ 0.333333", "0.5305927253", "(9y - x)/19".
std::string show(const Number& number);
/// For a table or a picture: a short fraction as it is, a long one as "≈0.599114".
std::string show_brief(const Number& number);
/// "(1, 2, 3)", or a single payoff bare.
std::string show_brief(const std::vector<Number>& payoffs);
/// As `show_brief`, in brackets if it could be misread after "×".
std::string show_factor(const Number& number);
/// An error bound, rounded up to two digits.
std::string show_bound(double bound);

}  // namespace whowins

#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "whowins/rational.hpp"

namespace whowins {

/// A few characters such as 9^99999999 must not fill memory.
constexpr std::size_t most_digits = 100'000;

Rational power_of_ten(long exponent);

/// Reads "-3", "2/7", ".5", "1e-2" or "10^18" exactly; nothing if the text is not such a number.
/// A number of more than `most_digits` digits throws an `Error` without a place.
std::optional<Rational> parse_rational(std::string_view text);

}  // namespace whowins

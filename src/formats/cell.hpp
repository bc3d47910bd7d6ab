// Amounts as people write them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/source.hpp"
#include "whowins/rational.hpp"

namespace whowins::formats {

constexpr auto nowhere = std::string_view::npos;

/// `parse_rational`, with a place for its error.
std::optional<Rational> parse_number(const Source& source, Span span, std::string_view text);

/// Without currency signs, Markdown's emphasis and spaces around the sign, and with the keyboard's minus.
std::string plain_amount(std::string_view text);
bool has_currency(std::string_view text);
/// Whether a plain amount has its digits in threes, separated by `mark`: "1,000" or "-12,345.5".
bool has_thousands(std::string_view amount, char mark);
/// A plain amount, which may be a percentage or have its thousands separated by spaces.
std::optional<Rational> parse_amount(const Source& source, Span span, std::string amount);
/// Whether a cell is made of what numbers and pairs are made of, and so is no name.
bool looks_numeric(std::string_view text);

}  // namespace whowins::formats

// Amounts as people write them.
#pragma once

#include <initializer_list>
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
/// Digits alone.
bool is_natural(std::string_view text);
/// A number in a form that is not read, such as "½", "∞" or "3*".
bool is_unreadable_number(std::string_view text);
/// "#DIV/0!", "#N/A", "#####" and the like.
bool is_spreadsheet_error(std::string_view text);
/// "(500)" or "$(3,000)", as accounts write a loss.
bool may_be_loss(std::string_view text);

/// Where the first number starts that is not part of a word such as "int64" or "s_1".
std::size_t find_number(std::string_view text);
/// Whether it has three letters in a row that are not a LaTeX command.
bool has_word(std::string_view text);
bool is_one_of(std::string_view text, std::initializer_list<std::string_view> some);

}  // namespace whowins::formats

#pragma once

#include <cstddef>
#include <string_view>

#include "base/text.hpp"
#include "whowins/rational.hpp"

namespace whowins {

constexpr std::size_t most_sweep_rows = 10'000;

/// Whether `1..5` is spelled out, or left to a reader that may take it for a list.
enum class WholeRanges : bool { kept, spelled_out };

/// The values of "10,20,50..52" or "0.4..0.5:0.01", in that order. Any other text is one value, as it stands.
/// `name` leads an error.
Strings read_sweep_values(std::string_view text, std::string_view name, WholeRanges whole_ranges);
/// With every digit, or as a fraction if they do not end.
std::string spell_in_decimals(const Rational& value);
[[noreturn]] void refuse_long_sweep();

}  // namespace whowins

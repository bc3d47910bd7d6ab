// Amounts that are linear in symbols, and the probabilities of tree files. Each `text` is a view into the
// source.
#pragma once

#include <string_view>
#include <vector>

#include "base/source.hpp"
#include "base/text.hpp"
#include "whowins/number.hpp"

namespace whowins::formats {

/// A letter or underscore, and then digits too. Letters of any alphabet count.
bool is_symbol(std::string_view text);

/// "3, 1", "($3, -x/2)": one amount per player, each linear in the symbols. One amount for two is zero-sum.
std::vector<Number> read_payoffs(const Source& source, std::string_view text, const Strings& players,
                                 const Strings& symbols);

/// The whole source as one amount, in which every word is a symbol.
Number read_amount(const Source& source);

/// Fails unless the probabilities of the chance node at `span` add to 1.
void require_certainty(const Source& source, Span span, const Rational& total);

}  // namespace whowins::formats

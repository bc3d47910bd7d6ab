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

/// "3, 1", "($3, -x/2)": one amount per player, each linear in the symbols. One amount for two is zero-sum,
/// and sets `is_single`.
std::vector<Number> read_payoffs(const Source& source, std::string_view text, const Strings& players,
                                 const Strings& symbols, bool* is_single = nullptr);

/// The whole source as one amount, in which every word is a symbol.
Number read_amount(const Source& source);

/// Holds the probabilities of each chance node in a file to a sum of 1.
class Certainty {
public:
    Certainty(const Source& source, bool rescales, Strings& warnings)
        : source_(source), rescales_(rescales), warnings_(warnings) {}

    /// Fails unless `total`, their sum, is 1, or is nearly 1 and they may be divided by it.
    void require(Span node, std::vector<Rational>& probabilities, const Rational& total);

private:
    const Source& source_;
    bool rescales_;
    Strings& warnings_;
    bool has_warned_ = false;
};

}  // namespace whowins::formats

#pragma once

#include <string_view>
#include <vector>

#include "base/source.hpp"

namespace whowins::rules {

constexpr int most_nesting = 256;

struct Token {
    enum class Kind : std::uint8_t { name, number, string, symbol, newline, indent, dedent, end };
    Kind kind;
    Span span;
};

/// Splits rules into tokens, with indentation as `indent` and `dedent`. The last token is `end`.
std::vector<Token> tokenize(const Source& source);

[[noreturn]] void fail_too_deep(const Source& source, Span span);

}  // namespace whowins::rules

#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/source.hpp"
#include "base/text.hpp"
#include "whowins/rational.hpp"

namespace whowins::formats {

/// Reads the words, numbers, braces and quoted strings of Gambit's files. Commas count as spaces.
class GambitTokens {
public:
    explicit GambitTokens(const Source& source) : source_(source), text_(source.text()) { advance(); }

    [[nodiscard]] std::string_view peek() const { return token_; }
    [[nodiscard]] Span span() const { return source_.span(token_); }
    [[nodiscard]] bool at_end() const { return token_.empty(); }
    [[nodiscard]] bool at_string() const { return token_.starts_with('"'); }

    bool accept(std::string_view word) {
        if (token_ != word) return false;
        advance();
        return true;
    }
    void expect(std::string_view word);
    std::string string();
    Rational number();
    /// A whole number from `least` to `most`.
    std::size_t count(std::string_view what, std::size_t least, std::size_t most);
    /// { "a" "b" }
    Strings strings();
    /// `NFG 1 R "title" { "players" }`, with this first word and version. Nameless and repeated players
    /// are numbered.
    Strings heading(std::string_view kind, std::string_view version, std::string& title);

    [[noreturn]] void fail_expected(std::string_view wanted, std::string hint = {}) const;

private:
    void advance();

    const Source& source_;
    std::string_view text_;
    std::string_view token_;
    std::size_t at_ = 0;
};

std::string gambit_string(std::string_view text);
/// Labels as Gambit takes them: with single spaces between words and none around, and no two alike.
Strings gambit_labels(Strings labels);
/// Such labels in braces.
std::string gambit_strings(const Strings& labels);
/// Numbers the repeats among labels, as in "bet (2)". Empty ones stay empty.
void tell_apart(Strings& labels);
/// Adds a warning if a file written for Gambit has a label that is not ASCII.
void warn_of_labels(const std::string& written, Strings& warnings);

}  // namespace whowins::formats

// Every number in a table's text is used, or the user is told that it was not. The readers say what they
// took each piece of the text for, and `judge` alone decides whether that can pass in silence.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/source.hpp"
#include "base/text.hpp"

namespace whowins::formats {

enum class Role : std::uint8_t {
    payoff,   ///< A row of the table, with its name.
    name,     ///< Names of columns.
    syntax,   ///< Brackets, commands, a line that gives the size.
    comment,  ///< Marked as such by the user.
    title,    ///< Words above the table. The answer repeats those that hold a number.
    aside,    ///< Anything else that was skipped, such as a footnote.
};

class Account {
public:
    explicit Account(const Source& source) : source_(source) {}

    void enter(Span span, Role role) { pieces_.push_back({span, role}); }
    /// Records that the text at `span` has another reading. `doubt` names it, and what would settle it.
    void doubt(Span span, std::string doubt) { doubts_.emplace_back(span, std::move(doubt)); }

    /// The warnings for a table with so many columns of payoffs. Throws if a number is unaccounted for, or
    /// if skipped text looks like part of the game.
    [[nodiscard]] Strings judge(std::size_t columns) &&;

private:
    struct Piece {
        Span span;
        Role role;
    };

    void judge_skipped(const Piece& piece, std::size_t columns);

    const Source& source_;
    std::vector<Piece> pieces_;
    std::vector<std::pair<Span, std::string>> doubts_;
};

}  // namespace whowins::formats

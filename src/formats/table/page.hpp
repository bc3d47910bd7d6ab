#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/source.hpp"
#include "base/watch.hpp"
#include "formats/table/account.hpp"
#include "whowins/rational.hpp"

namespace whowins::formats {

/// A cell as it was written. Like every view in this folder, its text lies in a `Page`.
struct Field {
    std::string_view text;
    bool quoted = false;
};
using Fields = std::vector<Field>;

struct Line {
    std::string_view text;
    Fields cells;
};

/// A table's text while it is being read. Markup is overwritten in a copy of the same length, so that every
/// cell keeps its place in the source.
class Page {
public:
    Page(const Source& source, Watch& watch);
    Page(const Page&) = delete;

    [[nodiscard]] std::string_view text() const { return text_; }
    /// The text with the inside of each quoted cell masked, so that nothing there is taken for markup.
    [[nodiscard]] std::string_view shape() const { return shape_; }
    [[nodiscard]] std::string_view shape(std::string_view part) const {
        return shape().substr(offset(part), part.size());
    }
    [[nodiscard]] std::size_t offset(std::string_view part) const { return part.data() - text_.data(); }
    /// What the user wrote between two parts, with the rules and comments that are blanked here.
    [[nodiscard]] std::string_view written_between(std::string_view first, std::string_view second) const;

    void put(std::size_t at, char letter) { text_[at] = shape_[at] = letter; }
    /// Overwrites with spaces, and enters the part in the account.
    void blank(std::string_view part, Role role);

    /// The lines that hold anything.
    [[nodiscard]] std::vector<std::string_view> lines() const;
    /// A space as the separator stands for any run of spaces and tabs, or with `least_gap`, of that many.
    [[nodiscard]] Fields cut(std::string_view line, char separator, std::size_t least_gap = 1) const;
    /// The value of a cell that is a plain number, for judging whether it may be a name.
    [[nodiscard]] std::optional<Rational> number(const Field& cell) const;

    [[nodiscard]] Span span(std::string_view part) const;
    void enter(std::string_view part, Role role) { account.enter(span(part), role); }
    void doubt(std::string_view part, std::string text) { account.doubt(span(part), std::move(text)); }
    [[noreturn]] void refuse(std::string_view part, std::string message, std::string hint) const {
        source.fail(span(part), std::move(message), std::move(hint));
    }

    const Source& source;
    Watch& watch;
    Account account;

private:
    std::string text_;
    std::string shape_;
};

/// How many characters mark a line as a comment: "#", "%" or "//". It may yet turn out to be a row.
std::size_t comment_mark(std::string_view line);
/// Just after the bracket that closes the one at `open`, of whatever kind; `nowhere` if none does.
std::size_t after_brackets(std::string_view text, std::size_t open);

}  // namespace whowins::formats

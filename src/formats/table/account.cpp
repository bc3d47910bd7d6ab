#include "formats/table/account.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/cell.hpp"

namespace whowins::formats {
namespace {

// More would bury the answer, and each costs a pass over the text to find its line.
constexpr std::size_t most_warnings = 8;

// The most numbers or pairs that stand side by side, whatever separates them. A sentence in quotes has none.
std::size_t longest_run_of_numbers(std::string_view text) {
    if (text.starts_with('"') && text.find('"', 1) > text.find_last_of("0123456789")) return 0;
    constexpr std::size_t longest_pair = 100;
    std::size_t longest = 0;
    for (std::size_t at = 0, run = 0; at < text.size();) {
        const std::size_t close = text[at] == '(' ? text.substr(at, longest_pair).find(')') : nowhere;
        const std::size_t end =
            std::min(text.find_first_of(" \t,;|&\"", at + (close == nowhere ? 0 : close)), text.size());
        const std::string_view word = text.substr(at, end - at);
        if (!word.empty()) run = looks_numeric(word) && word.back() != ']' ? run + 1 : 0;
        longest = std::max(longest, run);
        at = end + 1;
    }
    return longest;
}

// As in "A = 2 *", or the "1.0e+03 *" that MATLAB prints above a matrix.
bool is_factor(std::string_view text) {
    if (text.ends_with("= -") || text.ends_with("=-")) return true;
    const bool multiplies = (text.ends_with('*') && text[0] != '*') || text.ends_with("×");
    return multiplies && find_number(text) != nowhere && !has_word(text);
}

// MATLAB's "Columns 1 through 7", and the "# ... with 10 more rows" of R.
bool tells_of_more(std::string_view text) {
    return (text.starts_with("Columns ") && find_number(text) == 8) ||
           (find_number(text) != nowhere &&
            (text.find(" more row") != nowhere || text.find(" more variable") != nowhere) &&
            (text.starts_with("# ℹ") || text.starts_with("# i ") || text.find("with ") < find_number(text)));
}

bool opens_a_list(std::string_view text) {
    return text.ends_with(',') && text.find(')', text.rfind('(')) == nowhere &&
           text.find_first_of("0123456789", text.rfind('(')) != nowhere;
}

}  // namespace

void Account::judge_skipped(const Piece& piece, std::size_t columns) {
    const std::string_view text = trim(source_.text(piece.span));
    const Span span = source_.span(text);
    if (tells_of_more(text))
        source_.fail(span, "this line says that the table was printed in parts",
                     "print it whole, or write it to a .csv file");
    if (piece.role == Role::comment) return;
    if (is_factor(text))
        source_.fail(span, "a factor stands before this matrix", "multiply it into the cells");
    if (longest_run_of_numbers(text) >= std::max<std::size_t>(columns, 2) || opens_a_list(text)) {
        source_.fail(span, "this line looks like a row of payoffs, but does not fit the table",
                     "write it as the other rows are written; if it is no row, start it with '# '");
    }
    if (piece.role == Role::aside && find_number(text) != nowhere) {
        doubt(span,
              fmt::format("'{}' is not part of the table, so its numbers are not used; to say that it is "
                          "a comment, start it with '# '",
                          shorten(text)));
    }
}

Strings Account::judge(std::size_t columns) && {
    const auto size = static_cast<std::uint32_t>(source_.text().size());
    enter({size, size}, Role::syntax);
    std::stable_sort(pieces_.begin(), pieces_.end(), [](const Piece& left, const Piece& right) {
        return left.span.begin < right.span.begin;
    });
    std::uint32_t covered = 0;
    for (const Piece& piece : pieces_) {
        const std::string_view between = source_.text({covered, std::max(covered, piece.span.begin)});
        if (const std::size_t at = between.find_first_of("0123456789"); at != nowhere) {
            source_.fail(source_.span(between.substr(at, 1)), "this number has no place in the table",
                         "remove it, or keep only the table in the file");
        }
        if (piece.role >= Role::comment) judge_skipped(piece, columns);
        covered = std::max(covered, piece.span.end);
    }
    std::stable_sort(doubts_.begin(), doubts_.end(), [](const auto& left, const auto& right) {
        return left.first.begin < right.first.begin;
    });
    Strings warnings;
    for (const auto& [span, text] : doubts_) {
        const std::size_t left = doubts_.size() - warnings.size();
        const bool is_last = warnings.size() + 1 == most_warnings && left > 1;
        warnings.push_back(source_.warning(
            span, is_last ? fmt::format("{} from here on are not shown", counted(left, "warning")) : text));
        if (is_last) break;
    }
    return warnings;
}

}  // namespace whowins::formats

// RFC 4180 comes first: a quoted cell, or a line with as many cells as the rows have, is not markup. So the
// separator is chosen and every line is cut before anything is dropped as a comment.
#include <fmt/format.h>

#include <algorithm>

#include "formats/cell.hpp"
#include "formats/table/table.hpp"

namespace whowins::formats {
namespace {

using Views = std::vector<std::string_view>;

// A line of a frame. Single dashes may instead be missing payoffs, except under a Markdown table's first
// line.
bool is_rule(std::string_view line, bool follows_first_bars) {
    bool draws = false;
    for (std::size_t at = 0; at < line.size();) {
        const char32_t character = next_character(line, at);
        const bool is_frame = character >= U'─' && character <= U'╿';
        if (!is_frame && std::u32string_view(U"-=+:|_ ").find(character) == nowhere) return false;
        draws = draws || is_frame;
    }
    for (const std::string_view stroke : {"--", "==", "__", "-+", ":-", "-:", "-|"})
        draws = draws || line.find(stroke) != nowhere;
    return draws || (follows_first_bars && line.find('-') != nowhere);
}

void blank_decoration(Page& page) {
    std::size_t lines_with_bars = 0;
    for (const std::string_view line : page.lines()) {
        const std::string_view words = trim(line);
        if (words.starts_with("sep=") || words.starts_with("```") || is_rule(words, lines_with_bars == 1))
            page.blank(line, Role::syntax);
        lines_with_bars = words.find('|') != nowhere ? lines_with_bars + 1 : 0;
    }
}

// Only the last lines with digits vote, and no sentence among them, so that a title's "&" decides nothing.
Views voters_among(const Views& lines, bool are_marked = false) {
    constexpr std::size_t most_voters = 16;
    Views voters;
    for (auto line = lines.rbegin(); line != lines.rend() && voters.size() < most_voters; ++line) {
        const std::string_view words = trim(*line);
        if ((comment_mark(words) > 0) != are_marked || std::none_of(words.begin(), words.end(), is_digit))
            continue;
        const bool is_sentence =
            words.find_first_of("\t|&;,") == nowhere && has_word(words) &&
            (has_word(words.substr(words.rfind(' ') + 1)) || words.find(": ") != nowhere);
        if (!is_sentence) voters.push_back(words);
    }
    return voters;
}

template <class Test>
bool half_agree(const Views& voters, const Test& holds) {
    return !voters.empty() && 2 * std::count_if(voters.begin(), voters.end(), holds) >= std::ssize(voters);
}

// Marks that only seem to separate cells: the semicolon that ends "3, -1;", and the bar in "Up | 3 -1".
void blank_false_separators(Page& page, const Views& lines) {
    const Views voters = voters_among(lines);
    const auto ends_in_semicolon = [&](std::string_view line) {
        return page.shape(line).find(';') == line.size() - 1;
    };
    const auto has_bar_after_name = [&](std::string_view line) {
        const Fields sides = page.cut(line, '|');
        if (sides.size() != 2 || (is_amount(sides[0]) && !page.number(sides[0]))) return false;
        const Fields cells = page.cut(sides[1].text, ' ');
        return cells.size() > 1 && std::all_of(cells.begin(), cells.end(), is_amount);
    };
    const bool semicolons = half_agree(voters, ends_in_semicolon);
    const bool bars = half_agree(voters, has_bar_after_name);
    for (const std::string_view line : semicolons || bars ? lines : Views()) {
        const std::string_view words = trim(line);
        if (semicolons && ends_in_semicolon(words)) page.put(page.offset(words) + words.size() - 1, ' ');
        if (const std::size_t at = page.shape(line).find('|'); bars && at != nowhere)
            page.put(page.offset(line) + at, ' ');
    }
}

char vote(const Page& page, const Views& voters) {
    const auto has_bare_pairs = [&](std::string_view line) {
        const Fields cells = page.cut(line, ' ');
        return std::count_if(cells.begin(), cells.end(), [](const Field& cell) {
                   const auto commas = std::ranges::count(cell.text, ',');
                   return !cell.quoted && looks_numeric(cell.text) &&
                          (commas == 1 || (commas == 2 && is_triple(cell)));
               }) >= 2;
    };
    for (const char candidate : {'\t', '|', '&', ';', ','}) {
        const auto separates_amounts = [&](std::string_view line) {
            if (line.find(candidate) == nowhere) return false;
            const Fields cells = page.cut(line, candidate);
            return cells.size() > 1 && std::any_of(cells.begin(), cells.end(), is_amount);
        };
        if (candidate == ',' && half_agree(voters, has_bare_pairs)) break;
        if (half_agree(voters, separates_amounts)) return candidate;
    }
    return ' ';
}

// Lines that start like comments decide only if the others may all be headers, as when every row is "#1" or
// so.
char choose_separator(const Page& page, const Views& lines) {
    const Views voters = voters_among(lines);
    const char chosen = vote(page, voters);
    if (chosen != ' ' || voters.size() > 1) return chosen;
    const Views marked = voters_among(lines, true);
    const char other = vote(page, marked);
    const bool fits = voters.empty() || (other != ' ' && page.cut(voters[0], other).size() ==
                                                             page.cut(marked[0], other).size());
    return fits ? other : chosen;
}

// Decides, for a line that starts as a comment does, whether it belongs to the table.
class CommentJudge {
public:
    CommentJudge(Page& page, const Line& model, char separator)
        : page_(page), model_(model), separator_(separator) {}

    bool keeps(Line& line, const Line* previous, const Line* next) {
        const Fields& cells = line.cells;
        const bool is_as_wide = cells.size() == model_.cells.size() && cells.size() > 1;
        const auto amounts =
            static_cast<std::size_t>(std::count_if(cells.begin() + 1, cells.end(), is_amount));
        const std::string_view first = cells[0].text;
        if (first.empty()) return is_as_wide && std::all_of(cells.begin() + 1, cells.end(), is_filled);
        if (is_spreadsheet_error(first)) {
            const bool is_only_marks = first.find_first_not_of('#') == nowhere;
            return !is_only_marks || (amounts > 0 && amounts + 1 == cells.size()) ||
                   (separator_ != ' ' && is_as_wide);
        }
        if (is_prose(line, model_)) return false;
        // The header of a printed frame is indented, and ends where the rows do.
        if (separator_ == ' ' && previous == nullptr && line.text.starts_with(' ') &&
            display_width(line.text) == display_width(model_.text))
            return true;
        if (separator_ == ' ' && first.size() == comment_mark(first)) {
            if (first != "//" && ends_like_a_named_row(line)) doubt_comment(line);
            return false;
        }
        if (amounts == 0) return is_as_wide && separator_ != ' ' && keep_as_header(line, previous, next);
        if (is_as_wide && has_names()) return keep_as_row(line);
        if (amounts + 1 == cells.size() && (is_as_wide || has_names())) doubt_comment(line);
        return false;
    }

private:
    [[nodiscard]] bool has_names() const { return !is_amount(model_.cells[0]); }

    // As "% off  3  -1" does, where spaces separate the cells.
    [[nodiscard]] bool ends_like_a_named_row(const Line& line) const {
        const std::size_t payoffs = amounts_at_end(line);
        if (payoffs < 2 || payoffs + 1 >= line.cells.size() ||
            line.cells[line.cells.size() - payoffs - 1].text.ends_with(':'))
            return false;
        return payoffs == amounts_at_end(model_) ? has_names() : payoffs + 1 == amounts_at_end(model_);
    }

    void doubt_comment(const Line& line) {
        page_.doubt(line.text,
                    "this line is skipped as a comment, but is shaped like a row; delete it, or if it is a "
                    "row, put its name in quotes");
    }

    // "#1 seed" and "% off" are names, while "# Up" may be a row that was commented out.
    bool keep_as_row(const Line& line) {
        const std::string_view name = line.cells[0].text;
        if (name[0] != '%' && name.size() > 1 && !is_digit(name[1])) {
            page_.doubt(name, fmt::format("this line is read as a row named '{}', but may be a comment; put "
                                          "the name in quotes, or delete the line",
                                          shorten(name)));
        }
        return true;
    }

    // NumPy writes the columns' names as a comment, and a spreadsheet may have "#" in its corner.
    bool keep_as_header(Line& line, const Line* previous, const Line* next) const {
        if ((previous != nullptr && previous->cells.size() > 1) || next == nullptr ||
            !is_filled(next->cells[0]) || !is_amount(next->cells.back()) ||
            !std::all_of(line.cells.begin(), line.cells.end(), is_filled))
            return false;
        if (line.cells[0].text.starts_with("# ")) line.cells[0].text.remove_prefix(2);
        return true;
    }

    Page& page_;
    Line model_;
    char separator_;
};

bool is_marked(const Line& line) { return comment_mark(trim(line.text)) > 0; }

std::vector<Line> without_comments(Page& page, std::vector<Line> lines, char separator) {
    const Line* model = model_row(lines);
    if (model == nullptr) model = &lines.back();
    CommentJudge judge(page, *model, separator);
    std::vector<Line> kept;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        const Line* previous = kept.empty() ? nullptr : &kept.back();
        const Line* next = at + 1 < lines.size() ? &lines[at + 1] : nullptr;
        if (!is_marked(lines[at]) || judge.keeps(lines[at], previous, next)) {
            kept.push_back(std::move(lines[at]));
        } else {
            page.enter(lines[at].text, Role::comment);
        }
    }
    return kept;
}

// Numbers in groups, as in "3 3   0 5", may be pairs, thousands, or two matrices side by side.
void doubt_groups(Page& page, const Block& block) {
    std::size_t group = 0;
    bool has_minus = false;
    for (const Line& row : block.rows) {
        if (row.cells.size() < 4) return;
        std::size_t groups = 0;
        for (const Field& wide : page.cut(row.text, ' ', 2)) {
            const Fields parts = page.cut(wide.text, ' ');
            if (!is_amount(parts[0])) continue;
            if (group == 0) group = parts.size();
            if (parts.size() != group || group < 2) return;
            has_minus = has_minus || parts.back().text.starts_with('-');
            ++groups;
        }
        if (groups < 2) return;
    }
    // Columns that are aligned on the right leave the same gaps where a minus takes up a space.
    if (has_minus) return;
    page.doubt(block.rows[0].text,
               "each number is read as a cell, but the wider gaps suggest groups; write a pair as (3, 1) and "
               "thousands without a space, or separate the cells with commas");
}

}  // namespace

std::vector<Line> cut_lines(Page& page, char& separator) {
    blank_decoration(page);
    blank_false_separators(page, page.lines());
    const Views texts = page.lines();
    separator = choose_separator(page, texts);
    std::vector<Line> lines;
    for (const std::string_view text : texts) {
        lines.push_back({text, page.cut(text, separator)});
        if (lines.size() % 64 == 0) page.watch.advance(64);
    }
    if (!lines.empty()) lines = without_comments(page, std::move(lines), separator);
    return lines;
}

Blocks read_delimited(Page& page) {
    char separator = ' ';
    std::vector<Line> lines = cut_lines(page, separator);
    Blocks blocks = find_blocks(page, std::move(lines), separator);
    if (separator == ' ') doubt_groups(page, blocks[0]);
    return blocks;
}

}  // namespace whowins::formats

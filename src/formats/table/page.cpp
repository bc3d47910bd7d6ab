#include "formats/table/page.hpp"

#include <algorithm>

#include "formats/cell.hpp"

namespace whowins::formats {
namespace {

// Whether the text starts with exactly three digits.
bool starts_with_group(std::string_view text) {
    return std::min(text.find_first_not_of("0123456789"), text.size()) == 3;
}

// Unusual spaces become plain ones, and the uprights of a drawn frame become bars. A space that does not
// break stays inside a number such as "1 200", unless the text has nothing else to separate its cells.
void simplify_characters(std::string& text) {
    const bool has_plain_separator = text.find_first_of(" \t,;") != nowhere;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t begin = at;
        const char32_t character = next_character(text, at);
        if (character < 0x80) continue;
        const CharacterClass kind = class_of(character);
        const bool is_bar = std::u32string_view(U"│┃║┆┊").find(character) != nowhere;
        const bool groups_digits = has_plain_separator && begin > 0 && is_digit(text[begin - 1]) &&
                                   starts_with_group(std::string_view(text).substr(at, 4));
        const bool is_space = character == U'\u200B' || character == U'\uFEFF' ||
                              (kind == CharacterClass::space && !groups_digits);
        if (is_bar || is_space) text.replace(begin, at - begin, at - begin, ' ');
        if (is_bar) text[begin] = '|';
    }
}

// The quote that closes a cell opened at `open`, or `nowhere`. The separator is not known yet, so any may
// stand on either side. Only a spreadsheet's separators do for a cell that runs over lines, and not even
// they if that would swallow the end of a row.
std::size_t end_of_quoted_cell(std::string_view text, std::size_t open) {
    const auto is_among = [&](std::size_t at, std::string_view some) {
        return at >= text.size() || some.find(text[at]) != nowhere;
    };
    if (!is_among(open - 1, "\n\t,;|& ([{=")) return nowhere;
    std::size_t close = text.find('"', open + 1);
    while (close != nowhere && text.substr(close, 2) == "\"\"") close = text.find('"', close + 2);
    if (close == nowhere || !is_among(close + 1, "\n\t,;|& )]}:")) return nowhere;
    const std::size_t wrap = text.substr(0, close).find('\n', open);
    if (wrap == nowhere) return close;
    const std::string_view first_line = text.substr(open, wrap - open);
    const std::size_t last_cell = first_line.find_last_of("\t,;");
    const bool ends_a_row = last_cell != nowhere && first_line.substr(last_cell, 2) != ", " &&
                            looks_numeric(first_line.substr(last_cell + 1));
    return is_among(open - 1, "\n\t,;") && is_among(close + 1, "\n\t,;") && !ends_a_row ? close : nowhere;
}

// Whether the comma at `at` is a thousands mark in a sum of money, in a cell that began at `begin`.
bool continues_money(std::string_view line, std::size_t begin, std::size_t at) {
    if (!starts_with_group(line.substr(at + 1, 4))) return false;
    constexpr std::size_t longest_sum = 40;
    begin = std::max(begin, at - std::min(at, longest_sum));
    begin += line.substr(begin, at - begin).rfind(' ') + 1;
    const std::string_view amount = line.substr(begin, at + 4 - begin);
    return has_currency(amount) && has_thousands(plain_amount(amount), ',');
}

bool is_space_or_tab(char letter) { return letter == ' ' || letter == '\t'; }

// Spaces beside a comma do not separate cells, so that "3, 3  0, 5" is two pairs. Nor do those in the
// "Unnamed: 0" of pandas.
bool separates(std::string_view line, std::size_t from, std::size_t to, std::size_t least_gap) {
    return (to - from >= least_gap || line[from] == '\t') && line[from - 1] != ',' && line[to] != ',' &&
           !line.substr(0, from).ends_with("Unnamed:");
}

}  // namespace

std::size_t comment_mark(std::string_view line) {
    return line.starts_with("//") ? 2 : line.starts_with('#') || line.starts_with('%') ? 1 : 0;
}

std::size_t after_brackets(std::string_view text, std::size_t open) {
    for (std::size_t depth = 0; open < text.size(); ++open) {
        const char letter = text[open];
        if (letter == '(' || letter == '[' || letter == '{') ++depth;
        if ((letter == ')' || letter == ']' || letter == '}') && --depth == 0) return open + 1;
    }
    return nowhere;
}

Page::Page(const Source& source, Watch& watch) : source(source), watch(watch), account(source) {
    watch.expect(2 * source.text().size());
    text_ = source.text();
    simplify_characters(text_);
    shape_ = text_;
    for (std::size_t open = text_.find('"'); open != nowhere; open = text_.find('"', open + 1)) {
        const std::size_t close = end_of_quoted_cell(text_, open);
        if (close == nowhere) continue;
        for (++open; open < close; ++open) {
            shape_[open] = '_';
            if (text_[open] == '\n') text_[open] = ' ';
        }
    }
}

Span Page::span(std::string_view part) const {
    const auto begin = static_cast<std::uint32_t>(offset(part));
    return {begin, begin + static_cast<std::uint32_t>(part.size())};
}

std::string_view Page::written_between(std::string_view first, std::string_view second) const {
    return source.text({span(first).end, span(second).begin});
}

void Page::blank(std::string_view part, Role role) {
    enter(part, role);
    for (std::size_t at = offset(part), end = at + part.size(); at < end; ++at) put(at, ' ');
}

std::vector<std::string_view> Page::lines() const {
    watch.expect(std::count(text_.begin(), text_.end(), '\n') * (sizeof(std::string_view) + sizeof(Line)));
    std::vector<std::string_view> all = split(text_, '\n');
    std::erase_if(all, [](std::string_view line) { return trim(line).empty(); });
    return all;
}

Fields Page::cut(std::string_view line, char separator, std::size_t least_gap) const {
    if (separator == ' ') line = trim(line);
    const std::string_view seen = shape(line);
    Fields cells;
    std::size_t begin = 0;
    const auto end_cell = [&](std::size_t end) {
        const std::string_view cell = trim(line.substr(begin, end - begin));
        const bool quoted = cell.size() > 1 && cell[0] == '"' && shape(cell).find('"', 1) == cell.size() - 1;
        cells.push_back({quoted ? trim(cell.substr(1, cell.size() - 2)) : cell, quoted});
        if (cells.size() % 65'536 == 0) watch.advance();
    };
    bool brackets_close = true;  // One search in vain is enough, which keeps the time linear.
    for (std::size_t at = 0; at < seen.size();) {
        const char letter = seen[at];
        std::size_t next = at + 1;
        if ((letter == '(' || letter == '[') && brackets_close) {
            const std::size_t end = after_brackets(seen, at);
            brackets_close = end != nowhere;
            if (brackets_close) next = end;
        } else if (separator == ' ' && is_space_or_tab(letter)) {
            while (is_space_or_tab(seen[next])) ++next;
            if (separates(seen, at, next, least_gap)) {
                end_cell(at);
                begin = next;
            }
        } else if (letter == separator && !(letter == ',' && continues_money(seen, begin, at))) {
            end_cell(at);
            begin = next;
        }
        at = next;
    }
    end_cell(seen.size());
    return cells;
}

std::optional<Rational> Page::number(const Field& cell) const {
    return looks_numeric(cell.text) ? parse_amount(source, span(cell.text), plain_amount(cell.text))
                                    : std::nullopt;
}

}  // namespace whowins::formats

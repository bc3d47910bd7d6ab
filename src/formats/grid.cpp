#include "formats/grid.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "formats/cell.hpp"

namespace whowins::formats {
namespace {

void blank_out_noise(std::string& text) {
    for (const std::string_view blank : {"\u00A0", "\u2007", "\u2009", "\u202F", "\u200B", "\uFEFF"}) {
        for (std::size_t at = text.find(blank); at != std::string::npos; at = text.find(blank, at))
            text.replace(at, blank.size(), blank.size(), ' ');
    }
    for (std::size_t at = text.find("│"); at != std::string::npos; at = text.find("│", at))
        text.replace(at, 3, " | ");
    for (const std::string_view line : split(text, '\n')) {
        const std::string_view words = trim(line);
        // A spreadsheet's "#N/A" is a missing payoff, not a comment.
        const bool is_fault = words.starts_with("#N/A") ||
                              (words.starts_with('#') && words.size() > 4 &&
                               words.substr(0, 8).find('!') != std::string_view::npos && words[1] != ' ');
        const bool is_comment = (words.starts_with('#') && !is_fault) || words.starts_with('%') ||
                                words.starts_with("sep=") || words.starts_with("```");
        const bool is_rule = words.find_first_not_of("-=+:|_ ─┼┌┐└┘├┤┬┴") == std::string_view::npos &&
                             words.find_first_of("-=─") != std::string_view::npos;
        if (is_comment || is_rule) std::fill_n(text.begin() + (line.data() - text.data()), line.size(), ' ');
    }
}

// A spreadsheet writes a cell of several lines in quotes, with its line breaks.
void join_wrapped_cells(std::string& text) {
    const auto is_edge = [&](std::size_t at) {
        return at >= text.size() || std::string_view("\n\t,;").find(text[at]) != nowhere;
    };
    for (std::size_t open = text.find('"'); open != nowhere;) {
        std::size_t close = open;
        if (open == 0 || is_edge(open - 1)) {
            close = text.find('"', open + 1);
            while (close != nowhere && text[close + 1] == '"') close = text.find('"', close + 2);
            if (close == nowhere) return;
            if (is_edge(close + 1)) std::replace(text.begin() + open, text.begin() + close, '\n', ' ');
        }
        open = text.find('"', close + 1);
    }
}

// Whether the comma at `at` is a thousands mark in a sum of money that began at `begin`.
bool continues_money(std::string_view line, std::size_t begin, std::size_t at) {
    if (at + 4 > line.size() || !is_digit(line[at + 3])) return false;
    begin += line.substr(begin, at - begin).rfind(' ') + 1;
    const std::string_view amount = line.substr(begin, at + 4 - begin);
    const bool digits_end = at + 4 == line.size() || (at + 4 < line.size() && !is_digit(line[at + 4]));
    return digits_end && has_currency(amount) && has_thousands(plain_amount(amount), ',');
}

// Spaces beside a comma do not separate cells, so that "3, 3  0, 5" is two pairs.
Grid::Row cut(std::string_view line, char separator) {
    Grid::Row row;
    if (separator == ' ') line = trim(line);
    std::size_t begin = 0;
    int depth = 0;
    bool in_quotes = false;
    char last = 0;
    for (std::size_t at = 0; at <= line.size(); ++at) {
        const char letter = at < line.size() ? line[at] : separator;
        if (letter == '"' && (in_quotes || last == 0 || last == '"')) in_quotes = !in_quotes;
        if (!in_quotes)
            depth = std::max(0, depth + (letter == '(' || letter == '[' ? 1 : 0) -
                                    (letter == ')' || letter == ']' ? 1 : 0));
        const bool is_blank = letter == ' ' || letter == '\t';
        const bool parts = separator == ' '
                               ? is_blank && last != 0 && last != ','
                               : letter == separator && !(letter == ',' && continues_money(line, begin, at));
        if (at < line.size() && (in_quotes || depth > 0 || !parts)) {
            if (!is_blank) last = letter;
            continue;
        }
        const std::string_view text = trim(line.substr(begin, at - begin));
        const bool quoted = text.size() > 1 && text[0] == '"' && text.back() == '"';
        row.push_back({quoted ? trim(text.substr(1, text.size() - 2)) : text, quoted});
        begin = at + 1;
        last = 0;
    }
    return row;
}

// Before the separator is known, a quote opens a cell after any of them. Nothing inside it separates cells.
std::string mask_quoted(std::string_view line) {
    std::string masked(line);
    for (std::size_t open = line.find('"'); open != nowhere;) {
        const bool opens = open == 0 || std::string_view("\t|&;, \"").find(line[open - 1]) != nowhere;
        const std::size_t close = opens ? line.find('"', open + 1) : open;
        if (close == nowhere) break;
        std::replace_if(
            masked.begin() + open, masked.begin() + close,
            [](char letter) { return std::string_view("\t|&;").find(letter) != nowhere; }, '_');
        open = line.find('"', close + 1);
    }
    return masked;
}

bool looks_like_pairs(std::string_view line) {
    const Grid::Row row = cut(line, ' ');
    const auto commas = [](const Grid::Cell& cell) {
        return cell.quoted ? 0 : std::count(cell.text.begin(), cell.text.end(), ',');
    };
    return std::count_if(row.begin(), row.end(), [&](const Grid::Cell& cell) {
               return commas(cell) == 1 && looks_numeric(cell.text);
           }) >= 2;
}

}  // namespace

Grid::Grid(const Source& source, Watch& watch) : text_(source.text()) {
    blank_out_noise(text_);
    const bool is_latex = unwrap_latex(source, text_);
    const bool is_code = !is_latex && unwrap_brackets(source, text_);
    if (!is_latex && !is_code) join_wrapped_cells(text_);
    std::vector<std::string_view> lines = split(text_, '\n');
    std::erase_if(lines, [](std::string_view line) { return trim(line).empty(); });
    if (is_latex) separator = '&';
    if (!is_latex && !is_code) choose_separator(lines);
    for (const std::string_view line : lines) {
        rows.push_back(cut(line, separator));
        if (rows.size() % 64 == 0) watch.advance(64);
    }
    if (!is_latex && !is_code) refuse_numbered_rows(source);
}

// "#1 seed,3,4" is a comment by its first sign, and a row by the rest.
void Grid::refuse_numbered_rows(const Source& source) const {
    if (rows.empty() || rows.back().size() < 2 || looks_numeric(rows.back()[0].text)) return;
    for (const std::string_view line : split(source.text(), '\n')) {
        const std::string_view words = trim(line);
        if (words.size() < 2 || words[0] != '#' || !is_digit(words[1])) continue;
        const Row row = cut(words, separator);
        if (row.size() == rows.back().size() && looks_numeric(row.back().text))
            source.fail(source.span(row[0].text), "this line may be a comment or a row",
                        "put a row's name in quotes, or a space after a comment's #");
    }
}

// Only the last lines with numbers vote, and half must agree, so that a title's "&" or comma decides nothing.
void Grid::choose_separator(const std::vector<std::string_view>& lines) {
    Strings voters;
    for (auto line = lines.rbegin(); line != lines.rend() && voters.size() < 16; ++line) {
        if (std::any_of(line->begin(), line->end(), is_digit)) voters.push_back(mask_quoted(trim(*line)));
    }
    const auto most = [&](const auto& holds) {
        return !voters.empty() &&
               2 * std::count_if(voters.begin(), voters.end(), holds) >= std::ssize(voters);
    };
    for (const char candidate : {'\t', '|', '&', ';', ','}) {
        if (candidate == ',' && most(looks_like_pairs)) return;
        const auto parts_numbers = [&](std::string_view line) {
            const Row row = cut(line, candidate);
            return row.size() > 1 && std::any_of(row.begin(), row.end(),
                                                 [](const Cell& cell) { return looks_numeric(cell.text); });
        };
        if (!most(parts_numbers)) continue;
        separator = candidate;
        return;
    }
}

}  // namespace whowins::formats

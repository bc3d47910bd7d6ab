// A table under a line such as "symbols v, c". Its payoffs are formulas, as in a tree. The symbols are
// overwritten with digits while the lines are cut, so that they vote for a separator as numbers do. A symbol
// may also name a strategy, so names are told from payoffs by the table's shape.
#include <fmt/format.h>

#include <algorithm>

#include "formats/cell.hpp"
#include "formats/table/table.hpp"
#include "formats/tree_amounts.hpp"

namespace whowins::formats {
namespace {

constexpr std::size_t most_table_symbols = 64;

// The runs of letters, with any digits that follow them.
std::vector<std::string_view> words_in(std::string_view text) {
    std::vector<std::string_view> words;
    bool is_inside = false;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t begin = at;
        const char32_t character = next_character(text, at);
        const bool continues = is_inside && is_digit(text[begin]);
        const bool is_alphabetic = character == '_' || class_of(character) == CharacterClass::letter;
        if (is_alphabetic && !is_inside) words.push_back(text.substr(begin, 0));
        is_inside = is_alphabetic || continues;
        if (is_inside) words.back() = {words.back().data(), words.back().size() + at - begin};
    }
    return words;
}

// What follows the word "symbols" at the start of a line, which a spreadsheet may have put in quotes.
std::optional<std::string_view> after_keyword(const Page& page, std::string_view line) {
    line = trim(line);
    if (line.starts_with('"')) line.remove_prefix(1);
    const std::string_view word = line.substr(0, line.find_first_of(" :\t,;"));
    if (!is_one_of(lower_case(word), {"symbols", "symbol"}) || word.size() == line.size())
        return std::nullopt;
    const std::string_view rest = line.substr(word.size());
    // It may also be the corner of a table of numbers, whose columns' names are not used again.
    const std::vector<std::string_view> names = words_in(rest);
    const std::string_view below = page.text().substr(page.offset(rest) + rest.size());
    for (const std::string_view later : split(below, '\n')) {
        const std::string_view text = trim(later);
        for (const std::string_view used : comment_mark(text) > 0 ? decltype(names)() : words_in(text)) {
            const bool may_name_the_row = used.data() <= text.data() + 1 && text[0] != '(';
            if (!may_name_the_row && std::ranges::count(names, used) > 0) return rest;
        }
    }
    return rest[0] == ' ' && (names.size() == 1 || rest.find(", ") != nowhere) ? std::optional(rest)
                                                                               : std::nullopt;
}

Strings list_symbols(const Page& page, std::string_view text) {
    constexpr std::string_view between = " :\t,;\"";
    Strings symbols;
    while (text.find_first_not_of(between) != nowhere) {
        text.remove_prefix(text.find_first_not_of(between));
        if (comment_mark(text) > 0) break;
        const std::string_view name = text.substr(0, text.find_first_of(between));
        text.remove_prefix(name.size());
        if (!is_symbol(name)) {
            page.refuse(
                name, fmt::format("'{}' cannot be a symbol", shorten(name)),
                "list single words, as in 'symbols v, c'; amounts such as v=2 go on the command line");
        }
        if (std::ranges::count(symbols, name) > 0)
            page.refuse(name, fmt::format("two symbols are called '{}'", shorten(name)), "rename one");
        if (symbols.size() == most_table_symbols) {
            page.source.fail(page.span(name),
                             "there are more than the limit of " + counted(most_table_symbols, "symbol"), "",
                             ErrorCode::limit);
        }
        symbols.emplace_back(name);
    }
    return symbols;
}

class FormulaReader {
public:
    FormulaReader(Page& page, Strings symbols) : page_(page), symbols_(std::move(symbols)) {}

    WrittenGame read(TableNames told) && {
        cut_rows();
        take_edges(told);
        const std::size_t columns = rows_[0].cells.size();
        WrittenGame written{
            {title_, {"Row", "Column"}, {row_names_, column_names_}, {}}, !has_pairs_, symbols_};
        written.game.strategies[0].resize(rows_.size());
        written.game.strategies[1].resize(columns);
        for (std::size_t column = 0; column < columns; ++column) {
            for (const Line& row : rows_) {
                for (Number& payoff : read_cell(row.cells[column], written.game.players)) {
                    written.game.payoffs.push_back(payoff.constant());
                    written.formulas.push_back(std::move(payoff));
                }
            }
            page_.watch.advance();
        }
        return written;
    }

private:
    [[nodiscard]] std::string_view written(const Field& cell) const {
        return page_.source.text(page_.span(cell.text));
    }
    [[nodiscard]] bool is_declared(std::string_view word) const {
        return std::ranges::count(symbols_, word) > 0;
    }

    [[nodiscard]] bool is_pair(const Field& cell) const {
        return cell.text.find_first_of(",;") != nowhere && !has_thousands(plain_amount(written(cell)), ',') &&
               (cell.text[0] == '(' || is_amount(cell));
    }
    [[nodiscard]] bool may_be_payoff(const Field& cell) const {
        return has_pairs_ ? is_pair(cell) : is_amount(cell);
    }

    void mask_symbols() {
        for (const std::string_view line : page_.lines()) {
            if (comment_mark(trim(line)) > 0) continue;
            std::vector<std::string_view> parts = words_in(line);
            std::erase_if(parts, [&](std::string_view word) { return !is_declared(word); });
            for (const std::string_view times : {"*", "×", "·"}) {
                for (std::size_t at = line.find(times); at != nowhere; at = line.find(times, at + 1))
                    parts.push_back(line.substr(at, times.size()));
            }
            for (const std::string_view part : parts) {
                for (std::size_t at = 0; at < part.size(); ++at) page_.put(page_.offset(part) + at, '1');
            }
        }
    }

    void cut_rows() {
        mask_symbols();
        char separator = ' ';
        rows_ = cut_lines(page_, separator);
        std::erase_if(rows_, [](const Line& line) { return std::ranges::none_of(line.cells, is_filled); });
        if (rows_.empty())
            page_.source.fail({}, "there are no payoffs in this file", "write the table below its symbols");
        // Between spaces, "v - c" is three cells; then wider gaps must set the cells apart.
        const bool has_loose_signs = std::ranges::any_of(rows_, [&](const Line& line) {
            return std::ranges::any_of(line.cells, [&](const Field& cell) {
                return is_one_of(plain_amount(written(cell)), {"+", "-", "*", "/"});
            });
        });
        for (Line& row : rows_) {
            if (separator == ' ' && has_loose_signs) row.cells = page_.cut(row.text, ' ', 2);
            while (!is_filled(row.cells.back())) row.cells.pop_back();
            if (separator == '|' && trim(row.text).starts_with('|')) row.cells.erase(row.cells.begin());
            has_pairs_ = has_pairs_ ||
                         std::ranges::any_of(row.cells, [&](const Field& cell) { return is_pair(cell); });
        }
        if (rows_.size() > 1 && rows_[0].cells.size() == 1 && rows_.back().cells.size() > 2 &&
            !may_be_payoff(rows_[0].cells[0])) {
            title_ = written(rows_[0].cells[0]);
            rows_.erase(rows_.begin());
        }
    }

    void take_edges(TableNames told) {
        const Fields top = rows_[0].cells;
        const std::size_t width = rows_.back().cells.size();
        const bool has_corner = !is_filled(top[0]) || top.size() + 1 == width;
        const bool is_worded =
            std::ranges::none_of(top, [&](const Field& cell) { return may_be_payoff(cell); });
        const bool has_header =
            rows_.size() > 1 &&
            (told == TableNames::automatic ? !is_filled(top[0]) || is_worded
                                           : told == TableNames::columns || told == TableNames::both);
        if (has_header) rows_.erase(rows_.begin());
        const auto starts_with_payoff = [&](const Line& row) { return may_be_payoff(row.cells[0]); };
        const bool has_names =
            width > 1 && (told == TableNames::automatic
                              ? (has_header && has_corner) || std::ranges::none_of(rows_, starts_with_payoff)
                              : told == TableNames::rows || told == TableNames::both);
        for (Line& row : rows_) {
            if (row.cells.size() != width) {
                page_.refuse(trim(row.text),
                             fmt::format("this row has {}, but the last has {}",
                                         counted(row.cells.size(), "cell"), width),
                             "give every row as many cells, and put each pair in brackets: (v - c, 0)");
            }
            if (!has_names) continue;
            row_names_.emplace_back(written(row.cells[0]));
            row.cells.erase(row.cells.begin());
        }
        if (!has_header) return;
        const std::size_t columns = rows_[0].cells.size();
        if (top.size() < columns || top.size() > width) {
            page_.refuse(top[0].text, "this line does not name each of the " + counted(columns, "column"),
                         "name each column once, or if it is a remark, start it with '# '");
        }
        for (std::size_t at = top.size() - columns; at < top.size(); ++at)
            column_names_.emplace_back(written(top[at]));
    }

    [[nodiscard]] std::vector<Number> read_cell(const Field& cell, const Strings& players) const {
        if (!is_filled(cell)) page_.refuse(cell.text, "this cell is empty", "write 0 where nothing is paid");
        if (is_triple(cell))
            page_.refuse(cell.text, "this cell has three payoffs, but symbols are for two players",
                         "write numbers in their place, and remove the line of symbols");
        bool is_single = false;
        std::vector<Number> payoffs =
            read_payoffs(page_.source, written(cell), players, symbols_, &is_single);
        if (is_single == has_pairs_) {
            page_.refuse(cell.text,
                         is_single ? "this cell has one payoff, but others have a pair"
                                   : "this cell has a pair, but others have one payoff",
                         "give a pair in every cell, or one payoff in every cell for a zero-sum game");
        }
        return payoffs;
    }

    Page& page_;
    Strings symbols_;
    std::vector<Line> rows_;
    bool has_pairs_ = false;
    std::string title_;
    Strings row_names_;
    Strings column_names_;
};

}  // namespace

std::optional<WrittenGame> read_formulas(Page& page, Comma comma, TableNames names) {
    // Only comments and a title may come before the symbols.
    constexpr std::size_t most_lines_before = 3;
    std::string_view rest = page.text();
    for (std::size_t seen = 0; !rest.empty() && seen < most_lines_before;) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        if (trim(line).empty() || comment_mark(trim(line)) > 0) continue;
        ++seen;
        const std::optional<std::string_view> listed = after_keyword(page, line);
        if (!listed) continue;
        if (comma != Comma::automatic && comma != Comma::pair)
            page.refuse(trim(line), "--comma does not apply to a table with symbols",
                        "write decimals with a point");
        Strings symbols = list_symbols(page, *listed);
        page.blank(line, Role::syntax);
        return FormulaReader(page, std::move(symbols)).read(names);
    }
    return std::nullopt;
}

}  // namespace whowins::formats

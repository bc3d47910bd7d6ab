#include "formats/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/cell.hpp"

namespace whowins::formats {
namespace {

using Cell = Grid::Cell;
using Row = Grid::Row;

bool is_filled(const Cell& cell) { return !cell.text.empty(); }
// An amount that cannot be read must be refused as a payoff, not taken for a name.
bool is_number(const Cell& cell) {
    constexpr std::array<std::string_view, 11> unreadable{"½",  "⅓",  "⅔",    "¼",    "¾",   "∞",
                                                          "-∞", "−∞", "-inf", "-Inf", "+inf"};
    return looks_numeric(cell.text) ||
           std::find(unreadable.begin(), unreadable.end(), cell.text) != unreadable.end();
}
bool is_blank(const Row& row) { return std::none_of(row.begin(), row.end(), is_filled); }
bool has_number(const Row& row) { return std::any_of(row.begin(), row.end(), is_number); }
std::size_t first_filled(const Row& row) {
    return std::find_if(row.begin(), row.end(), is_filled) - row.begin();
}
std::size_t end_of_filled(const Row& row) {
    return row.rend() - std::find_if(row.rbegin(), row.rend(), is_filled);
}

// Empty, or as in "Me / You"; but "n/a" and "#DIV/0!" are missing payoffs.
bool is_corner(const Cell& cell) {
    const bool has_slash = cell.text.find_first_of("/\\") != std::string_view::npos;
    return cell.text.empty() ||
           (has_slash && !is_number(cell) && cell.text[0] != '#' && lower_case(cell.text) != "n/a");
}

std::string name_of(const Cell& cell) {
    std::string name = cell.quoted ? replace_all(cell.text, "\"\"", "\"") : std::string(cell.text);
    if (name.size() > 4 && name.starts_with("**") && name.ends_with("**"))
        name = name.substr(2, name.size() - 4);
    // The mark that keeps a spreadsheet from running a name as a formula.
    return name.size() > 1 && name[0] == '\'' &&
                   std::string_view("=+-@").find(name[1]) != std::string_view::npos
               ? name.substr(1)
               : name;
}

// Split on spaces, a title such as "Game 2 of 3" has numbers in it too.
bool is_title(const Row& row, const Row& last, char separator) {
    if (!has_number(row)) return true;
    for (const std::string_view word :
         {"game", "table", "matrix", "example", "exercise", "problem", "question"}) {
        if (separator == ' ' && is_number(last[0]) && lower_case(row[0].text) == word) return true;
    }
    const auto words = std::count_if(row.begin(), row.end(),
                                     [](const Cell& cell) { return is_filled(cell) && !is_number(cell); });
    const bool is_unlike = row.size() != last.size() || is_number(last[0]);
    return separator == ' ' && !is_number(row[0]) &&
           (is_number(last[0]) ? row.size() != last.size() || words > 1 : is_unlike && words > 1);
}

// Titles are taken off; the last line above the numbers is kept apart, as it may name the columns.
Row take_titles(const Source& source, Grid& grid, std::string& title) {
    std::vector<Row>& rows = grid.rows;
    while (!rows.empty() && is_blank(rows.back())) rows.pop_back();
    if (rows.empty()) source.fail({}, "the file is empty", "a matrix has a row of payoffs on each line");
    const auto body = std::find_if(rows.begin(), rows.end(), [&](const Row& row) {
        return !is_title(row, rows.back(), grid.separator);
    });
    if (body == rows.end()) {
        source.fail(grid.span(rows.back()[first_filled(rows.back())]), "there are no payoffs in this file",
                    "if it is no matrix, say what it is with --from");
    }
    Row above;
    for (auto row = rows.begin(); row != body; ++row) {
        if (is_blank(*row)) continue;
        if (title.empty() && !above.empty() && grid.separator != ' ')
            title = name_of(above[first_filled(above)]);
        above = std::move(*row);
    }
    rows.erase(rows.begin(), body);
    return above;
}

void trim_edges(std::vector<Row>& rows, Row& above) {
    std::size_t first = ~std::size_t{0};
    std::size_t end = 0;
    for (const Row& row : rows) {
        if (!is_blank(row)) first = std::min(first, first_filled(row));
        end = std::max(end, end_of_filled(row));
    }
    // A named column is no empty edge.
    if (end_of_filled(above) > end && std::count_if(above.begin(), above.end(), is_filled) > 1 &&
        above.size() == rows[0].size())
        end = end_of_filled(above);
    const auto trim_row = [&](Row& row) {
        row.resize(std::min(row.size(), std::max(end, end_of_filled(row))));
        row.erase(row.begin(), row.begin() + std::min(first, row.size() - 1));
    };
    std::for_each(rows.begin(), rows.end(), trim_row);
    if (!above.empty()) trim_row(above);
}

void require_rectangle(const Source& source, const Grid& grid) {
    const std::size_t width = grid.rows[0].size();
    for (const Row& row : grid.rows) {
        if (row.size() == width) continue;
        source.fail(grid.span(row[std::min(width, row.size() - 1)]),
                    fmt::format("expected {} in this row, found {}", counted(width, "cell"), row.size()),
                    grid.separator == ' '
                        ? "give every row as many cells as the first; put a name with spaces in quotes"
                        : "give every row as many cells as the first; write 0 where nothing is paid");
    }
}

// The two players' payoffs are often written as two matrices, one under the other.
void refuse_two_matrices(const Source& source, const Grid& grid) {
    const std::size_t count = grid.rows.size();
    if (count < 4 || count % 2 != 0) return;
    const auto lines_before = [&](std::size_t row) {
        return std::count(grid.rows[row - 1][0].text.data(), grid.rows[row][0].text.data(), '\n');
    };
    for (std::size_t row = 1; row < count; ++row) {
        if (row != count / 2 && lines_before(row) >= lines_before(count / 2)) return;
    }
    source.fail(grid.span(grid.rows[count / 2][0]), "a second matrix of the same size seems to start here",
                "give both players' payoffs in one cell, as (3, 1); if this is one matrix, close the gap");
}

}  // namespace

Names strip_to_payoffs(const Source& source, Grid& grid) {
    std::vector<Row>& rows = grid.rows;
    Names names;
    Row header = take_titles(source, grid, names.title);
    trim_edges(rows, header);

    const std::size_t width = rows.back().size();
    const bool is_short =
        rows[0].size() + 1 == width && std::all_of(rows[0].begin(), rows[0].end(), is_number);
    const bool has_header = header.size() > 1 && (header.size() == width || header.size() + 1 == width) &&
                            std::all_of(header.begin() + 1, header.end(), is_filled);
    if (rows.size() > 1 && !(has_header && is_corner(header[0])) &&
        ((is_corner(rows[0][0]) && rows[0].size() == width) || (is_short && !has_header))) {
        header = std::move(rows[0]);
        rows.erase(rows.begin());
    }
    require_rectangle(source, grid);
    refuse_two_matrices(source, grid);

    const bool fits = !header.empty() && std::all_of(header.begin() + 1, header.end(), is_filled);
    // Words above a table split on spaces may as well be a title, so they do not make its first column names.
    const bool short_marks =
        fits && header.size() + 1 == width &&
        (grid.separator != ' ' ? header.size() > 1 || is_short : is_short || header[0].quoted);
    const bool is_marked = short_marks || (fits && header.size() == width && is_corner(header[0]));
    const bool has_names =
        width > 1 && (is_marked || std::none_of(rows.begin(), rows.end(),
                                                [](const Row& row) { return is_number(row[0]); }));
    for (Row& row : rows) {
        names.rows.push_back(has_names ? name_of(row[0]) : "");
        if (has_names) row.erase(row.begin());
    }
    names.columns.resize(rows[0].size());
    if (fits && (header.size() == width || header.size() == names.columns.size())) {
        std::transform(header.end() - names.columns.size(), header.end(), names.columns.begin(), name_of);
    } else if (fits && header.size() > 2 && !is_filled(header[0])) {
        source.fail(
            grid.span(header[1]),
            fmt::format("this line names {}, but the rows have {}", counted(header.size() - 1, "column"),
                        counted(names.columns.size(), "payoff")),
            "name each column once, and write a pair in brackets: (3, 1)");
    } else if (names.title.empty() && !is_blank(header) && grid.separator != ' ') {
        names.title = name_of(header[first_filled(header)]);
    }
    for (const bool is_row : {true, false}) {
        const std::string last = lower_case((is_row ? names.rows : names.columns).back());
        if (last != "total" && last != "sum" && last != "grand total") continue;
        source.fail(grid.span(is_row ? rows.back()[0] : rows[0].back()),
                    fmt::format("the last {} is named '{}', so it may be no strategy",
                                is_row ? "row" : "column", last),
                    "remove it, or if it is a strategy, give it another name");
    }
    return names;
}

}  // namespace whowins::formats

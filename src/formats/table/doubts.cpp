#include "formats/table/doubts.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "formats/cell.hpp"
#include "formats/table/edges.hpp"

namespace whowins::formats {
namespace {

bool all_come_twice(const Fields& names) {
    const auto is_first = [&](const Field& name) { return name.text == names[0].text; };
    if (std::count_if(names.begin(), names.end(), is_first) != 2) return false;
    std::map<std::string_view, std::size_t> uses;
    for (const Field& name : names) ++uses[name.text];
    return std::all_of(uses.begin(), uses.end(), [](const auto& use) { return use.second == 2; });
}

}  // namespace

// A database gives a cell on each line: its row, its column, and the payoffs.
void doubt_list_of_cells(Page& page, const std::vector<Line>& rows, bool has_header) {
    if (rows.size() < 4 || rows[0].cells.size() < 3 || rows[0].cells.size() > 4) return;
    const Fields firsts = cells_down(rows, 0);
    const Fields seconds = cells_down(rows, 1);
    const auto is_index = [](const Field& cell) { return is_natural(cell.text); };
    const std::size_t down = count_distinct(firsts);
    if (down < 2 || down == rows.size() || down * count_distinct(seconds) != rows.size() ||
        !all_are(firsts, is_index) || !all_are(seconds, is_index))
        return;
    std::set<std::pair<std::string_view, std::string_view>> places;
    for (const Line& row : rows) places.emplace(row.cells[0].text, row.cells[1].text);
    if (places.size() == rows.size())
        page.doubt(firsts[0].text,
                   "the first two columns are read as payoffs, but may give each cell's row and column; "
                   "if they do, lay the cells out as a table, and if not, say --names " +
                       std::string(has_header ? "columns" : "none"));
}

// "Up: 3, -1" has no separator after its name. Names such as "Plan 1" differ only in their numbers.
void doubt_payoffs_in_names(Page& page, const Fields& row_names) {
    std::set<std::string_view> stems;
    for (const Field& name : row_names) {
        const std::size_t last = name.text.find_last_of(" :=");
        if (name.quoted || last == nowhere || !looks_numeric(name.text.substr(last + 1))) return;
        stems.insert(trim(name.text.substr(0, last + 1)));
    }
    if (stems.size() > 1 || stems.begin()->ends_with(':') || stems.begin()->ends_with('='))
        page.doubt(row_names[0].text, fmt::format("'{}' is read as a name, but may end in a payoff; "
                                                  "put a separator before that, or say --names rows",
                                                  shorten(row_names[0].text)));
}

void doubt_names(Page& page, const Fields& names, std::string_view noun, bool is_unmarked) {
    if (names.empty()) return;
    const auto blank = std::find_if_not(names.begin(), names.end(), is_filled);
    if (blank != names.end() && count_distinct(names) > 1)
        return page.doubt(blank->text, fmt::format("this {} is read as a strategy, but unlike the others it "
                                                   "has no name; name it, or delete it",
                                                   noun));
    if (names.size() > 2 && all_come_twice(names))
        return page.doubt(names[0].text,
                          fmt::format("each {} is read as a strategy, but every name comes twice, as if once "
                                      "for each player; write pairs such as (3, 1), or rename them",
                                      noun));
    const auto is_spoiled_number = [](const Field& cell) {
        const std::size_t end = cell.text.find_first_not_of("0123456789+-.");
        return is_name(cell) && !cell.quoted && end > 0 && end != nowhere && cell.text.size() <= end + 2 &&
               is_digit(cell.text[end - 1]) &&
               !is_one_of(cell.text.substr(end), {"st", "nd", "rd", "th", ":", "°", "º"});
    };
    if (is_unmarked && all_are(names, is_spoiled_number))
        page.doubt(names[0].text,
                   fmt::format("'{}' is read as a name, but may be a payoff; write it as a plain "
                               "number, or put the name in quotes",
                               shorten(names[0].text)));
}

}  // namespace whowins::formats

// Words at a table's edges are names. Numbers there may be names or payoffs, and only evidence can tell: what
// the corner holds, and whether they run as names do (1, 2, 3, or years). Strong evidence decides in silence,
// and weak evidence with a warning.
#pragma once

#include <algorithm>

#include "formats/table/table.hpp"

namespace whowins::formats {

/// Whether an edge holds names. The two in the middle come with a warning.
enum class Odds { no, unlikely, likely, yes };

/// How the numbers along an edge run.
struct Run {
    Run(const Page& page, const Fields& cells);

    /// Too orderly to be payoffs by chance, given that something else marks them as names.
    [[nodiscard]] bool is_orderly() const { return is_series || (rises && length > 2); }

    std::size_t length;
    bool rises = false;
    bool counts = false;  ///< 0, 1, 2 or 1, 2, 3.
    bool is_from_zero = false;
    bool is_years = false;
    bool is_series = false;  ///< Either of those, or even steps such as 10, 20.
};

/// Numbers along the top or the left of a table, with what lies around them.
struct Edge {
    Fields cells;
    Fields inner;         ///< The row or column next to them.
    const Field* corner;  ///< The word before them, if any.
    Fields neighbours;    ///< The next two names after that word, on the other edge.
    bool is_ruled_off;    ///< By a line, as Markdown's header is.
    std::size_t depth;    ///< How many rows or columns would be left without them.
};

Odds odds_of_names(const Page& page, const Edge& edge);

/// Empty, or what programs and textbooks put in a corner: "Unnamed: 0", "Me \ You".
bool is_plain_corner(const Field& cell);
/// As in the corner "Me / You", or the name "Buy/Hold".
bool has_slash(const Field& cell);
/// A word that heads a list of strategies, and is hardly ever one.
bool is_heading_word(std::string_view text);
bool is_evident_pair(const Field& cell);
std::size_t count_distinct(const Fields& cells);

inline bool is_name(const Field& cell) { return is_filled(cell) && !is_amount(cell); }

template <class Test>
bool all_are(const Fields& cells, const Test& test) {
    return std::all_of(cells.begin(), cells.end(), test);
}

/// A row that is too short gives its last cell.
inline Fields cells_down(const std::vector<Line>& rows, std::size_t at, std::size_t from_row = 0) {
    Fields cells;
    for (std::size_t row = from_row; row < rows.size(); ++row)
        cells.push_back(rows[row].cells[std::min(at, rows[row].cells.size() - 1)]);
    return cells;
}

inline Fields without_first(const Fields& cells) { return {cells.begin() + 1, cells.end()}; }

}  // namespace whowins::formats

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/source.hpp"
#include "base/watch.hpp"

namespace whowins::formats {

/// A text cut into rows of cells. Markup is blanked out in a copy of the same length, so that every cell
/// keeps its place in the source.
class Grid {
public:
    struct Cell {
        std::string_view text;
        bool quoted = false;
    };
    using Row = std::vector<Cell>;

    Grid(const Source& source, Watch& watch);
    Grid(const Grid&) = delete;

    [[nodiscard]] Span span(const Cell& cell) const {
        const auto begin = static_cast<std::uint32_t>(cell.text.data() - text_.data());
        return {begin, begin + static_cast<std::uint32_t>(cell.text.size())};
    }

    std::vector<Row> rows;  ///< Without blank lines, comments and rules.
    char separator = ' ';   ///< A space stands for any run of them.

private:
    void choose_separator(const std::vector<std::string_view>& lines);
    void refuse_numbered_rows(const Source& source) const;

    std::string text_;
};

/// Rewrites LaTeX as lines of cells separated by '&'. False if the text is not LaTeX.
bool unwrap_latex(const Source& source, std::string& text);
/// Rewrites a Python, NumPy or MATLAB matrix as lines of cells separated by spaces. False if the text is
/// none.
bool unwrap_brackets(const Source& source, std::string& text);

}  // namespace whowins::formats

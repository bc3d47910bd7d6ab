#include <algorithm>

#include "document/write/writers.hpp"

namespace whowins {

Strings rows_of(const Board& board) {
    const Table grid{.rows = board};
    const bool is_spaced =
        std::ranges::any_of(column_widths(grid), [](std::size_t width) { return width > 1; });
    Strings rows;
    for (const std::vector<Cell>& row : board) {
        Strings marks;
        for (const Cell& cell : row) marks.push_back(cell.text);
        rows.push_back(join(marks, is_spaced ? " " : ""));
    }
    return rows;
}

std::vector<std::size_t> column_widths(const Table& table) {
    std::vector<std::size_t> widths(table.columns());
    for (std::size_t column = 0; column < table.header.size(); ++column)
        widths[column] = display_width(table.header[column]);
    for (const std::vector<Cell>& row : table.rows) {
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], display_width(row[column].text));
    }
    return widths;
}

std::vector<std::size_t> squeezed_widths(const Table& table, std::size_t page) {
    constexpr std::size_t least_readable = 10;
    const std::vector<std::size_t> whole = column_widths(table);
    std::vector<std::size_t> least(whole.size(), least_readable);
    const auto admit = [&](std::size_t column, std::string_view text) {
        for (const std::string_view word : split(text, ' '))
            least[column] = std::max(least[column], display_width(word));
    };
    for (std::size_t column = 0; column < table.header.size(); ++column) admit(column, table.header[column]);
    for (const std::vector<Cell>& row : table.rows) {
        for (std::size_t column = 0; column < row.size(); ++column) admit(column, row[column].text);
    }
    std::vector<std::size_t> widths(whole.size());
    for (std::size_t cap = page; cap >= least_readable; --cap) {
        std::size_t used = 0;
        for (std::size_t column = 0; column < widths.size(); ++column) {
            widths[column] = std::min(whole[column], std::max(cap, least[column]));
            used += widths[column] + 2;
        }
        if (used <= page) break;
    }
    return widths;
}

std::vector<std::vector<std::size_t>> column_blocks(const std::vector<std::size_t>& widths,
                                                    std::size_t page) {
    if (widths.empty()) return {};
    std::vector<std::vector<std::size_t>> blocks(1, std::vector<std::size_t>{0});
    std::size_t used = widths[0] + 2;
    for (std::size_t column = 1; column < widths.size(); ++column) {
        if (used + widths[column] + 2 > page && blocks.back().size() > 1) {
            blocks.emplace_back(1, 0);
            used = widths[0] + 2;
        }
        blocks.back().push_back(column);
        used += widths[column] + 2;
    }
    return blocks;
}

}  // namespace whowins

#include <algorithm>

#include "document/draw/drawing.hpp"

namespace whowins {

Drawing draw(const Table& table) {
    constexpr double margin = 12;
    constexpr double row_height = 22;
    constexpr double gap = 2;
    std::vector<std::vector<Cell>> rows(1);
    for (const std::string& title : table.header) rows[0].emplace_back(title, Tone::strong);
    rows.insert(rows.end(), table.rows.begin(), table.rows.end());
    std::vector<double> widths(table.columns(), 44);
    for (const std::vector<Cell>& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], text_width(row[column].text) + margin);
    }
    Drawing drawing{.height = margin};
    for (const std::vector<Cell>& row : rows) {
        double left = margin;
        for (std::size_t column = 0; column < row.size(); left += widths[column++]) {
            const Cell& cell = row[column];
            const Point centre{left + widths[column] / 2, drawing.height + row_height / 2};
            const bool is_boxed = cell.tone != Tone::plain && cell.tone != Tone::strong;
            if (is_boxed)
                drawing.boxes.push_back({centre, widths[column] - gap, row_height - gap, gap, cell.tone});
            drawing.texts.push_back({centre, cell.text, 'c', is_boxed ? Tone::plain : cell.tone});
        }
        drawing.width = std::max(drawing.width, left + margin);
        drawing.height += row.empty() ? row_height / 2 : row_height;
    }
    drawing.height += margin;
    drawing.finish(table.caption);
    return drawing;
}

}  // namespace whowins

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "document/write/writers.hpp"

namespace whowins {
namespace {

// In the order of `Tone`.
constexpr std::array<std::string_view, 7> colours{"", "1", "32", "31", "36", "33", "2"};

// Control characters are spelled out before anything is measured.
struct SpellOut {
    void operator()(std::string& text) const { text = printable(text); }
    void operator()(Heading& heading) const { (*this)(heading.text); }
    void operator()(Paragraph& paragraph) const { (*this)(paragraph.text); }
    void operator()(Lines& block) const { std::for_each(block.lines.begin(), block.lines.end(), *this); }
    void operator()(Cell& cell) const { (*this)(cell.text); }
    void operator()(Table& table) const {
        (*this)(table.caption);
        std::for_each(table.header.begin(), table.header.end(), *this);
        for (std::vector<Cell>& row : table.rows) std::for_each(row.begin(), row.end(), *this);
    }
};

class TextWriter {
public:
    TextWriter(std::size_t width, bool colour) : width_(std::max<std::size_t>(width, 20)), colour_(colour) {}

    void operator()(const Heading& heading) {
        text += paint(heading.text, Tone::strong) + '\n';
        if (!colour_) text += std::string(std::min(display_width(heading.text), width_), '-') + '\n';
    }

    void operator()(const Paragraph& paragraph) {
        for (const std::string& line : wrap(paragraph.text, width_)) text += line + '\n';
    }

    void operator()(const Lines& block) {
        for (const std::string& line : block.lines) {
            if (is_narrow() && display_width(line) + 2 > width_) {
                const std::string indent(2 + std::min(line.find_first_not_of(' '), width_ / 2), ' ');
                text += fmt::format("{}{}\n", indent,
                                    join(wrap(line, width_ - indent.size() - 2), "\n  " + indent));
            } else {
                text += line.empty() ? "\n" : "  " + line + '\n';
            }
        }
    }

    void operator()(const Table& table) {
        if (!table.caption.empty()) (*this)(Paragraph{table.caption});
        std::vector<Cell> header;
        for (const std::string& title : table.header) header.emplace_back(title, Tone::strong);
        if (is_narrow() && !table.wraps) return write_folded(table, header);
        const std::vector<std::size_t> widths = column_widths(table);
        const auto blocks = column_blocks(widths, table.wraps ? width_ : SIZE_MAX);
        for (const std::vector<std::size_t>& shown : blocks) {
            if (&shown != blocks.data()) text += '\n';
            if (!header.empty()) write_row(table, header, shown, widths);
            for (const std::vector<Cell>& row : table.rows) write_row(table, row, shown, widths);
        }
    }

    std::string text;

private:
    // From 80 columns on, which is what a pipe gets, a row stays on one line so that it can be searched for.
    [[nodiscard]] bool is_narrow() const { return width_ < 80; }

    [[nodiscard]] std::string paint(const std::string& words, Tone tone) const {
        if (!colour_ || tone == Tone::plain || words.empty()) return words;
        return fmt::format("\x1B[{}m{}\x1B[0m", colours[static_cast<std::size_t>(tone)], words);
    }

    // Cells that still do not fit go under their own row, because the first cell alone may not identify it.
    void write_folded(const Table& table, const std::vector<Cell>& header) {
        const std::vector<std::size_t> widths = squeezed_widths(table, width_);
        const auto blocks = column_blocks(widths, width_);
        const auto fold = [&](std::vector<Cell> row) {
            if (row.empty()) {
                text += '\n';
                return;
            }
            for (const std::vector<std::size_t>& shown : blocks) {
                write_wrapped_row(table, row, shown, widths);
                row[0].text.clear();
            }
        };
        if (!header.empty()) fold(header);
        std::for_each(table.rows.begin(), table.rows.end(), fold);
    }

    void write_wrapped_row(const Table& table, const std::vector<Cell>& row,
                           const std::vector<std::size_t>& shown, const std::vector<std::size_t>& widths) {
        std::vector<std::vector<Cell>> lines;
        for (const std::size_t column : shown) {
            if (column >= row.size()) break;
            const std::string words = replace_all(row[column].text, "\n", " ");
            const Strings parts =
                display_width(words) > widths[column] ? wrap(words, widths[column]) : Strings{words};
            while (lines.size() < parts.size()) lines.emplace_back(row.size(), Cell(""));
            for (std::size_t line = 0; line < parts.size(); ++line)
                lines[line][column] = Cell(parts[line], row[column].tone);
        }
        for (const std::vector<Cell>& line : lines) write_row(table, line, shown, widths);
    }

    void write_row(const Table& table, const std::vector<Cell>& row, const std::vector<std::size_t>& shown,
                   const std::vector<std::size_t>& widths) {
        std::string line;
        for (const std::size_t column : shown) {
            if (column >= row.size()) break;
            const std::size_t spare = widths[column] - display_width(row[column].text);
            const std::size_t before = table.align(column) == 'r'   ? spare
                                       : table.align(column) == 'c' ? spare / 2
                                                                    : 0;
            line += std::string(2 + before, ' ') +
                    paint(replace_all(row[column].text, "\n", " "), row[column].tone) +
                    std::string(spare - before, ' ');
        }
        line.erase(line.find_last_not_of(' ') + 1);
        if (!line.empty() || row.empty()) text += line + '\n';
    }

    std::size_t width_;
    bool colour_;
};

}  // namespace

Strings wrap(std::string_view text, std::size_t width) {
    Strings lines(1);
    for (const std::string_view word : split(text, ' ')) {
        if (!lines.back().empty() && display_width(lines.back()) + 1 + display_width(word) > width)
            lines.emplace_back();
        lines.back().append(lines.back().empty() ? "" : " ").append(word);
    }
    return lines;
}

std::string write_text(const Document& document, std::size_t width, bool colour) {
    TextWriter writer(width, colour);
    for (std::size_t i = 0; i < document.blocks.size(); ++i) {
        if (i > 0 && !std::holds_alternative<Heading>(document.blocks[i - 1])) writer.text += '\n';
        Block block = document.blocks[i];
        std::visit(SpellOut(), block);
        std::visit(writer, block);
    }
    return std::move(writer.text);
}

}  // namespace whowins

// What output is, before any writer decides how it looks. All text here is plain text.
#pragma once

#include <cstddef>
#include <string>
#include <variant>
#include <vector>

#include "base/text.hpp"

namespace whowins {

struct Heading {
    std::string text;
};

struct Paragraph {
    std::string text;
};

/// Formulas or an outline: lines that are set off, and never refilled.
struct Lines {
    Strings lines;
};

/// How a cell stands out where there is colour. Its text must make sense without it.
enum class Tone : std::uint8_t { plain, strong, green, red, blue, yellow, grey };

struct Cell {
    Cell(std::string text = {}, Tone tone = Tone::plain) : text(std::move(text)), tone(tone) {}
    Cell(const char* text) : text(text) {}

    std::string text;
    Tone tone = Tone::plain;
};

struct Table {
    Strings header{};                       ///< May be empty.
    std::vector<std::vector<Cell>> rows{};  ///< An empty one is a gap.
    std::string
        alignment{};     ///< 'l', 'r' or 'c' for each column; the last serves for the rest, and none is 'l'.
    bool wraps = false;  ///< If too wide, its columns go on in further blocks, each led by the first.
    std::string caption{};

    [[nodiscard]] std::size_t columns() const;
    [[nodiscard]] char align(std::size_t column) const {
        return alignment.empty() ? 'l' : alignment[std::min(column, alignment.size() - 1)];
    }
};

/// A tree or a graph. Node 0 is the root, and the first edge into a node is the one that places it.
struct Diagram {
    enum class Shape : std::uint8_t { decision, chance, ending, cut };
    struct Node {
        Shape shape = Shape::decision;
        std::string label{};
        std::string value{};
        int player = 0;
        int information_set = -1;  ///< Nodes that share one are joined by a dashed line.
    };
    struct Edge {
        std::size_t from;
        std::size_t to;
        std::string label;
        bool chosen = false;
    };

    std::size_t add(Node node) {
        nodes.push_back(std::move(node));
        return nodes.size() - 1;
    }

    std::vector<Node> nodes;
    std::vector<Edge> edges;
    std::string caption;
};

struct Point {
    double x;
    double y;
};

struct Plot {
    struct Series {
        std::string name;
        Tone tone;
        bool joined;  ///< A line, not dots.
        std::vector<Point> points{};
    };

    std::string x_label;
    std::string y_label;
    std::vector<Series> series;
    std::vector<double> marks{};  ///< Where dashed upright lines stand.
    std::string caption{};
};

using Block = std::variant<Heading, Paragraph, Lines, Table>;

struct Document {
    void heading(std::string text) { blocks.emplace_back(Heading{std::move(text)}); }
    void say(std::string text) { blocks.emplace_back(Paragraph{std::move(text)}); }
    void show(Strings lines) { blocks.emplace_back(Lines{std::move(lines)}); }
    void add(Block block) { blocks.push_back(std::move(block)); }
    void append(const Document& more) { blocks.insert(blocks.end(), more.blocks.begin(), more.blocks.end()); }

    std::vector<Block> blocks;
};

inline std::size_t Table::columns() const {
    std::size_t most = header.size();
    for (const std::vector<Cell>& row : rows) most = std::max(most, row.size());
    return most;
}

}  // namespace whowins

// What output is, before any writer decides how it looks. All text here is plain text.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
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
    bool is_advice = false;  ///< On what else to ask the program, which a handout leaves out.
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
    bool is_given = false;  ///< It belongs to the question, and tells nothing of the answer.

    [[nodiscard]] std::size_t columns() const;
    [[nodiscard]] char align(std::size_t column) const {
        return alignment.empty() ? 'l' : alignment[std::min(column, alignment.size() - 1)];
    }
};

/// Rows of marks, from the top.
using Board = std::vector<std::vector<Cell>>;
/// Each row as text: "X·O", or with blanks between the marks if any is longer than a character.
Strings rows_of(const Board& board);

/// A tree or a graph. Node 0 is the root, and the first edge into a node is the one that places it.
struct Diagram {
    enum class Shape : std::uint8_t { decision, chance, ending, cut };
    struct Node {
        Shape shape = Shape::decision;
        std::string label{};
        std::string value{};
        int player = 0;
        int information_set = -1;  ///< Nodes that share one are joined by a dashed line.
        Board board{};
    };
    struct Edge {
        std::size_t from;
        std::size_t to;
        std::string label;
        bool chosen = false;
        bool is_pruned = false;
    };

    std::size_t add(Node node) {
        nodes.push_back(std::move(node));
        return nodes.size() - 1;
    }

    std::vector<Node> nodes;
    std::vector<Edge> edges;
    std::string caption;
    bool is_as_asked = false;  ///< Its depth was chosen, so a handout does not cut it.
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
        bool dashed = false;
    };
    /// A filled polygon, under everything else. Those that share a name are one entry of the legend.
    struct Region {
        std::string name;
        Tone tone;
        std::vector<Point> corners;
    };
    enum class Dot : std::uint8_t { filled, hollow, none };
    /// A point with words beside it, on whichever side has most room.
    struct Label {
        Point at;
        std::string text;
        Tone tone = Tone::plain;
        Dot dot = Dot::filled;
    };
    struct Arrow {
        Point from;
        Point to;
        Tone tone = Tone::grey;
    };
    struct Tick {
        double at;
        std::string text;
    };
    /// A square of side 1 in a heat map.
    struct Tile {
        Point centre;
        double heat;  ///< From 0 to 1.
        std::string text;
    };
    enum class Frame : std::uint8_t {
        chart,  ///< Axes, and level lines.
        plane,  ///< Axes and a grid, with equal scales unless that would leave a sliver.
        bare,   ///< Equal scales, and no axes.
    };

    /// Every point that must be in view.
    [[nodiscard]] std::vector<Point> points() const;

    std::string x_label;
    std::string y_label;
    std::vector<Series> series;
    std::vector<double> marks{};  ///< Where dashed upright lines stand.
    std::string caption{};
    Frame frame = Frame::chart;
    std::vector<Region> regions{};
    std::vector<Label> labels{};
    std::vector<Arrow> arrows{};
    std::vector<Tick> x_ticks{};  ///< If there are any, they replace the round numbers; so can bars be named.
    std::vector<Tick> y_ticks{};
    bool x_falls = false;   ///< Greater values stand to the left, as in a thermograph.
    bool has_grid = false;  ///< For a chart: upright lines too.
    std::vector<Tile> tiles{};
};

using Block = std::variant<Heading, Paragraph, Lines, Table>;

struct Document {
    void heading(std::string text) { blocks.emplace_back(Heading{std::move(text)}); }
    void say(std::string text) { blocks.emplace_back(Paragraph{std::move(text)}); }
    void advise(std::string text) { blocks.emplace_back(Paragraph{std::move(text), true}); }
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

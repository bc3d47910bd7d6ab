// Each subtree gets a strip of its own, as wide as its widest level, and each edge's label stands just above
// the node it leads to, inside that strip. So no two labels can overlap.
#include <algorithm>
#include <array>
#include <cmath>

#include "document/draw/drawing.hpp"
#include "document/draw/set_lines.hpp"
#include "document/write/writers.hpp"

namespace whowins {
namespace {

constexpr double margin = 16;

Tone tone_of(const Diagram::Node& node) {
    constexpr std::array player_tones{Tone::blue, Tone::red, Tone::green, Tone::yellow};
    return node.shape == Diagram::Shape::chance ? Tone::grey
                                                : player_tones[node.player % player_tones.size()];
}

// Each line of the text is cut to `most` characters, and wrapped at `width`.
Strings break_lines(std::string_view text, std::size_t most, std::size_t width) {
    Strings lines;
    for (const std::string_view part : split(text, '\n')) {
        for (std::string& line : part.empty() ? Strings() : wrap(shorten(part, most), width))
            lines.push_back(std::move(line));
    }
    return lines;
}

class TreeLayout {
public:
    explicit TreeLayout(const Diagram& diagram) : diagram_(diagram), places_(diagram.nodes.size()) {
        for (const Diagram::Edge& edge : diagram.edges) {
            if (edge.to == 0 || places_[edge.to].edge != nullptr) {
                throw Error(ErrorCode::bad_input, "this diagram is a graph with cycles, not a tree",
                            "write it to a .dot file");
            }
            places_[edge.to].edge = &edge;
            places_[edge.from].children.push_back(edge.to);
        }
        // Dashed lines need room between the nodes.
        if (std::ranges::any_of(diagram.nodes, [](const auto& node) { return node.information_set >= 0; }))
            gap_ = 26;
        order_.push_back(0);
        for (std::size_t next = 0; next < order_.size(); ++next) {
            for (const std::size_t child : places_[order_[next]].children) {
                places_[child].depth = places_[order_[next]].depth + 1;
                order_.push_back(child);
            }
        }
    }

    Drawing draw() {
        std::for_each(order_.rbegin(), order_.rend(), [&](std::size_t node) { measure(node); });
        const SetLines set_lines(place_across());
        place_down(set_lines);
        for (const std::size_t node : order_) draw_node(node);
        set_lines.draw(levels_, drawing_);
        drawing_.finish(diagram_.caption);
        return std::move(drawing_);
    }

private:
    struct Place {
        const Diagram::Edge* edge = nullptr;
        std::vector<std::size_t> children{};
        std::size_t depth = 0;
        Strings edge_lines{};
        Strings lines{};
        double cell_width = 0;  ///< On its board.
        double width = 0;
        double height = 0;
        double room = 0;  ///< For the node and its edge's label.
        double strip = 0;
        double left = 0;
        Point centre{};
    };

    static double widest(const Strings& lines) {
        double most = 0;
        for (const std::string& line : lines) most = std::max(most, text_width(line));
        return most;
    }
    static double height_of(const Strings& lines) {
        return Drawing::line_height * static_cast<double>(lines.size());
    }
    static double height_of(const Board& board) {
        return board.empty() ? 0 : Drawing::line_height * static_cast<double>(board.size()) + 4;
    }

    [[nodiscard]] double children_width(const Place& place) const {
        double total = 0;
        for (const std::size_t child : place.children) total += places_[child].strip;
        return total;
    }

    void measure(std::size_t index) {
        Place& place = places_[index];
        const Diagram::Node& node = diagram_.nodes[index];
        if (place.edge != nullptr) place.edge_lines = break_lines(place.edge->label, 80, 14);
        place.lines = break_lines(node.label, 100, 22);
        if (!node.value.empty()) place.lines.push_back(node.value);
        for (const std::vector<Cell>& row : node.board) {
            for (const Cell& cell : row)
                place.cell_width =
                    std::max({place.cell_width, Drawing::line_height, text_width(cell.text) + 4});
        }
        const double board_width =
            node.board.empty() ? 0 : place.cell_width * static_cast<double>(node.board[0].size());
        place.width =
            std::max(widest(place.lines), board_width) + (node.shape == Diagram::Shape::ending   ? 0
                                                          : node.shape == Diagram::Shape::chance ? 22
                                                                                                 : 12);
        place.height = height_of(place.lines) + height_of(node.board) + 8;
        place.room = std::max(place.width, widest(place.edge_lines) + 4) + gap_;
        place.strip = std::max(children_width(place), place.room);
    }

    std::vector<Stand> place_across() {
        places_[0].left = margin;
        for (const std::size_t node : order_) {
            const Place& place = places_[node];
            double left = place.left + (place.strip - children_width(place)) / 2;
            for (const std::size_t child : place.children)
                places_[child].left = std::exchange(left, left + places_[child].strip);
        }
        std::vector<Stand> stands(order_.size());
        for (std::size_t at = order_.size(); at-- > 0;) {
            Place& place = places_[order_[at]];
            const double over =
                place.children.empty()
                    ? 0
                    : (places_[place.children.front()].centre.x + places_[place.children.back()].centre.x) /
                          2;
            place.centre.x = std::max(place.left + place.room / 2,
                                      std::min(over, place.left + place.strip - place.room / 2));
            const Diagram::Node& node = diagram_.nodes[order_[at]];
            stands[at] = {place.depth, place.centre.x,       place.width,
                          place.room,  node.information_set, tone_of(node)};
        }
        drawing_.width = places_[0].strip + 2 * margin;
        return stands;
    }

    void place_down(const SetLines& set_lines) {
        struct Needs {
            double labels = 0;
            double nodes = 0;
            double reach = 0;
        };
        std::vector<Needs> needs(places_[order_.back()].depth + 1);
        for (const Place& place : places_) {
            Needs& level = needs[place.depth];
            level = {std::max(level.labels, height_of(place.edge_lines)), std::max(level.nodes, place.height),
                     std::max(level.reach, place.strip)};
        }
        const bool has_cuts = std::ranges::any_of(diagram_.edges, &Diagram::Edge::is_pruned);
        double bottom = margin;
        for (std::size_t depth = 0; depth < needs.size(); ++depth) {
            if (depth > 0) bottom += std::clamp(needs[depth - 1].reach / 14, 30.0, 90.0);
            const double bend = bottom;
            if (depth > 0) bottom += needs[depth].labels + (has_cuts ? 26 : 18) + set_lines.headroom(depth);
            levels_.push_back({bend, bottom});
            bottom += needs[depth].nodes;
        }
        for (Place& place : places_) place.centre.y = levels_[place.depth].top + place.height / 2;
        drawing_.height = bottom + margin;
    }

    void write_lines(const Strings& lines, Point top, Tone last_tone, bool backed) {
        for (std::size_t i = 0; i < lines.size(); ++i) {
            drawing_.texts.push_back({{top.x, top.y + Drawing::line_height * (static_cast<double>(i) + 0.5)},
                                      lines[i],
                                      'c',
                                      i + 1 == lines.size() ? last_tone : Tone::plain,
                                      backed});
        }
    }

    void draw_board(const Board& board, Point top, double cell_width) {
        for (std::size_t row = 0; row < board.size(); ++row) {
            for (std::size_t column = 0; column < board[row].size(); ++column) {
                const Cell& cell = board[row][column];
                const Point centre{top.x + cell_width * (static_cast<double>(column) + 0.5 -
                                                         static_cast<double>(board[row].size()) / 2),
                                   top.y + Drawing::line_height * (static_cast<double>(row) + 0.5)};
                drawing_.boxes.push_back({centre, cell_width, Drawing::line_height, 0});
                if (cell.tone != Tone::grey) drawing_.texts.push_back({centre, cell.text, 'c', cell.tone});
            }
        }
    }

    // Two strokes across the line, as textbooks mark a cut.
    void draw_pruned(Point from, Point bend, double top) {
        drawing_.lines.push_back({{from, bend, {bend.x, top}}, Tone::grey, 1, true});
        for (const double rise : {5.0, 10.0})
            drawing_.lines.push_back(
                {{{bend.x - 8, top - rise + 3}, {bend.x + 8, top - rise - 3}}, Tone::red, 1.8});
    }

    void draw_node(std::size_t index) {
        const Place& place = places_[index];
        const Diagram::Node& node = diagram_.nodes[index];
        const double top = levels_[place.depth].top;
        if (node.shape != Diagram::Shape::ending) {
            const bool is_chance = node.shape == Diagram::Shape::chance;
            drawing_.boxes.push_back({place.centre, place.width, place.height,
                                      is_chance ? std::min(place.height / 2, 20.0) : 3, tone_of(node),
                                      node.shape == Diagram::Shape::cut});
        }
        const Strings label(place.lines.begin(), place.lines.end() - (node.value.empty() ? 0 : 1));
        const double board_top = top + 4 + height_of(label);
        write_lines(label, {place.centre.x, top + 4}, Tone::plain, false);
        draw_board(node.board, {place.centre.x, board_top + 2}, place.cell_width);
        if (!node.value.empty())
            write_lines({node.value}, {place.centre.x, board_top + height_of(node.board)}, Tone::strong,
                        false);
        if (place.edge == nullptr) return;
        const Place& parent = places_[place.edge->from];
        const Point from{parent.centre.x, parent.centre.y + parent.height / 2};
        const Point bend{place.centre.x, levels_[place.depth].bend};
        write_lines(place.edge_lines, {bend.x, bend.y + 7}, Tone::plain, true);
        if (place.edge->is_pruned) return draw_pruned(from, bend, top);
        // A chosen edge is two lines side by side, which meet again at the bend.
        const double length = std::hypot(bend.x - from.x, bend.y - from.y);
        const Point normal{(bend.y - from.y) / length, (from.x - bend.x) / length};
        for (const double side : place.edge->chosen ? std::vector{-1.8, 1.8} : std::vector{0.0}) {
            drawing_.lines.push_back({{{from.x + side * normal.x, from.y + side * normal.y},
                                       {bend.x + side, bend.y + side * normal.y / (1 + normal.x)},
                                       {bend.x + side, top}},
                                      place.edge->chosen ? Tone::plain : Tone::grey,
                                      place.edge->chosen ? 1.3 : 1});
        }
    }

    const Diagram& diagram_;
    std::vector<Place> places_;
    std::vector<std::size_t> order_;
    double gap_ = 12;  ///< Between neighbours.
    std::vector<Level> levels_;
    Drawing drawing_;
};

}  // namespace

void Drawing::finish(const std::string& caption) {
    if (caption.empty()) return;
    width = std::max(width, 360.0);
    for (std::string& line :
         wrap(caption, static_cast<std::size_t>((width - 2 * margin) / text_width("x")))) {
        texts.push_back({{margin, height + line_height / 2}, std::move(line), 'l', Tone::grey});
        height += line_height;
    }
    height += margin;
}

Drawing draw(const Diagram& diagram) { return TreeLayout(diagram).draw(); }

}  // namespace whowins

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "document/handout.hpp"

namespace whowins {
namespace {

std::string node_in_words(const Diagram::Node& node) {
    std::string text = replace_all(node.label, "\n", "; ");
    if (!node.board.empty()) text += (text.empty() ? "" : "; ") + join(rows_of(node.board), "|");
    if (node.information_set >= 0) text += fmt::format(" (information set {})", node.information_set + 1);
    if (!node.value.empty()) text += (text.empty() ? "[" : " [") + node.value + "]";
    return node.shape == Diagram::Shape::cut ? text + " ..." : text;
}

void add_sketch(const Diagram& tree, Document& document) {
    std::vector<std::vector<const Diagram::Edge*>> edges_from(tree.nodes.size());
    for (const Diagram::Edge& edge : tree.edges) edges_from[edge.from].push_back(&edge);
    struct Step {
        const Diagram::Edge* edge;
        std::string margin;
    };
    std::vector<Step> waiting;
    const auto wait_below = [&](std::size_t node, const std::string& margin) {
        std::for_each(edges_from[node].rbegin(), edges_from[node].rend(), [&](const Diagram::Edge* edge) {
            waiting.push_back({edge, margin});
        });
    };
    Strings lines{node_in_words(tree.nodes[0])};
    for (wait_below(0, ""); !waiting.empty();) {
        const auto [edge, margin] = std::move(waiting.back());
        waiting.pop_back();
        const bool is_last = edge == edges_from[edge->from].back();
        const char* branch = edge->chosen ? (is_last ? "╘═" : "╞═") : (is_last ? "└─" : "├─");
        lines.push_back(fmt::format("{}{} {}{} → {}", margin, branch, replace_all(edge->label, "\n", " "),
                                    edge->is_pruned ? " (cut)" : "", node_in_words(tree.nodes[edge->to])));
        wait_below(edge->to, margin + (is_last ? "   " : "│  "));
    }
    document.show(std::move(lines));
    document.say(tree.caption);
    document.say(
        "In this outline, values are in brackets, ═ is a doubled line, and ... stands for a dashed box.");
}

/// Maps the values of one coordinate to `count` cells.
struct Scale {
    Scale(const Plot& plot, double Point::*coordinate, std::size_t count) : count(count) {
        for (const Point& point : plot.points()) {
            low = std::min(low, point.*coordinate);
            high = std::max(high, point.*coordinate);
        }
        if (!std::isfinite(high - low)) low = high = 0;
    }

    [[nodiscard]] std::size_t cell(double value) const {
        const double share = high > low ? std::clamp((value - low) / (high - low), 0.0, 1.0) : 0;
        return static_cast<std::size_t>(
            std::lround((falls ? 1 - share : share) * static_cast<double>(count - 1)));
    }

    std::size_t count;
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    bool falls = false;
};

/// A plot's shapes as characters, and the key to those.
struct Canvas {
    void stroke(const std::vector<Point>& points, bool joined, char symbol) {
        for (std::size_t at = 0; at < points.size(); ++at) {
            const Point to = points[at];
            const Point from = joined && at > 0 ? points[at - 1] : to;
            for (int step = joined ? 0 : 100; step <= 100; ++step) {
                rows[up.cell(std::lerp(from.y, to.y, step / 100.0))]
                    [across.cell(std::lerp(from.x, to.x, step / 100.0))] = symbol;
            }
        }
    }
    void explain(char symbol, const std::string& name) {
        const std::string entry = fmt::format("{}  {}", symbol, name);
        if (!name.empty() && std::ranges::find(key, entry) == key.end()) key.push_back(entry);
    }

    Scale across;
    Scale up;
    Strings rows = Strings(up.count, std::string(across.count, ' '));  ///< From the bottom.
    Strings key{};
};

Canvas paint(const Plot& plot) {
    Scale across(plot, &Point::x, plot.frame == Plot::Frame::chart ? 73 : 49);
    Scale up(plot, &Point::y, std::max<std::size_t>(17, 3 * plot.y_ticks.size()));
    across.falls = plot.x_falls;
    if (plot.frame == Plot::Frame::bare && up.high == up.low) up.count = 1;
    // Dots at whole numbers are evenly spaced only if each number gets as many cells.
    if (plot.regions.empty() && std::ranges::none_of(plot.series, &Plot::Series::joined)) {
        for (Scale* scale : {&across, &up}) {
            const auto span = static_cast<std::size_t>(std::min(scale->high - scale->low, 1e6));
            if (span > 0 && span < scale->count)
                scale->count = span * std::min<std::size_t>((scale->count - 1) / span, 2) + 1;
        }
    }
    Canvas canvas{across, up};
    for (const double mark : plot.marks) {
        canvas.stroke({{mark, up.low}, {mark, up.high}}, true, ':');
        canvas.explain(':', "a dashed line");
    }
    for (const Plot::Region& region : plot.regions) {
        if (region.corners.empty()) continue;
        const char symbol = std::string_view(".,;!~'.")[static_cast<std::size_t>(region.tone)];
        canvas.stroke(region.corners, true, symbol);
        canvas.stroke({region.corners.back(), region.corners.front()}, true, symbol);
        canvas.explain(symbol, region.name);
    }
    constexpr std::string_view symbols = "ox+*#%@=";
    for (std::size_t index = 0; index < plot.series.size(); ++index) {
        const Plot::Series& series = plot.series[index];
        canvas.stroke(series.points, series.joined, symbols[index % symbols.size()]);
        if (!series.points.empty()) canvas.explain(symbols[index % symbols.size()], series.name);
    }
    for (const auto& [from, to, tone] : plot.arrows) {
        const double rightward = (to.x - from.x) * (plot.x_falls ? -1 : 1);
        const bool is_level = std::abs(rightward) >= std::abs(to.y - from.y);
        canvas.stroke({to}, false, is_level ? (rightward > 0 ? '>' : '<') : to.y > from.y ? '^' : 'v');
    }
    char letter = 'A';
    for (const Plot::Label& label : plot.labels) {
        // Labels of one place share its letter.
        char& symbol = canvas.rows[up.cell(label.at.y)][across.cell(label.at.x)];
        if (symbol < 'A' || symbol > 'Z') symbol = letter > 'Z' ? '?' : letter++;
        canvas.explain(symbol, label.text.empty() && label.dot == Plot::Dot::hollow ? "a hollow dot"
                               : label.text.empty()                                 ? "a filled dot"
                                                                                    : label.text);
    }
    return canvas;
}

// Each tile is a digit, from 0 for the palest to 9.
void add_tiles(const Plot& plot, Document& document) {
    Strings rows;
    for (const auto& [centre, heat, text] : plot.tiles) {
        const auto column = static_cast<std::size_t>(centre.x);
        const auto row = static_cast<std::size_t>(centre.y);
        rows.resize(std::max(rows.size(), row + 1));
        rows[row].resize(std::max(rows[row].size(), column + 1), ' ');
        rows[row][column] = static_cast<char>('0' + std::lround(9 * heat));
    }
    std::ranges::reverse(rows);
    document.show(std::move(rows));
    document.say(
        fmt::format("{} Here 0 is the palest and 9 the darkest; {} runs to the right, and {} upward.",
                    plot.caption, plot.x_label, plot.y_label));
}

void add_sketch(const Plot& plot, Document& document) {
    if (!plot.tiles.empty()) return add_tiles(plot, document);
    const auto [across, up, rows, key] = paint(plot);
    const bool has_axes = plot.frame != Plot::Frame::bare;
    const auto number = [](double value) { return fmt::format("{:.6g}", value); };
    Strings ticks(up.count);
    if (plot.y_ticks.empty()) {
        ticks.back() = number(up.high);
        ticks.front() = number(up.low);
    }
    for (const Plot::Tick& tick : plot.y_ticks) ticks[up.cell(tick.at)] = shorten(tick.text, 9);
    Strings lines;
    if (has_axes) lines.push_back(plot.y_label);
    for (std::size_t row = up.count; row-- > 0;) {
        const std::string drawn = rows[row].substr(0, rows[row].find_last_not_of(' ') + 1);
        lines.push_back(has_axes ? fmt::format("{:>9} |{}", ticks[row], drawn) : drawn);
    }
    if (has_axes) {
        Strings names;
        for (const Plot::Tick& tick : plot.x_ticks) names.push_back(tick.text);
        const std::string span = fmt::format("from {} to {}", number(across.falls ? across.high : across.low),
                                             number(across.falls ? across.low : across.high));
        lines.push_back(fmt::format("{:9} +{}", "", std::string(across.count, '-')));
        lines.push_back(fmt::format("{:11}{}, {}", "", plot.x_label, names.empty() ? span : join(names)));
    }
    lines.emplace_back();
    lines.insert(lines.end(), key.begin(), key.end());
    document.show(std::move(lines));
    document.say(plot.caption);
}

void add_sketch(const Table& table, Document& document) { document.add(table); }

}  // namespace

Document sketch(const Figure& figure) {
    Document document;
    std::visit([&](const auto& kind) { add_sketch(kind, document); }, figure);
    return document;
}

}  // namespace whowins

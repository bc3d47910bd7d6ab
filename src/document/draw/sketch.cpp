#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "document/handout.hpp"

namespace whowins {
namespace {

std::string node_in_words(const Diagram::Node& node) {
    std::string text = replace_all(node.label, "\n", "; ");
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
        lines.push_back(fmt::format("{}{} {} → {}", margin, branch, replace_all(edge->label, "\n", " "),
                                    node_in_words(tree.nodes[edge->to])));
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
        for (const Plot::Series& series : plot.series) {
            for (const Point& point : series.points) {
                low = std::min(low, point.*coordinate);
                high = std::max(high, point.*coordinate);
            }
        }
        if (!std::isfinite(high - low)) low = high = 0;
    }

    [[nodiscard]] std::size_t cell(double value) const {
        const double share = high > low ? std::clamp((value - low) / (high - low), 0.0, 1.0) : 0;
        return static_cast<std::size_t>(std::lround(share * static_cast<double>(count - 1)));
    }

    std::size_t count;
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
};

void add_sketch(const Plot& plot, Document& document) {
    constexpr std::string_view symbols = "ox+*#%@=";
    Scale across(plot, &Point::x, 73);
    Scale up(plot, &Point::y, 17);
    // Dots at whole numbers are evenly spaced only if each number gets as many cells.
    if (std::ranges::none_of(plot.series, &Plot::Series::joined)) {
        for (Scale* scale : {&across, &up}) {
            const auto span = static_cast<std::size_t>(std::min(scale->high - scale->low, 1e6));
            if (span > 0 && span < scale->count)
                scale->count = span * std::min<std::size_t>((scale->count - 1) / span, 2) + 1;
        }
    }
    Strings grid(up.count, std::string(across.count, ' '));
    for (const double mark : plot.marks) {
        for (std::string& row : grid) row[across.cell(mark)] = ':';
    }
    Strings key;
    if (!plot.marks.empty()) key.emplace_back(":  a dashed line");
    for (std::size_t index = 0; index < plot.series.size(); ++index) {
        const Plot::Series& series = plot.series[index];
        const char symbol = symbols[index % symbols.size()];
        if (!series.name.empty() && !series.points.empty())
            key.push_back(fmt::format("{}  {}", symbol, series.name));
        for (std::size_t at = 0; at < series.points.size(); ++at) {
            const Point to = series.points[at];
            const Point from = series.joined && at > 0 ? series.points[at - 1] : to;
            for (int step = series.joined ? 0 : 100; step <= 100; ++step) {
                grid[up.cell(std::lerp(from.y, to.y, step / 100.0))]
                    [across.cell(std::lerp(from.x, to.x, step / 100.0))] = symbol;
            }
        }
    }
    const auto number = [](double value) { return fmt::format("{:.6g}", value); };
    Strings lines{plot.y_label};
    for (std::size_t row = up.count; row-- > 0;) {
        const std::string tick = row == 0 ? number(up.low) : row + 1 == up.count ? number(up.high) : "";
        lines.push_back(
            fmt::format("{:>9} |{}", tick, grid[row].substr(0, grid[row].find_last_not_of(' ') + 1)));
    }
    lines.push_back(fmt::format("{:9} +{}", "", std::string(across.count, '-')));
    lines.push_back(
        fmt::format("{:11}{}, from {} to {}", "", plot.x_label, number(across.low), number(across.high)));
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

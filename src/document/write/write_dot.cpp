#include <fmt/format.h>

#include <array>
#include <map>

#include "document/write/writers.hpp"

namespace whowins {
namespace {

// Graphviz reads both backslash escapes and HTML entities in a label.
std::string dot_string(std::string_view text) {
    const std::string escaped =
        replace_all(replace_all(replace_all(printable(text), "\\", "\\\\"), "\"", "\\\""), "&", "&amp;");
    return '"' + replace_all(escaped, "\n", "\\n") + '"';
}

// In the order of `Diagram::Shape`.
constexpr std::array<std::string_view, 4> shapes{"shape=box, style=rounded", "shape=ellipse",
                                                 "shape=plaintext", "shape=box, style=dashed"};

}  // namespace

std::string write_dot(const Diagram& diagram) {
    std::string text = fmt::format(
        "digraph game {{\n  ordering=out;\n  label={};\n  fontname=Helvetica;\n"
        "  node [fontname=Helvetica];\n  edge [fontname=Helvetica];\n",
        dot_string(join(wrap(diagram.caption, 90), "\n")));
    std::map<int, std::size_t> last_of_set;
    for (std::size_t index = 0; index < diagram.nodes.size(); ++index) {
        const Diagram::Node& node = diagram.nodes[index];
        Strings lines = rows_of(node.board);
        if (!node.label.empty()) lines.insert(lines.begin(), node.label);
        if (!node.value.empty()) lines.push_back(node.value);
        const std::string label = join(lines, "\n");
        text += fmt::format("  n{} [label={}, {}];\n", index, dot_string(label),
                            shapes[static_cast<std::size_t>(node.shape)]);
        if (node.information_set < 0) continue;
        if (const auto [last, is_first] = last_of_set.try_emplace(node.information_set, index); !is_first) {
            text += fmt::format("  n{} -> n{} [style=dashed, dir=none, constraint=false];\n",
                                std::exchange(last->second, index), index);
        }
    }
    for (std::size_t index = 0; index < diagram.edges.size(); ++index) {
        const Diagram::Edge& edge = diagram.edges[index];
        const std::string_view stroke = edge.chosen      ? ", color=\"black:invis:black\""
                                        : edge.is_pruned ? ", color=red, style=dashed, arrowhead=teetee"
                                                         : "";
        // Graphviz leads a dashed line round nodes but through labels, so then each label is a node.
        text +=
            fmt::format(fmt::runtime(last_of_set.empty()
                                         ? "  n{0} -> n{1} [label={2}{3}];\n"
                                         : "  e{4} [label={2}, shape=plain];\n  n{0} -> e{4} [dir=none{3}];\n"
                                           "  e{4} -> n{1} [dir=forward{3}];\n"),
                        edge.from, edge.to, dot_string(edge.label), stroke, index);
    }
    return text + "}\n";
}

}  // namespace whowins

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "families/tree/solved_tree.hpp"
#include "families/tree/words.hpp"

namespace whowins::tree {
namespace {

/// More do not fit a page at a size that can be read.
constexpr std::size_t most_nodes_drawn = 100;

Diagram::Node draw_node(const Words& words, const Excerpt::Node& shown) {
    Diagram::Node drawn{Diagram::Shape::ending, "", words.value_at(shown.node)};
    if (words.tree.is_leaf(shown.node)) return drawn;
    const Index set = words.tree.nodes[shown.node].set;
    const Tree::InformationSet& own = words.tree.sets[set];
    drawn.shape = shown.is_cut                 ? Diagram::Shape::cut
                  : own.player == Tree::chance ? Diagram::Shape::chance
                                               : Diagram::Shape::decision;
    drawn.label = words.mover(set);
    drawn.player = std::max(own.player, 0);
    if (own.nodes.size() > 1) {
        drawn.information_set = static_cast<int>(set);
        if (!own.name.empty()) drawn.label += "\n@" + shorten(own.name);
    }
    return drawn;
}

}  // namespace

Diagram draw_tree(const Words& words, const TreeView& view) {
    const Excerpt excerpt = take_excerpt(words, most_nodes_drawn, view);
    Diagram diagram;
    diagram.is_as_asked = view.is_asked();
    std::map<Index, std::size_t> drawn;
    for (const Excerpt::Node& shown : excerpt.nodes) {
        const Index node = shown.node;
        drawn[node] = diagram.add(draw_node(words, shown));
        if (node > 0)
            diagram.edges.push_back({drawn[words.tree.nodes[node].parent], drawn[node],
                                     words.step(node, '\n'), words.is_chosen(node)});
    }

    Strings notes{fmt::format("Each node shows what it is worth to {}.", words.whose_values())};
    if (std::any_of(diagram.edges.begin(), diagram.edges.end(), [](const auto& edge) { return edge.chosen; }))
        notes.emplace_back("Chosen moves are doubled.");
    if (words.tree.hides_anything())
        notes.emplace_back("A dashed line joins nodes that their player cannot tell apart.");
    if (!excerpt.left_out.empty()) notes.push_back(excerpt.left_out);
    diagram.caption = join(notes, " ");
    return diagram;
}

bool SolvedTree::shows_whole_game() const {
    constexpr std::size_t most_legible = 64;
    return tree_.nodes.size() <= most_legible;
}

std::optional<Diagram> SolvedTree::unsolved_tree() const {
    if (!shows_whole_game()) return std::nullopt;
    const Words words(tree_, cases_[0].equilibria[0], false);
    Diagram diagram;
    for (Index node = 0; node < tree_.nodes.size(); ++node) {
        diagram.add(draw_node(words, {node, 0}));
        if (!tree_.is_leaf(node)) diagram.nodes.back().value.clear();
        if (node == 0) continue;
        const Index parent = tree_.nodes[node].parent;
        diagram.edges.push_back({parent, node,
                                 tree_.set_of(parent).player == Tree::chance ? words.step(node, '\n')
                                                                             : shorten(tree_.label(node))});
    }
    diagram.caption = fmt::format(
        "The payoffs are those of {}.{}", words.whose_values(),
        tree_.hides_anything() ? " A dashed line joins nodes that their player cannot tell apart." : "");
    return diagram;
}

Figure SolvedTree::figure(bool /*as_graph*/) const {
    const Case& first = cases_[0];
    Diagram diagram = draw_tree(Words(tree_, first.equilibria[0], in_decimals_), view_);
    Strings notes;
    if (cases_.size() > 1)
        notes.push_back(
            fmt::format("The case {}, one of {}.", conditions_in_words(first.conditions), cases_.size()));
    if (first.equilibria.size() > 1)
        notes.push_back(fmt::format("The first of {} equilibria.", with_commas(first.equilibria.size())));
    notes.push_back(diagram.caption);
    diagram.caption = join(notes, " ");
    return diagram;
}

}  // namespace whowins::tree

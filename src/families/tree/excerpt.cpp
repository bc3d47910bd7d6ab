#include "families/tree/excerpt.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace whowins::tree {
namespace {

constexpr std::size_t most_depth = 24;
constexpr std::size_t most_branches = 24;

}  // namespace

Excerpt take_excerpt(const Words& words, std::size_t most_nodes) {
    const Tree& tree = words.tree;
    Excerpt excerpt{{{0, 0}}};
    std::vector<Excerpt::Node>& nodes = excerpt.nodes;
    bool is_thinned = false;
    Strings notes;
    for (std::size_t level = 0, depth = 0; level < nodes.size(); ++depth) {
        const std::size_t next_level = nodes.size();
        bool thins = false;
        for (std::size_t at = level; at < next_level; ++at) {
            std::vector<Index> children;
            tree.for_each_child(nodes[at].node,
                                [&](Index /*action*/, Index child) { children.push_back(child); });
            if (children.size() > most_branches) {
                std::stable_partition(children.begin(), children.end(),
                                      [&](Index child) { return words.is_chosen(child); });
                children.resize(most_branches);
                thins = true;
            }
            for (const Index child : children) nodes.push_back({child, depth + 1});
        }
        if (nodes.size() > next_level && (nodes.size() > most_nodes || depth == most_depth)) {
            nodes.resize(next_level);
            for (std::size_t at = level; at < next_level; ++at)
                nodes[at].is_cut = !tree.is_leaf(nodes[at].node);
            notes.push_back(fmt::format("The tree is cut at a depth of {}.", counted(depth, "move")));
            break;
        }
        is_thinned = is_thinned || thins;
        level = next_level;
    }
    if (is_thinned) notes.push_back(fmt::format("At most {} branches of a node are shown.", most_branches));
    if (!notes.empty()) {
        excerpt.left_out =
            fmt::format("{} That leaves out {} of its {} nodes.", join(notes, " "),
                        with_commas(tree.nodes.size() - nodes.size()), with_commas(tree.nodes.size()));
    }
    std::sort(nodes.begin(), nodes.end(),
              [](const Excerpt::Node& left, const Excerpt::Node& right) { return left.node < right.node; });
    return excerpt;
}

}  // namespace whowins::tree

#pragma once

#include <vector>

#include "model/tree.hpp"

namespace whowins {

/// With perfect recall, a player's last action stands for all that they have done. So a sequence is an action
/// of one of their sets, or 0 before they act. A set's sequences come after the one that leads to it.
struct Sequences {
    using Index = Tree::Index;

    Sequences(const Tree& tree, int player)
        : first(tree.sets.size(), Tree::none), at_node(tree.nodes.size()) {
        for (Index set = 0; set < tree.sets.size(); ++set) {
            if (tree.sets[set].player != player) continue;
            sets.push_back(set);
            first[set] = std::exchange(count, count + static_cast<Index>(tree.sets[set].actions.size()));
        }
        for (Index node = 1; node < tree.nodes.size(); ++node) {
            const Tree::Node& here = tree.nodes[node];
            const Index own = first[tree.nodes[here.parent].set];
            at_node[node] = own == Tree::none ? at_node[here.parent] : own + here.action;
        }
    }

    [[nodiscard]] Index before(const Tree::InformationSet& set) const { return at_node[set.nodes[0]]; }

    Index count = 1;
    std::vector<Index> sets;     ///< The player's.
    std::vector<Index> first;    ///< For each of those, the sequence of its first action.
    std::vector<Index> at_node;  ///< The player's sequence on the way to each node.
};

}  // namespace whowins

#pragma once

#include <string>
#include <vector>

#include "families/tree/words.hpp"

namespace whowins::tree {

/// The top of a tree: as many whole levels as a page can hold.
struct Excerpt {
    struct Node {
        Index node;
        std::size_t depth;
        bool is_cut = false;  ///< Play goes on, but none of its children is shown.
    };

    std::vector<Node> nodes;  ///< In the tree's order.
    std::string left_out{};   ///< In sentences; empty if the tree is whole.
};

/// Of a node with many branches, it keeps those that are chosen before the others.
Excerpt take_excerpt(const Words& words, std::size_t most_nodes);

}  // namespace whowins::tree

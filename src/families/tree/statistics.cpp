#include "families/tree/statistics.hpp"

#include <algorithm>

namespace whowins::tree {

engine::Statistics measure(const Tree& tree) {
    engine::Statistics counts;
    counts.positions = counts.least_depth = tree.nodes.size();
    std::vector<std::uint64_t> depths(tree.nodes.size());
    for (Tree::Index node = 0; node < tree.nodes.size(); ++node) {
        if (node > 0) depths[node] = depths[tree.nodes[node].parent] + 1;
        if (tree.is_leaf(node)) {
            ++counts.final_positions;
            counts.least_depth = std::min(counts.least_depth, depths[node]);
            counts.most_depth = std::max(counts.most_depth, depths[node]);
        } else {
            counts.most_moves = std::max<std::uint64_t>(counts.most_moves, tree.set_of(node).actions.size());
        }
    }
    if (counts.positions > 1)
        counts.mean_moves = Rational(counts.positions - 1) / (counts.positions - counts.final_positions);
    counts.plays = mpz_class(counts.final_positions);
    return counts;
}

}  // namespace whowins::tree

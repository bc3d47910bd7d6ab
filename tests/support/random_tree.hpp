// Seeded random game trees, small enough for brute force.
#pragma once

#include <cstdint>
#include <map>
#include <random>
#include <string>
#include <tuple>
#include <vector>

#include "model/tree.hpp"

namespace whowins::testing {

struct TreeShape {
    int players = 2;
    int depth = 4;        ///< The most moves in a play.
    int actions = 3;      ///< The most at a node.
    int payoff = 3;       ///< Payoffs are whole, from minus this to this: the smaller, the more ties.
    bool chance = true;   ///< Now and then a probability is 0.
    bool hidden = false;  ///< Information sets may have several nodes. Recall is always perfect.
    bool constant_sum = false;
};

inline Tree random_tree(std::uint64_t seed, const TreeShape& shape = {}) {
    using Index = Tree::Index;
    using Action = std::pair<Index, Index>;
    struct Pending {
        Index parent;
        Index action;
        int depth;
        std::vector<Action> last;  // Each player's last action.
    };
    std::mt19937_64 random(seed);
    const auto below = [&](int count) { return static_cast<int>(random() % count); };
    const auto amount = [&] { return below(2 * shape.payoff + 1) - shape.payoff; };

    TreeBuilder builder;
    Tree& tree = builder.tree;
    tree.title = "random " + std::to_string(seed);
    for (int player = 0; player < shape.players; ++player)
        tree.players.emplace_back(1, static_cast<char>('A' + player));
    const int sum = amount();
    const auto add_outcome = [&] {
        int rest = sum;
        for (int player = 0; player < shape.players; ++player) {
            const int payoff =
                shape.constant_sum && player > 0 && player + 1 == shape.players ? rest : amount();
            tree.outcomes.emplace_back(payoff);
            rest -= payoff;
        }
        return static_cast<Index>(tree.outcomes.size() / shape.players - 1);
    };
    const auto add_set = [&](int player) {
        Tree::InformationSet set{.player = player};
        const int actions = shape.actions == 1 || below(12) == 0 ? 1 : 2 + below(shape.actions - 1);
        for (int action = 0; action < actions; ++action)
            set.actions.emplace_back(1, static_cast<char>('a' + action));
        Rational total;
        for (int action = 0; action < actions && player == Tree::chance; ++action)
            total += set.probabilities.emplace_back(action > 0 && below(10) == 0 ? 0 : 1 + below(3));
        for (Rational& probability : set.probabilities) probability /= total;
        tree.sets.push_back(std::move(set));
        return static_cast<Index>(tree.sets.size() - 1);
    };

    // Nodes share a set only after the same last action of their player, which keeps recall perfect.
    std::map<std::tuple<int, Action, int>, Index> shared;
    std::vector<Pending> pending{{Tree::none, 0, 0, std::vector<Action>(shape.players, {Tree::none, 0})}};
    while (!pending.empty()) {
        Pending here = std::move(pending.back());
        pending.pop_back();
        if (here.depth == shape.depth || (here.depth > 0 && below(5) == 0)) {
            builder.add(here.parent, here.action, Tree::none, add_outcome());
            continue;
        }
        const int player = shape.chance && below(4) == 0 ? Tree::chance : below(shape.players);
        Index set = Tree::none;
        if (shape.hidden && player != Tree::chance) {
            const auto [known, is_new] = shared.try_emplace({player, here.last[player], below(4) / 3});
            if (is_new) known->second = add_set(player);
            set = known->second;
        } else {
            set = add_set(player);
        }
        const Index node = builder.add(here.parent, here.action, set);
        for (Index action = 0; action < tree.sets[set].actions.size(); ++action) {
            if (player != Tree::chance) here.last[player] = {set, action};
            pending.push_back({node, action, here.depth + 1, here.last});
        }
    }
    return std::move(builder).finish();
}

}  // namespace whowins::testing

#pragma once

#include <vector>

#include "families/together/stage_graph.hpp"

namespace whowins::together {

/// The cycles of a graph, and the order in which to solve it.
struct Order {
    /// Throws if play can stay for ever in a cycle in which two players choose at once.
    Order(const StageGraph& graph, Watch& watch);

    [[nodiscard]] bool is_cycle(Index component) const;
    /// Whether it is a cycle in which two players choose at once.
    [[nodiscard]] bool is_stochastic(Index component) const;
    [[nodiscard]] bool holds(Index component, Index target) const {
        return target != engine::no_index && components.of_node[target] == component;
    }
    [[nodiscard]] std::vector<Key> keys_of(Index component) const;

    const StageGraph& graph;
    engine::Components components;
    engine::Levels levels;
    bool has_stochastic_cycles = false;
};

}  // namespace whowins::together

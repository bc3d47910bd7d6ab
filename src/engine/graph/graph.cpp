#include "engine/graph/graph.hpp"

#include <algorithm>

namespace whowins::engine {

bool is_cycle(const Graph& graph, std::span<const Index> component) {
    const std::span<const Edge> edges = graph.edges_from(component[0]);
    return component.size() > 1 ||
           std::any_of(edges.begin(), edges.end(), [&](Edge edge) { return edge.target == component[0]; });
}

Components find_components(const Graph& graph, Watch& watch) {
    return {graph.size(), [&](Index position) { return graph.edges_from(position); },
            std::mem_fn(&Edge::target), watch};
}

}  // namespace whowins::engine

#include "engine/graph/graph.hpp"

#include <algorithm>

namespace whowins::engine {

bool is_cycle(const Graph& graph, std::span<const Index> component) {
    const std::span<const Edge> edges = graph.edges_from(component[0]);
    return component.size() > 1 ||
           std::any_of(edges.begin(), edges.end(), [&](Edge edge) { return edge.target == component[0]; });
}

// Tarjan's algorithm with an explicit stack. A position waits from when its search ends, so a component
// lists successors first as far as it can, which is the order that iteration wants.
Components find_components(const Graph& graph, Watch& watch) {
    constexpr Index unseen = 0;
    constexpr Index placed = ~Index{0};
    struct Visit {
        Index position;
        Index number;
        Index edge;
    };
    watch.expect(std::uint64_t{graph.size()} * 12);
    BigArray<Index> lowest(graph.size(), unseen);
    BigArray<Index> waiting;
    BigArray<Visit> path;
    Components components;
    Index numbered = 0;
    const auto enter = [&](Index position) {
        lowest[position] = ++numbered;
        path.push_back({position, numbered, graph.first_edge[graph.first_move[position]]});
        for (const Edge edge : graph.edges_from(position)) {
            if (edge.ends()) continue;
            __builtin_prefetch(&lowest[edge.target]);
            __builtin_prefetch(&graph.first_move[edge.target]);
        }
        if (numbered % 8192 == 0) watch.advance();
    };
    for (Index root = 0; root < graph.size(); ++root) {
        if (lowest[root] == unseen) enter(root);
        while (!path.empty()) {
            Visit& visit = path.back();
            if (visit.edge < graph.first_edge[graph.first_move[visit.position + 1]]) {
                const Edge edge = graph.edges[visit.edge];
                if (!edge.ends() && lowest[edge.target] == unseen) {
                    enter(edge.target);
                    continue;
                }
                if (!edge.ends())
                    lowest[visit.position] = std::min(lowest[visit.position], lowest[edge.target]);
                components.cyclic = components.cyclic || (!edge.ends() && lowest[edge.target] != placed);
                ++visit.edge;
                continue;
            }
            waiting.push_back(visit.position);
            if (lowest[visit.position] == visit.number) {
                std::size_t first = waiting.size();
                while (first > 0 && lowest[waiting[first - 1]] >= visit.number)
                    lowest[waiting[--first]] = placed;
                components.order.append(waiting.slice(first, waiting.size()));
                waiting.resize_unfilled(first);
                components.first.push_back(static_cast<Index>(components.order.size()));
            }
            path.pop_back();
        }
    }
    return components;
}

}  // namespace whowins::engine

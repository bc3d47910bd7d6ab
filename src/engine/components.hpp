#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "engine/store/key_index.hpp"

namespace whowins::engine {

/// The strongly connected components of a graph, each after all that it can reach.
struct Components {
    /// `edges_from(node)` gives a span of edges, and `target(edge)` where one leads; nowhere, if that is no
    /// node.
    template <class EdgesFrom, class Target>
    Components(Index nodes, const EdgesFrom& edges_from, const Target& target, Watch& watch);

    [[nodiscard]] Index size() const { return static_cast<Index>(first.size() - 1); }
    [[nodiscard]] std::span<const Index> members(std::size_t component) const {
        return order.slice(first[component], first[component + 1]);
    }

    BigArray<Index> order;
    BigArray<Index> first{1, 0};
    BigArray<Index> of_node;
    bool cyclic = false;      ///< If only by an edge from a node to itself.
    bool has_rounds = false;  ///< Some cycle has several nodes.
};

/// A component's level is one more than the highest that it reaches, so those of one level are independent.
class Levels {
public:
    template <class EdgesFrom, class Target>
    Levels(const Components& components, const EdgesFrom& edges_from, const Target& target);

    [[nodiscard]] std::size_t size() const { return first_.size() - 2; }
    /// Calls `work(component, worker)` for those of a level, on several threads.
    void for_each(std::size_t level, Watch& watch, const std::function<void(Index, unsigned)>& work) const;

private:
    void arrange(const std::vector<Index>& level_of);

    const Components& components_;
    std::vector<Index> first_;
    std::vector<Index> order_;
};

// Tarjan's algorithm with an explicit stack. A node waits from when its search ends, so a component lists
// successors first as far as it can, which is the order that iteration wants.
template <class EdgesFrom, class Target>
Components::Components(Index nodes, const EdgesFrom& edges_from, const Target& target, Watch& watch) {
    using Edges = decltype(edges_from(0));
    constexpr Index unseen = 0;
    struct Visit {
        Index node;
        Index number;
        typename Edges::pointer edge;
        typename Edges::pointer end;
    };
    watch.expect(std::uint64_t{nodes} * 12);
    // The lowest number that a node reaches; once it is placed, its component counted down from the top.
    BigArray<Index> lowest(nodes, unseen);
    BigArray<Index> waiting;
    BigArray<Visit> path;
    Index numbered = 0;
    const auto enter = [&](Index node) {
        const Edges edges = edges_from(node);
        lowest[node] = ++numbered;
        path.push_back({node, numbered, edges.data(), edges.data() + edges.size()});
        if (numbered % 8192 == 0) watch.advance();
    };
    // Passes over the edges to known nodes. It works on a copy, which stays in registers.
    const auto first_unseen = [&](Visit& visit) {
        auto [node, number, edge, end] = visit;
        Index low = lowest[node];
        bool stays = false;
        for (; edge != end; ++edge) {
            const Index next = target(*edge);
            if (next >= nodes) continue;
            if (lowest[next] == unseen) break;
            low = std::min(low, lowest[next]);
            stays = stays || next == node;
        }
        cyclic = cyclic || stays;
        lowest[node] = low;
        visit.edge = edge;
        return edge == end ? no_index : target(*edge);
    };
    for (Index root = 0; root < nodes; ++root) {
        if (lowest[root] == unseen) enter(root);
        while (!path.empty()) {
            Visit& visit = path.back();
            if (const Index next = first_unseen(visit); next != no_index) {
                enter(next);
                continue;
            }
            waiting.push_back(visit.node);
            if (lowest[visit.node] == visit.number) {
                std::size_t from = waiting.size();
                while (from > 0 && lowest[waiting[from - 1]] >= visit.number)
                    lowest[waiting[--from]] = ~size();
                has_rounds = has_rounds || waiting.size() - from > 1;
                order.append(waiting.slice(from, waiting.size()));
                waiting.resize_unfilled(from);
                first.push_back(static_cast<Index>(order.size()));
            }
            path.pop_back();
        }
    }
    cyclic = cyclic || has_rounds;
    for (Index& component : lowest) component = ~component;
    of_node = std::move(lowest);
}

template <class EdgesFrom, class Target>
Levels::Levels(const Components& components, const EdgesFrom& edges_from, const Target& target)
    : components_(components) {
    std::vector<Index> level_of(components.size());
    for (Index component = 0; component < components.size(); ++component) {
        Index level = 0;
        for (const Index node : components.members(component)) {
            for (const auto& edge : edges_from(node)) {
                const Index next = target(edge);
                if (next < components.of_node.size() && components.of_node[next] != component)
                    level = std::max(level, level_of[components.of_node[next]] + 1);
            }
        }
        level_of[component] = level;
    }
    arrange(level_of);
}

}  // namespace whowins::engine

#include "families/together/order.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "engine/cycles/arena.hpp"

namespace whowins::together {
namespace {

// Only the shape of a cycle: which joint choices can keep play in it.
engine::Arena shape_of(const Order& order, Index component) {
    const std::span<const Index> members = order.components.members(component);
    std::map<Index, Index> node_of;
    for (const Index position : members) node_of.emplace(position, node_of.size());
    engine::Arena arena;
    for (const Index position : members) {
        engine::Arena::Choice choice{arena.size(), 0,    static_cast<Index>(arena.links.size()), 0,
                                     false,        false};
        for (const StageGraph::Edge edge : order.graph.edges_from(position)) {
            const Terms& terms = order.graph.terms[edge.terms];
            if (order.holds(component, edge.target) && terms.discount == 1)
                arena.links.push_back({node_of[edge.target], false, 0, &terms.probability});
            else
                choice.leaves = true;
            if (!edge.is_last) continue;
            choice.end_link = static_cast<Index>(arena.links.size());
            arena.choices.push_back(choice);
            choice = {arena.size(), choice.origin + 1, choice.end_link, 0, false, false};
        }
        arena.end_node(false);
    }
    arena.index_sources();
    return arena;
}

// Where the players can wait for ever, an optimal strategy may not exist.
void require_an_end(const Order& order, Index component, Watch& watch) {
    const engine::Arena arena = shape_of(order, component);
    const engine::EndComponents stalls(arena, engine::Flags(arena.choices.size(), 1), watch);
    if (!stalls.any()) return;
    const auto staying_from = [&](Index choice) -> const engine::Arena::Choice& {
        return arena
            .choices[std::find(stalls.stays.begin() + choice, stalls.stays.end(), 1) - stalls.stays.begin()];
    };
    const auto after = [&](Index node) {
        return arena.links[staying_from(arena.first_choice[node]).first_link].target;
    };
    Index first = staying_from(0).node;
    for (engine::Flags seen(arena.size()); !std::exchange(seen[first], 1);) first = after(first);

    const StageGraph& graph = order.graph;
    const std::span<const Index> members = order.components.members(component);
    Strings moves;
    for (Index node = first; moves.empty() || node != first; node = after(node))
        moves.push_back(graph.game.stage(graph.keys.key(members[node]))
                            ->name(staying_from(arena.first_choice[node]).origin));
    Error error = graph.placed(
        {ErrorCode::unsupported,
         "players choose at once in a cycle that can go on for ever, so there may be no best strategy",
         "let chance end the cycle, count the future less with discount(9/10), or limit the moves with a "
         "counter"},
        members[first]);
    error.notes.push_back("the cycle: " + shorten(join(moves), 300));
    throw std::move(error);
}

}  // namespace

Order::Order(const StageGraph& graph, Watch& watch)
    : graph(graph),
      components(graph.size(), std::bind_front(&StageGraph::edges_from, &graph),
                 std::mem_fn(&StageGraph::Edge::target), watch),
      levels(components, std::bind_front(&StageGraph::edges_from, &graph),
             std::mem_fn(&StageGraph::Edge::target)) {
    for (Index component = 0; component < components.size(); ++component) {
        if (!is_stochastic(component)) continue;
        require_an_end(*this, component, watch);
        has_stochastic_cycles = true;
    }
}

bool Order::is_cycle(Index component) const {
    const std::span<const Index> members = components.members(component);
    return components.cyclic &&
           (members.size() > 1 ||
            std::ranges::count(graph.edges_from(members[0]), members[0], &StageGraph::Edge::target) > 0);
}

bool Order::is_stochastic(Index component) const {
    return is_cycle(component) && std::ranges::any_of(components.members(component),
                                                      [&](Index at) { return graph.is_simultaneous(at); });
}

std::vector<Key> Order::keys_of(Index component) const {
    std::vector<Key> keys;
    for (const Index position : components.members(component))
        keys.emplace_back(graph.keys.key(position).begin(), graph.keys.key(position).end());
    return keys;
}

}  // namespace whowins::together

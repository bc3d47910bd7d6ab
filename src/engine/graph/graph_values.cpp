#include "engine/graph/graph_values.hpp"

#include <algorithm>

namespace whowins::engine {
namespace {

bool has_large_cycles(const Graph& graph, const Components& components) {
    std::size_t total = 0;
    for (std::size_t component = 0; graph.has_chance && components.cyclic && component < components.size();
         ++component) {
        const std::span<const Index> members = components.members(component);
        const auto has_chance = [&](Index position) {
            return graph.edges_from(position).size() >
                   graph.first_move[position + 1] - graph.first_move[position];
        };
        if (members.size() == 1 || std::none_of(members.begin(), members.end(), has_chance)) continue;
        if (members.size() > large_cycle || (total += members.size()) > large_cycles_in_all) return true;
    }
    return false;
}

}  // namespace

template <class Value>
std::vector<Value> GraphValues::solve(const Graph& graph, const Components& components, Index roots,
                                      bool at_any_cost, Watch& watch) {
    watch.begin("solving", "positions", graph.size());
    Valuation<Value> valuation(graph, components, stakes_, at_any_cost, watch);
    for (Index root = 0; root < roots; ++root) {
        if (valuation.hopeless[root]) valuation.fail_hopeless(root);
    }
    played = std::move(valuation.played);
    hopeless_ = std::move(valuation.hopeless);
    has_telling_ties = valuation.has_telling_ties;
    has_other_equilibria = valuation.has_other_equilibria;
    return std::move(valuation.values);
}

GraphValues::GraphValues(const Graph& graph, Stakes stakes, Index roots, Precision precision, Watch& watch)
    : stakes_(stakes) {
    const Components components = find_components(graph, watch);
    cyclic = components.cyclic;
    if (precision == Precision::exact ||
        (precision == Precision::automatic && !has_large_cycles(graph, components))) {
        try {
            exact_ = solve<Rational>(graph, components, roots, precision == Precision::exact, watch);
            return;
        } catch (const TooCostly&) {
            exact_.clear();
        }
    }
    try {
        bounds_ = solve<Interval>(graph, components, roots, true, watch);
        if (std::all_of(bounds_.begin(), bounds_.end(), std::mem_fn(&Interval::is_tight))) return;
    } catch (const NeedsExact&) {
        bounds_.clear();
    }
    bounds_ = {};
    exact_ = solve<Rational>(graph, components, roots, true, watch);
}

std::vector<Number> GraphValues::at(Index position) const {
    std::vector<Number> kept;
    for (std::size_t at = position * stakes_.width; !hopeless_[position] && kept.size() < stakes_.width;
         ++at) {
        if (is_exact()) {
            kept.emplace_back(exact_[at]);
        } else {
            kept.push_back(bounds_[at].low == bounds_[at].high ? Rational::from_double(bounds_[at].low)
                                                               : bounds_[at].number());
        }
    }
    return kept;
}

}  // namespace whowins::engine

#include "engine/graph/valuation.hpp"

#include <algorithm>

namespace whowins::engine {
namespace {

bool is_same_point(const Rational& /*left*/, const Rational& /*right*/) { return false; }
bool is_same_point(Interval left, Interval right) { return left.low == right.high && left.high == right.low; }

}  // namespace

template <class Value>
Valuation<Value>::Valuation(const Graph& graph, const Components& components, Stakes stakes,
                            bool exact_at_any_cost, Watch& watch)
    : graph_(graph), components_(components), stakes_(stakes), budget_(exact_at_any_cost), watch_(watch) {
    watch.expect(graph.size() * (stakes.width * sizeof(Value) + 16));
    values.resize(graph.size() * stakes.width);
    played.resize(graph.size());
    hopeless.resize(graph.size());
    for (const Step& step : graph.steps) {
        probabilities_.emplace_back(step.probability);
        weights_.push_back(step.probability.to_double());
        for (std::size_t which = 0; which < stakes.width; ++which)
            payoffs_.emplace_back(step.payoff.empty() ? 0 : step.payoff[which]);
    }
    if (components.cyclic) node_of_.resize(graph.size());
    const Levels levels(
        components, [&](Index position) { return graph.edges_from(position); }, std::mem_fn(&Edge::target));
    for (std::size_t level = 0; level < levels.size(); ++level)
        levels.for_each(level, watch,
                        [&](Index component, unsigned /*worker*/) { solve_component(component); });
}

template <class Value>
void Valuation<Value>::solve_component(Index component) {
    const std::span<const Index> members = components_.members(component);
    if (!components_.cyclic || !is_cycle(graph_, members)) {
        settle(members[0]);
    } else if (stakes_.width == 1) {
        solve_one_value(component, cut_out(component));
    } else {
        solve_shared(component, cut_out(component));
    }
    // Intervals that are tight leave no room for a tie that tells.
    if constexpr (std::is_same_v<Value, Rational>) {
        for (const Index position : members) {
            budget_.charge(values[position * stakes_.width]);
            if (stakes_.width > 1 && !has_telling_ties) note_ties(position);
        }
    }
}

template <class Value>
bool Valuation<Value>::is_hopeless(Index move) const {
    const std::span<const Edge> outcomes = graph_.outcomes(move);
    return components_.cyclic && stakes_.alone &&
           std::any_of(outcomes.begin(), outcomes.end(),
                       [&](Edge edge) { return !edge.ends() && hopeless[edge.target]; });
}

// Outcomes that are all worth exactly the same are not rounded, so a certain win stays certain.
template <class Value>
Value Valuation<Value>::of_move(Index move, std::size_t which, Index without) const {
    const std::span<const Edge> outcomes = graph_.outcomes(move);
    Value total{};
    Value first{};
    bool all_same = true;
    for (const Edge& edge : outcomes) {
        const Step& step = graph_.steps[edge.step];
        const bool counts =
            !edge.ends() && (without == no_index || components_.of_node[edge.target] != without);
        Value worth = counts ? values[edge.target * stakes_.width + which]
                             : payoffs_[edge.step * stakes_.width + which];
        if (counts && step.flips) worth = -worth;
        if (counts && !step.payoff.empty()) worth += payoffs_[edge.step * stakes_.width + which];
        if (outcomes.size() == 1) return worth;
        if (std::is_same_v<Value, Interval> && &edge == outcomes.data()) first = worth;
        all_same = all_same && is_same_point(worth, first);
        total += probabilities_[edge.step] * worth;
    }
    return all_same ? first : total;
}

// With intervals, the other players' bounds cover every move that might be the best. Where a near tie
// matters to them the bounds come out wide, and the caller turns to exact fractions.
template <class Value>
void Valuation<Value>::settle(Index position) {
    const std::size_t own = stakes_.width == 1 ? 0 : graph_.movers[position].player;
    const Index end = graph_.first_move[position + 1];
    Value* result = &values[position * stakes_.width];
    Index& best = played[position] = no_index;
    for (Index move = graph_.first_move[position]; move < end; ++move) {
        if (is_hopeless(move)) continue;
        Value value = of_move(move, own);
        const bool replaces = best == no_index || surely_less(result[own], value);
        result[own] = replaces ? std::move(value) : larger(result[own], value);
        if (replaces) best = move;
    }
    hopeless[position] = best == no_index;
    if (best == no_index) best = graph_.first_move[position];
    if constexpr (std::is_same_v<Value, Interval>) {
        while (best + 1 < end && (is_hopeless(best) || surely_less(of_move(best, own), result[own]))) ++best;
    }
    for (std::size_t which = 0; which < stakes_.width; ++which) {
        if (which == own) continue;
        result[which] = of_move(best, which);
        if constexpr (std::is_same_v<Value, Interval>) {
            for (Index move = best + 1; move < end; ++move) {
                if (!surely_less(of_move(move, own), result[own]))
                    result[which] = hull(result[which], of_move(move, which));
            }
        }
    }
}

template <class Value>
void Valuation<Value>::note_ties(Index position) {
    const std::size_t own = graph_.movers[position].player;
    const Value* result = &values[position * stakes_.width];
    for (Index move = graph_.first_move[position]; move < graph_.first_move[position + 1]; ++move) {
        if (move == played[position] || surely_less(of_move(move, own), result[own])) continue;
        for (std::size_t which = 0; which < stakes_.width; ++which) {
            const Value other = of_move(move, which);
            if (surely_less(other, result[which]) || surely_less(result[which], other))
                has_telling_ties = true;
        }
    }
}

template class Valuation<Rational>;
template class Valuation<Interval>;

}  // namespace whowins::engine

#include "engine/induction.hpp"

namespace whowins::engine {

template <class Value>
Induction<Value>::Induction(const Graph& graph, std::size_t width, Watch& watch)
    : graph_(graph), width_(width) {
    watch.expect(graph.size() * width * sizeof(Value));
    values.resize(graph.size() * width);
    for (const Step& step : graph.steps) {
        probabilities_.emplace_back(step.probability);
        for (std::size_t which = 0; which < width; ++which)
            payoffs_.emplace_back(step.payoff.empty() ? 0 : step.payoff[which]);
    }
}

template <class Value>
Value Induction<Value>::of_move(Index move, std::size_t which) const {
    const std::span<const Edge> outcomes = graph_.outcomes(move);
    Value total{};
    for (const Edge edge : outcomes) {
        const Step& step = graph_.steps[edge.step];
        Value worth = edge.ends() ? Value{} : values[edge.target * width_ + which];
        if (step.flips) worth = -worth;
        if (!step.payoff.empty()) worth += payoffs_[edge.step * width_ + which];
        if (outcomes.size() == 1) return worth;
        total += probabilities_[edge.step] * worth;
    }
    return total;
}

template <>
void Induction<Rational>::settle(Index position) {
    const std::size_t own = width_ == 1 ? 0 : graph_.movers[position].player;
    Index best = graph_.first_move[position];
    Rational most = of_move(best, own);
    for (Index move = best + 1; move < graph_.first_move[position + 1]; ++move) {
        if (Rational value = of_move(move, own); value > most) {
            most = std::move(value);
            best = move;
        }
    }
    for (std::size_t which = 0; which < width_; ++which) {
        if (which != own) values[position * width_ + which] = of_move(best, which);
    }
    values[position * width_ + own] = std::move(most);
}

// The other players' bounds cover every move that might be the best. Where a near tie matters to them
// the bounds come out wide, and the caller turns to exact fractions.
template <>
void Induction<Interval>::settle(Index position) {
    const std::size_t own = width_ == 1 ? 0 : graph_.movers[position].player;
    const Index first = graph_.first_move[position];
    const Index end = graph_.first_move[position + 1];
    Interval most = of_move(first, own);
    for (Index move = first + 1; move < end; ++move) most = larger(most, of_move(move, own));
    Interval* result = &values[position * width_];
    bool found = false;
    for (Index move = first; move < end && width_ > 1; ++move) {
        if (of_move(move, own).high < most.low) continue;
        for (std::size_t which = 0; which < width_; ++which) {
            result[which] = found ? hull(result[which], of_move(move, which)) : of_move(move, which);
        }
        found = true;
    }
    result[own] = most;
}

template <class Value>
bool Induction<Value>::has_telling_tie(Index position) const {
    // Intervals that are tight leave no room for one.
    if constexpr (std::is_same_v<Value, Rational>) {
        const std::size_t own = graph_.movers[position].player;
        const Index end = graph_.first_move[position + 1];
        for (Index move = graph_.first_move[position]; width_ > 1 && move < end; ++move) {
            if (of_move(move, own) != values[position * width_ + own]) continue;
            for (std::size_t which = 0; which < width_; ++which) {
                if (of_move(move, which) != values[position * width_ + which]) return true;
            }
        }
    }
    return false;
}

template class Induction<Rational>;
template class Induction<Interval>;

}  // namespace whowins::engine

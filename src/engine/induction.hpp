#pragma once

#include <vector>

#include "engine/cost.hpp"
#include "engine/graph.hpp"
#include "numbers/interval.hpp"

namespace whowins::engine {

/// The values of a graph's positions, `width` for each, as exact fractions or as intervals.
template <class Value>
class Induction {
public:
    Induction(const Graph& graph, std::size_t width, Watch& watch);

    /// Gives a position the value of its best move. All that it can move to must be settled.
    void settle(Index position);
    /// One of the values of a move.
    [[nodiscard]] Value of_move(Index move, std::size_t which) const;

    /// Whether two best moves of a settled position surely pay another player differently.
    [[nodiscard]] bool has_telling_tie(Index position) const;

    std::vector<Value> values;

private:
    const Graph& graph_;
    std::size_t width_;
    std::vector<Value> probabilities_;  ///< For each step.
    std::vector<Value> payoffs_;
};

template <>
void Induction<Rational>::settle(Index position);
template <>
void Induction<Interval>::settle(Index position);
extern template class Induction<Rational>;
extern template class Induction<Interval>;

}  // namespace whowins::engine

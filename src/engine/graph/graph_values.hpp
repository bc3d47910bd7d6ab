#pragma once

#include <string_view>
#include <vector>

#include "engine/graph/valuation.hpp"

namespace whowins::engine {

/// A graph solved in the arithmetic that its precision and size call for. Throws a `BadCycle`.
class GraphValues {
public:
    /// It is an error if one of the first `roots` positions is hopeless.
    GraphValues(const Graph& graph, Stakes stakes, Index roots, Precision precision, Watch& watch);

    /// The values kept for a position; none if it is hopeless.
    [[nodiscard]] std::vector<Number> at(Index position) const;
    [[nodiscard]] bool is_exact() const { return bounds_.empty(); }

    std::vector<Index> played;
    bool cyclic = false;
    bool has_telling_ties = false;
    bool has_other_equilibria = false;

private:
    template <class Value>
    std::vector<Value> solve(const Graph& graph, const Components& components, Index roots, bool at_any_cost,
                             Watch& watch);

    Stakes stakes_;
    Flags hopeless_;
    std::vector<Rational> exact_;
    std::vector<Interval> bounds_;
};

}  // namespace whowins::engine

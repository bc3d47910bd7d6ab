#pragma once

#include "engine/engine.hpp"
#include "engine/graph/graph_values.hpp"

namespace whowins::engine {

/// Follows the moves played from the starts, and solves the chain of chance that remains.
Forecast forecast_of_graph(const Ledger& ledger, const Graph& graph, const KeyIndex& keys,
                           const GraphValues& values, Watch& watch);

}  // namespace whowins::engine

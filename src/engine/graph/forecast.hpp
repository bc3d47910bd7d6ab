#pragma once

#include "engine/engine.hpp"
#include "engine/graph/graph_values.hpp"

namespace whowins::engine {

/// Follows the moves played from one position, and solves the chain of chance that remains.
Forecast forecast_from(const Ledger& ledger, const Graph& graph, const GraphValues& values, Index root,
                       int mover, Watch& watch);

}  // namespace whowins::engine

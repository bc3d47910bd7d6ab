#pragma once

#include <memory>

#include "engine/engine.hpp"
#include "engine/graph/graph.hpp"

namespace whowins::engine {

/// Solves a game whose whole graph is stored.
std::unique_ptr<Solution> solve_graph(const Ledger& ledger, Graph graph, KeyIndex keys, Precision precision,
                                      Watch& watch);

}  // namespace whowins::engine

#pragma once

#include "engine/graph/graph.hpp"
#include "engine/verdict.hpp"

namespace whowins::engine {

/// Solves a game for the prize with one or two players and no chance, whether or not positions repeat.
BigArray<Verdict> retrograde_analysis(const Graph& graph, Watch& watch);

}  // namespace whowins::engine

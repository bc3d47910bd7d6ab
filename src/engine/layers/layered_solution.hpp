#pragma once

#include <memory>

#include "engine/engine.hpp"
#include "engine/graph/graph.hpp"

namespace whowins::engine {

/// Solves a game layer by layer, if the first part of its graph suggests a rank and the rest bears it out.
/// Null otherwise, and also where the rules go wrong: the stored graph then shows the way to the error.
std::unique_ptr<Solution> solve_by_layers(const Ledger& ledger, const Graph& sample, const KeyIndex& keys,
                                          Precision precision, Watch& watch, const Tuning& tuning);

}  // namespace whowins::engine

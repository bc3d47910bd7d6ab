#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/graph/graph.hpp"

namespace whowins::engine {

/// Weights for the game's measures under which every move of the sample raises their sum, the rank.
/// It is only a guess for the rest of the game, to be checked at each move.
std::optional<std::vector<std::int64_t>> guess_rank(const BatchGame& game, const Graph& sample,
                                                    const KeyIndex& keys);

std::int64_t weighted_sum(const std::vector<std::int64_t>& weights,
                          const std::vector<std::int64_t>& measures);

}  // namespace whowins::engine

#pragma once

#include <memory>
#include <string>

#include "document/findings.hpp"
#include "model/coalition_game.hpp"
#include "whowins/options.hpp"

namespace whowins::coalitions {

/// By the concept of `options`, which is one for coalitions or the usual one.
std::unique_ptr<Findings> solve(std::string name, CoalitionGame game, const Options& options, Watch& watch);

}  // namespace whowins::coalitions

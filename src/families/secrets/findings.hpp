#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/watch.hpp"
#include "document/findings.hpp"
#include "model/staged_game.hpp"
#include "model/tree.hpp"

namespace whowins::secrets {

/// Rules with secrets. `parameters` is the answer's key of that name.
std::unique_ptr<Findings> solve(std::string title, Facts parameters,
                                const std::shared_ptr<const StagedGame>& rules, const Options& options,
                                Watch& watch);

/// Their `statistics`, with the counts of information sets unless a position can repeat.
std::unique_ptr<Findings> with_set_counts(std::unique_ptr<Findings> statistics,
                                          std::shared_ptr<const StagedGame> rules, Watch& watch);

/// A tree with perfect recall and no symbols, to the gap that `options` has.
std::unique_ptr<Findings> iterate_tree(std::string title, Tree tree, const Options& options, Watch& watch);

}  // namespace whowins::secrets

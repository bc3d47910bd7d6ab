// A match for each family. The watch must outlive it.
#pragma once

#include <memory>

#include "families/heaps/solver.hpp"
#include "model/tree.hpp"
#include "play/match.hpp"
#include "rules/rules_game.hpp"

namespace whowins::play {

std::unique_ptr<Match> match_of(std::string title, std::shared_ptr<const rules::RulesGame> game,
                                Precision precision, Watch& watch);
std::unique_ptr<Match> match_of(heaps::Question question, Watch& watch);
/// The tree must have perfect recall.
std::unique_ptr<Match> match_of(std::string title, Tree tree, Watch& watch);

}  // namespace whowins::play

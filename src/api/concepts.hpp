// Which solution concept is for which kind of game, and the questions that only a concept asks.
#pragma once

#include <memory>

#include "api/format.hpp"
#include "document/findings.hpp"
#include "families/turns/solved_game.hpp"

namespace whowins {

/// Throws if the concept, or an option of one, is for another kind of file.
void refuse_foreign_concept(const OpenFile& open, const Options& options);
/// The same for a game written in code, which takes none.
void refuse_any_concept(const Options& options);

std::unique_ptr<Findings> solve_coalitions(const OpenFile& open, const Options& options, Watch& watch);
std::unique_ptr<Findings> solve_combinatorial(turns::Question question, const rules::RulesGame& game,
                                              Watch& watch);

}  // namespace whowins

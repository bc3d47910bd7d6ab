// The flags that look at a game as a tree of turns: --alpha-beta, --estimate, --depth, --only-best and
// --distribution.
#pragma once

#include "api/format.hpp"
#include "document/supplement.hpp"
#include "families/lookahead/alpha_beta.hpp"
#include "families/turns/solved_game.hpp"

namespace whowins {

/// Throws if any of them is given. `what` is the kind of question.
void refuse_tree_flags(const Options& options, std::string_view what);
/// Throws if two of them do not go together, or one needs rules and the game is a tree.
void require_fitting_tree_flags(const Options& options, bool is_tree);

/// Empty unless a trace is asked for.
std::optional<lookahead::Trace> trace_of(const Tree& tree, const Options& options, Watch& watch);
std::optional<lookahead::Trace> trace_of(const std::shared_ptr<const Game>& game, const Options& options,
                                         Watch& watch);
/// Adds the trace, whose value must be the answer's.
std::unique_ptr<Findings> with_trace(std::unique_ptr<Findings> findings,
                                     std::optional<lookahead::Trace> trace);

std::unique_ptr<Findings> estimate_rules(const OpenFile& open, turns::Question question,
                                         const std::shared_ptr<const rules::RulesGame>& game,
                                         const Options& options, Watch& watch);

}  // namespace whowins

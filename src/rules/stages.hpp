#pragma once

#include <memory>

#include "model/staged_game.hpp"
#include "rules/batch/recall.hpp"

namespace whowins::rules {

/// The first `plain_choices` are run by the plain evaluator, which is done with a small game before a circuit
/// could be made.
std::unique_ptr<StageExpander> make_stage_expander(batch::Memory& memory, std::size_t plain_choices);

}  // namespace whowins::rules

#pragma once

#include <memory>

#include "model/staged_game.hpp"
#include "rules/batch/recall.hpp"

namespace whowins::rules {

std::unique_ptr<StageExpander> make_stage_expander(batch::Memory& memory);

}  // namespace whowins::rules

#pragma once

#include <memory>

#include "model/batch_game.hpp"
#include "rules/batch/recall.hpp"

namespace whowins::rules::batch {

/// Translates rules, and makes them ready to run. The memory must outlive the program.
std::unique_ptr<BatchProgram> compile(Memory& memory, const BatchPlan& plan);

}  // namespace whowins::rules::batch

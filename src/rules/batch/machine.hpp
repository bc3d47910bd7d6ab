#pragma once

#include <memory>

#include "model/batch_game.hpp"
#include "rules/batch/job.hpp"
#include "rules/batch/recall.hpp"

namespace whowins::rules::batch {

/// Translates rules, and makes them ready to run. The memory must outlive the program.
std::unique_ptr<BatchProgram> compile(Memory& memory, const BatchPlan& plan, const Job& job = {});

}  // namespace whowins::rules::batch

#pragma once

#include <memory>

#include "model/patterns.hpp"
#include "rules/batch/recall.hpp"

namespace whowins::rules::batch {

/// Null unless every move unrolls, and few bits control each.
std::unique_ptr<PatternReader> make_pattern_reader(const Rules& rules);

}  // namespace whowins::rules::batch

#pragma once

#include <memory>

#include "model/search_aids.hpp"
#include "rules/batch/recall.hpp"

namespace whowins::rules {

/// The rules must declare this hint.
std::unique_ptr<HintReader> make_hint_reader(batch::Memory& memory, Hint hint);

}  // namespace whowins::rules

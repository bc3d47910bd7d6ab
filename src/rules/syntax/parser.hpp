#pragma once

#include <vector>

#include "rules/syntax/syntax.hpp"

namespace whowins::rules {

/// The declarations of a rules file, as written. Spans point into `source`.
std::vector<Declaration> parse(const Source& source);

}  // namespace whowins::rules

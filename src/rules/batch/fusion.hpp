#pragma once

#include "rules/batch/circuit.hpp"

namespace whowins::rules::batch {

/// Most of a test for lines on a board is long chains of `and`, `or` and `not`. A `not` joins each `and` that
/// uses it, and an `and` or `or` joins its user if it has only one. Each saves a call and a column.
Circuit fuse(Circuit circuit);

}  // namespace whowins::rules::batch

#pragma once

#include "base/source.hpp"
#include "base/watch.hpp"
#include "whowins/answer.hpp"

namespace whowins::formats {

/// A CSV file with the columns `player`, `at`, `move` and `probability`, as a list shaped like an answer's
/// `strategies`. Semicolons or tabs may part the cells, as spreadsheets save them.
Facts read_strategy_table(const Source& source, Watch& watch);

}  // namespace whowins::formats

// The whole strategy: every position that is not final, nearest to the start first.
#pragma once

#include <functional>

#include "document/document.hpp"
#include "families/turns/analysis.hpp"
#include "whowins/answer.hpp"

namespace whowins::turns {

/// The positions as an answer holds them.
struct PositionTable {
    Table table;
    Facts::List facts;
};

/// Throws past a limit on their number.
PositionTable tabulate_positions(const Analysis& analysis);
/// The header, then a row for each position. Only their keys are held.
void stream_positions(const Analysis& analysis, const std::function<void(const Strings&)>& take_row);

}  // namespace whowins::turns

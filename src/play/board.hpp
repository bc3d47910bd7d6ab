#pragma once

#include <optional>

#include "document/document.hpp"
#include "rules/program.hpp"
#include "whowins/answer.hpp"

namespace whowins::play {

/// The variables of a position: arrays as grids, and heaps as rows of marbles. What a `viewer` does not
/// see is a `?`.
Document draw_board(const rules::Program& program, const std::vector<std::int64_t>& cells,
                    std::optional<int> viewer = {});
/// The same for programs: each value as the rules spell it, and each array as a list.
Facts::Record variables_of(const rules::Program& program, const std::vector<std::int64_t>& cells,
                           std::optional<int> viewer = {});

}  // namespace whowins::play

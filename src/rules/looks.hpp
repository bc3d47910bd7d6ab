// How variables look. Rules do not say, so their types and names are the only guide.
#pragma once

#include "rules/program.hpp"

namespace whowins::rules {

/// Whether it is drawn as marbles.
bool is_heap(const Variable& variable);
/// A board declared as [columns][rows] stands upright, with row 0 at the bottom.
bool is_upright(const Program& program, const Variable& variable);
/// The side of the square that a flat board is folded into, or else 0.
std::size_t folded_side(const Variable& variable);

/// The places of a board's cells within the variable, in rows from the top. Empty if it is no board.
std::vector<std::vector<std::size_t>> board_of(const Program& program, const Variable& variable);
/// What a cell of a board shows: a number, a dot, or a name, by its first letter if that tells it apart.
/// Empty for an empty cell.
std::string mark_of(const Program& program, const Variable& variable, std::int64_t cell);

}  // namespace whowins::rules

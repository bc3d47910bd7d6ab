// Python's numbers as the text that the readers take.
#pragma once

#include <string>

#include "interpreter.hpp"

namespace whowins::python {

/// The number that was most likely meant: a short decimal, or a simple fraction that rounds to it, or else
/// its shortest decimal. It must be finite.
std::string spell_float(double number);
std::string spell_single(float number);

/// The payoffs of a .nfg file, from a flat list of cells for each player. With `is_zero_sum` there is one
/// list, and the second player gets its negatives. `tables.spell(player, index)` words each cell that is
/// neither a small `int` nor a finite `float`.
nb::bytes spell_payoffs(const nb::list& cells, bool is_zero_sum, nb::handle tables);

}  // namespace whowins::python

#pragma once

#include <vector>

#include "rules/program.hpp"

namespace whowins::rules {

/// For each cell, whether no play from the rules' own start can assign it. Such a cell needs no room in a
/// key.
std::vector<bool> find_fixed_cells(const Program& program);

}  // namespace whowins::rules

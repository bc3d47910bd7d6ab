// Reads a move as a person types it.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace whowins {

/// The indices of the `names` that `typed` could mean: none, one, or several if it is ambiguous.
/// The closest reading that fits any name decides: the exact name; the same words, whatever the spaces,
/// commas, brackets and letter case (`mark 0 2`); the arguments alone (`0 2`); the name alone (`mark`);
/// one of its numbers (`3` for `offer 3`). Of names that are the same, only the first counts.
std::vector<std::size_t> match_moves(std::string_view typed, const Strings& names);

}  // namespace whowins

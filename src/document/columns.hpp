#pragma once

#include <cstddef>
#include <vector>

#include "document/document.hpp"

namespace whowins {

/// In characters.
std::vector<std::size_t> column_widths(const Table& table);
/// The columns in blocks that fit `page` with two blanks before each column. The first leads every block.
std::vector<std::vector<std::size_t>> column_blocks(const std::vector<std::size_t>& widths, std::size_t page);

}  // namespace whowins

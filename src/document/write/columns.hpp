#pragma once

#include <cstddef>
#include <vector>

#include "document/document.hpp"

namespace whowins {

/// In characters.
std::vector<std::size_t> column_widths(const Table& table);
/// The widest columns are narrowed until all fit `page`, but none below its longest word.
std::vector<std::size_t> squeezed_widths(const Table& table, std::size_t page);
/// The columns in blocks that fit `page` with two spaces before each column. The first leads every block.
std::vector<std::vector<std::size_t>> column_blocks(const std::vector<std::size_t>& widths, std::size_t page);

}  // namespace whowins

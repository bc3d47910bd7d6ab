// Signs that a table whose names are settled may still not be what it seems. Each gives a warning.
#pragma once

#include "formats/table/table.hpp"

namespace whowins::formats {

/// For rows without names.
void doubt_list_of_cells(Page& page, const std::vector<Line>& rows, bool has_header);
void doubt_payoffs_in_names(Page& page, const Fields& row_names);
/// `noun` is "row" or "column". Names are unmarked if nothing but their own letters says that they are names.
void doubt_names(Page& page, const Fields& names, std::string_view noun, bool is_unmarked);

}  // namespace whowins::formats

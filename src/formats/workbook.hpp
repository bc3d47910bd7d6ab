#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/watch.hpp"

namespace whowins::formats {

/// Whether the bytes start as a spreadsheet's own file does, of a kind that is read or not.
bool is_workbook(std::string_view bytes);

struct Sheet {
    std::string name;
    std::string text;  ///< Its stored values, separated by tabs. Line n is row n.
};

/// The sheet of an .xlsx file that is called `wanted`, or else its first that is neither empty nor hidden.
Sheet read_sheet(const std::string& file, std::string_view bytes, const std::optional<std::string>& wanted,
                 Watch& watch);

}  // namespace whowins::formats

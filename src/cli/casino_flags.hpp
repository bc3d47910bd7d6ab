#pragma once

#include <optional>

#include "cli/command.hpp"
#include "whowins/number.hpp"

namespace whowins::cli {

/// "10", "$2.50", "x" or "2x + 1"; nothing if the flag is not given.
std::optional<Number> read_amount(const Arguments& arguments, const std::string& flag);

}  // namespace whowins::cli

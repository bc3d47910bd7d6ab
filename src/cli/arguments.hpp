#pragma once

#include <string>
#include <variant>

#include "commands/commands.hpp"

namespace whowins::cli {

/// The request that the arguments make, or text such as help that answers them at once. Throws an `Error`.
std::variant<commands::Request, std::string> read_arguments(const Strings& arguments, TextStyle style);

}  // namespace whowins::cli

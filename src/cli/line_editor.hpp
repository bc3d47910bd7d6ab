#pragma once

#include <functional>
#include <optional>
#include <string>

#include "commands/commands.hpp"

namespace whowins::cli {

/// Shows a prompt and reads a line, in which Tab completes to one of the words. Gives nothing once input has
/// ended.
using Asker = std::function<std::optional<std::string>(const std::string& prompt, const Strings& words)>;

/// With history and completion. Empty unless both input and output are a terminal.
Asker open_line_editor();

}  // namespace whowins::cli

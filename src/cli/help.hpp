#pragma once

#include "cli/command.hpp"

namespace whowins::cli {

/// Text that fits the terminal, ending in a newline.
std::string paragraph(std::string_view text);
/// A name with its meaning from `column` on: beside it if there is room, or else below.
std::string entry(std::string_view name, std::string_view meaning, std::size_t column);

std::string help_for(const Command& command);
std::string help_for(const std::vector<Command>& commands);

}  // namespace whowins::cli

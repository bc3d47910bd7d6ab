// The table of commands in words: as help, a man page, completions and a part of the manual.
#pragma once

#include <cstddef>
#include <string>

#include "commands/commands.hpp"

namespace whowins::commands {

/// "1.1.0".
std::string_view version();

/// Each fits `width` columns, but for the examples of commands, which must stay whole to be pasted.
std::string general_help(std::size_t width);
std::string help_for(const Command& command, std::size_t width);
std::string list_examples(std::size_t width);

std::string man_page();
std::string bash_completion();
std::string zsh_completion();
/// In Markdown, with links that start from docs/.
std::string table_of_flags();

}  // namespace whowins::commands

// The flags that mean the same in every command.
#pragma once

#include <initializer_list>

#include "cli/command.hpp"
#include "whowins/solve.hpp"

namespace whowins::cli {

/// A command's own flags, then the shared ones with these names.
std::vector<Flag> with_shared(std::vector<Flag> own, std::initializer_list<std::string_view> names);

/// Also checks the flags that `present` will need, so that a mistake is reported before a long run.
Options read_options(const Arguments& arguments);
/// GAME [name=value ...] and --from.
GameFile read_game(const Arguments& arguments);
/// Throws if writing `output` would replace the file that is read.
void require_other_file(const std::string& input, const std::string& output);
/// Which of the names the flag has; the first if it is not given.
std::size_t read_choice(const Arguments& arguments, const std::string& flag, const Strings& names);
/// A whole number such as 25, 1e6 or 10^6.
std::uint64_t read_count(const Arguments& arguments, const std::string& flag, std::uint64_t least,
                         std::uint64_t most);

/// Writes the files that were asked for, and prints the answer.
void present(const Solution& solution, const Arguments& arguments);

}  // namespace whowins::cli

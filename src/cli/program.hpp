#pragma once

#include "commands/commands.hpp"

namespace whowins::cli {

/// Answers a command line, and gives the exit status. Of a team, only the leader prints or fails.
int run(const Strings& arguments, Team* team = nullptr);

}  // namespace whowins::cli

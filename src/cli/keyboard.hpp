#pragma once

#include "cli/command.hpp"
#include "play/match.hpp"

namespace whowins::cli {

/// --as and --seed.
std::vector<Flag> play_flags();

/// Plays on standard input and output; on a terminal, with line editing and completion.
void play_at_keyboard(play::Match& match, const Arguments& arguments);

}  // namespace whowins::cli

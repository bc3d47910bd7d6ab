#pragma once

#include "whowins/session.hpp"

namespace whowins::cli {

/// Plays on standard input and output; on a terminal, with line editing and completion.
void play_at_keyboard(Session& session);

}  // namespace whowins::cli

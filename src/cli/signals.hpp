// The ways in which the program ends suddenly. Each clears the progress line, removes an unfinished file and
// puts the terminal back.
#pragma once

#include "whowins/options.hpp"

namespace whowins::cli {

/// For Ctrl-C, a closed pipe and the like.
void handle_signals();

/// The library stops at its memory limit when it next looks. This ends the program, with status 3, in the
/// long steps where it cannot look, such as those inside GMP and Clp; and likewise when the system refuses
/// GMP memory. A signal handler must be able to call the meter.
void guard_memory(const Limits& limits, bool answers_in_json);

}  // namespace whowins::cli

// What the command line does without under Node, which has no signals, timers, terminal or libedit.
#include "cli/line_editor.hpp"
#include "cli/signals.hpp"

namespace whowins::cli {

void handle_signals() {}
void guard_memory(const Limits& /*limits*/, bool /*answers_in_json*/) {}
Asker open_line_editor() { return nullptr; }

}  // namespace whowins::cli

// Emscripten takes every standard stream for a terminal, and then fails when it is asked about one.
extern "C" int isatty(int /*descriptor*/) { return 0; }
extern "C" int ioctl(int /*descriptor*/, int /*request*/, ...) { return -1; }

// Standard output and standard error.
#pragma once

#include <string_view>

#include "whowins/solve.hpp"

namespace whowins::cli {

/// Writes to standard output, and throws if that fails.
void print(std::string_view text);
TextStyle output_style();

/// Writes "warning: ..." or "note: ..." on standard error.
void remark(std::string_view kind, std::string_view text);
/// Shows progress on standard error if that is a terminal, once the program has run for a second.
void show_progress(const Progress& progress);
void clear_progress();

/// Notes the terminal's modes, for `restore_terminal`.
void keep_terminal_modes();
/// A signal handler may call it.
void restore_terminal();

}  // namespace whowins::cli

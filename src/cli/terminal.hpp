// Everything that the program sends to the outside: standard output, progress and files.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#include "whowins/solve.hpp"

namespace whowins::cli {

/// Makes Ctrl-C clear the progress line and remove an unfinished file before it ends the program.
void handle_signals();

/// Notes the terminal's modes, for `abandon_output` to restore.
void keep_terminal_modes();
/// Tidies up before a sudden end. A signal handler may call it.
void abandon_output();

/// Writes to standard output, and throws if that fails.
void print(std::string_view text);
TextStyle output_style();

/// Shows progress on standard error if that is a terminal, once the program has run for a second.
void show_progress(const Progress& progress);
void clear_progress();
/// Writes "note: ..." on standard error.
void show_note(std::string_view text);

/// A file that appears whole or not at all: it is written under another name, and renamed by `commit`.
class OutputFile {
public:
    explicit OutputFile(std::string path);
    OutputFile(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view text);
    void commit();

private:
    [[noreturn]] void fail() const;

    std::string path_;
    std::string target_;
    std::string draft_;  ///< Empty for a device or a pipe, which is written directly.
    std::FILE* file_ = nullptr;
};

void write_file(const std::string& path, std::string_view text);

}  // namespace whowins::cli

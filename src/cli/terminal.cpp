#include "cli/terminal.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "commands/console.hpp"

namespace whowins::cli {
namespace {

using Clock = std::chrono::steady_clock;

// A signal handler can reach only these.
std::atomic<bool> progress_shown = false;
termios first_modes{};
std::atomic<bool> has_first_modes = false;

const Clock::time_point program_start = Clock::now();

std::size_t columns(int descriptor) {
    winsize size{};
    return ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

bool is_capable_terminal(int descriptor) {
    const char* kind = std::getenv("TERM");
    return isatty(descriptor) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

}  // namespace

void keep_terminal_modes() { has_first_modes = tcgetattr(STDIN_FILENO, &first_modes) == 0; }

void restore_terminal() {
    clear_progress();
    if (has_first_modes) tcsetattr(STDIN_FILENO, TCSANOW, &first_modes);
}

void print(std::string_view text) {
    clear_progress();
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw Error(ErrorCode::limit, fmt::format("cannot write the answer: {}", std::strerror(errno)), {},
                    {}, Cause::system);
    }
}

TextStyle output_style() {
    const char* no_colour = std::getenv("NO_COLOR");
    return {std::min<std::size_t>(columns(STDOUT_FILENO), 100),
            is_capable_terminal(STDOUT_FILENO) && (no_colour == nullptr || *no_colour == '\0')};
}

void show_progress(const Progress& progress) {
    static Clock::time_point next = program_start + std::chrono::seconds(1);
    if (Clock::now() < next || !is_capable_terminal(STDERR_FILENO)) return;
    next = Clock::now() + std::chrono::milliseconds(200);
    progress_shown = true;
    std::fputs(("\r" + commands::progress_line(progress, columns(STDERR_FILENO) - 1) + "\x1B[K").c_str(),
               stderr);
}

void clear_progress() {
    if (progress_shown.exchange(false) && write(STDERR_FILENO, "\r\x1B[K", 4) < 0) progress_shown = true;
}

void remark(std::string_view kind, std::string_view text) {
    clear_progress();
    std::fputs(commands::remark_line(kind, text).c_str(), stderr);
}

}  // namespace whowins::cli

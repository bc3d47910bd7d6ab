#include "cli/terminal.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <cmath>
#include <csignal>
#include <cstring>
#include <filesystem>

#include "base/text.hpp"

namespace whowins::cli {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

// A signal handler can reach only these.
std::atomic<bool> progress_shown = false;
std::atomic<const char*> unfinished_file = nullptr;

termios first_modes{};
std::atomic<bool> has_first_modes = false;

const Clock::time_point program_start = Clock::now();

extern "C" void on_signal(int number) {
    abandon_output();
    std::signal(number, SIG_DFL);
    std::raise(number);
}

std::size_t columns(int descriptor) {
    winsize size{};
    return ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

bool is_capable_terminal(int descriptor) {
    const char* kind = std::getenv("TERM");
    return isatty(descriptor) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

std::string time_in_words(double seconds) {
    if (seconds < 90) return fmt::format("{:.0f} s", std::ceil(seconds));
    return seconds < 90 * 60 ? fmt::format("{:.0f} min", seconds / 60)
                             : fmt::format("{:.1f} h", seconds / 3600);
}

std::string progress_in_words(const Progress& progress) {
    const auto done = static_cast<double>(progress.done);
    // Work that has passed its total was only estimated.
    if (progress.done == 0 || progress.done > progress.total) {
        const auto rate = static_cast<std::uint64_t>(done / std::max(progress.seconds, 1e-3));
        return fmt::format("{} {}, {} a second", with_commas(progress.done), progress.unit,
                           with_commas(rate));
    }
    constexpr int bar_width = 20;
    const double share = done / static_cast<double>(progress.total);
    return fmt::format("[{:<{}}] {}%, about {} left",
                       std::string(static_cast<std::size_t>(share * bar_width), '#'), bar_width,
                       static_cast<int>(100 * share), time_in_words(progress.seconds * (1 - share) / share));
}

}  // namespace

void handle_signals() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        if (std::signal(number, on_signal) == SIG_IGN) std::signal(number, SIG_IGN);
    }
    std::signal(SIGXFSZ, SIG_IGN);  // The write then fails, and is reported.
}

void keep_terminal_modes() { has_first_modes = tcgetattr(STDIN_FILENO, &first_modes) == 0; }

void abandon_output() {
    clear_progress();
    if (const char* path = unfinished_file.load()) unlink(path);
    if (has_first_modes) tcsetattr(STDIN_FILENO, TCSANOW, &first_modes);
}

void print(std::string_view text) {
    clear_progress();
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw Error(ErrorCode::limit, fmt::format("cannot write the answer: {}", std::strerror(errno)));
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
    const std::string line = fmt::format("{}: {}, {}", progress.stage, progress_in_words(progress),
                                         bytes_in_words(progress.memory));
    progress_shown = true;
    std::fputs(("\r" + shorten(line, columns(STDERR_FILENO) - 1) + "\x1B[K").c_str(), stderr);
}

void clear_progress() {
    if (progress_shown.exchange(false) && write(STDERR_FILENO, "\r\x1B[K", 4) < 0) progress_shown = true;
}

void show_note(std::string_view text) {
    clear_progress();
    std::fputs(fmt::format("note: {}\n", text).c_str(), stderr);
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
    std::error_code unknown;
    const fs::file_status status = fs::status(path_, unknown);
    if (!fs::exists(status) || fs::is_regular_file(status)) {
        target_ = fs::exists(status) ? fs::canonical(path_, unknown).string() : path_;
        if (fs::exists(status) && access(target_.c_str(), W_OK) != 0) fail();
        draft_ = (fs::path(target_).parent_path() / fmt::format(".whowins-{}.tmp", getpid())).string();
        unfinished_file = draft_.c_str();
    }
    file_ = draft_.empty() ? std::fopen(path_.c_str(), "wb") : std::fopen(draft_.c_str(), "wbx");
    if (file_ == nullptr) {
        unfinished_file = nullptr;
        fail();
    }
    if (fs::is_regular_file(status)) fs::permissions(draft_, status.permissions(), unknown);
}

OutputFile::~OutputFile() {
    if (file_ != nullptr) std::fclose(file_);
    if (!draft_.empty()) unlink(draft_.c_str());
    unfinished_file = nullptr;
}

void OutputFile::write(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), file_) != text.size()) fail();
}

void OutputFile::commit() {
    if (std::fclose(std::exchange(file_, nullptr)) != 0) fail();
    if (!draft_.empty() && std::rename(draft_.c_str(), target_.c_str()) != 0) fail();
}

void OutputFile::fail() const {
    const int cause = errno;
    throw Error(
        cause == ENOSPC || cause == EDQUOT || cause == EFBIG ? ErrorCode::limit : ErrorCode::bad_input,
        fmt::format("cannot write '{}': {}", path_, std::strerror(cause)));
}

void write_file(const std::string& path, std::string_view text) {
    OutputFile file(path);
    file.write(text);
    file.commit();
}

}  // namespace whowins::cli

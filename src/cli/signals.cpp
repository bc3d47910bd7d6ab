#include "cli/signals.hpp"

#include <fmt/format.h>
#include <gmp.h>
#include <sys/time.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <tuple>

#include "cli/terminal.hpp"
#include "commands/commands.hpp"

namespace whowins::cli {
namespace {

// Written beforehand, since a signal handler cannot allocate.
struct LastWords {
    std::string text;
    std::string json;
};

struct Guard {
    std::function<std::uint64_t()> meter;
    std::uint64_t ceiling;
    LastWords over_limit;
    LastWords refused;
};

const Guard* guard = nullptr;

void abandon_output() {
    restore_terminal();
    if (const char* path = Disk::draft()) unlink(path);
}

extern "C" void on_signal(int number) {
    abandon_output();
    std::signal(number, SIG_DFL);
    std::raise(number);
}

[[noreturn]] void give_up(const LastWords& words) {
    abandon_output();
    for (const auto& [descriptor, text] :
         {std::pair{STDERR_FILENO, &words.text}, {STDOUT_FILENO, &words.json}})
        std::ignore = write(descriptor, text->data(), text->size());
    _exit(static_cast<int>(ErrorCode::limit));
}

extern "C"
#ifdef __x86_64__
    __attribute__((force_align_arg_pointer))  // QEMU 7 calls signal handlers on a misaligned stack.
#endif
    void
    on_tick(int /*number*/) {
    const int interrupted = errno;
    if (guard->meter() > guard->ceiling) give_up(guard->over_limit);
    errno = interrupted;
}

void* granted(void* block) {
    if (block == nullptr) give_up(guard->refused);
    return block;
}

}  // namespace

void handle_signals() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        if (std::signal(number, on_signal) == SIG_IGN) std::signal(number, SIG_IGN);
    }
    std::signal(SIGXFSZ, SIG_IGN);  // The write then fails, and is reported.
}

void guard_memory(const Limits& limits, bool answers_in_json) {
    const auto last_words = [&](const Error& error) {
        return LastWords{error.text(), answers_in_json ? commands::json_of(error) : ""};
    };
    const std::uint64_t limit = limits.memory;
    // The slack lets the library speak first, since it can say how far it got.
    constexpr std::uint64_t slack = 16 << 20;
    guard = new Guard{
        limits.meter, limits.meter() + limit + limit / 16 + slack,
        last_words({ErrorCode::limit,
                    fmt::format("the memory limit of {} was reached", bytes_in_words(limit)),
                    "allow more with --memory, or make the problem smaller"}),
        last_words({ErrorCode::limit, "the system has no more memory to give", "make the problem smaller"})};
    mp_set_memory_functions([](std::size_t bytes) { return granted(std::malloc(bytes)); },
                            [](void* block, std::size_t /*old*/, std::size_t bytes) {
                                return granted(std::realloc(block, bytes));
                            },
                            nullptr);
    struct sigaction action {};
    action.sa_handler = on_tick;
    action.sa_flags = SA_RESTART;
    sigaction(SIGPROF, &action, nullptr);
    const itimerval every_few_milliseconds{{0, 8000}, {0, 8000}};
    setitimer(ITIMER_PROF, &every_few_milliseconds, nullptr);
}

}  // namespace whowins::cli

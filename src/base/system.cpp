#include "base/system.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace whowins {
namespace {

std::uint64_t peak_bytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return usage.ru_maxrss;
#else
    return std::uint64_t{1024} * usage.ru_maxrss;
#endif
}

}  // namespace

std::uint64_t resident_bytes() {
#ifdef __EMSCRIPTEN__
    return reinterpret_cast<std::uintptr_t>(sbrk(0));
#endif
    const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file < 0) return peak_bytes();
    std::array<char, 64> text{};
    char* const end = text.data() + std::max<ssize_t>(read(file, text.data(), text.size()), 0);
    close(file);
    std::uint64_t pages = 0;
    if (const char* space = std::find(text.data(), end, ' '); space != end)
        std::from_chars(space + 1, end, pages);
    return pages * page_bytes();
}

std::uint64_t page_bytes() { return static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE)); }

#ifdef __linux__
namespace {

std::int64_t faults_of(int who) {
    rusage usage{};
    getrusage(who, &usage);
    return usage.ru_minflt;
}

}  // namespace

std::int64_t faults_of_process() { return faults_of(RUSAGE_SELF); }

std::int64_t faults_of_thread(int number) {
    if (number == this_thread_number()) return faults_of(RUSAGE_THREAD);
    // The count is the eighth field after the thread's name, which is in brackets and may hold anything.
    std::string line;
    std::getline(std::ifstream("/proc/self/task/" + std::to_string(number) + "/stat"), line, '\0');
    std::istringstream fields(line.substr(line.rfind(')') + 1));
    for (int skipped = 0; skipped < 7; ++skipped) fields >> line;
    std::int64_t faults = 0;
    fields >> faults;
    return faults;
}

int this_thread_number() { return static_cast<int>(syscall(SYS_gettid)); }
#else
std::int64_t faults_of_process() { return 0; }
std::int64_t faults_of_thread(int /*number*/) { return 0; }
int this_thread_number() { return 0; }
#endif

std::optional<std::uint64_t> container_limit(const std::string& root) {
    namespace fs = std::filesystem;
    std::optional<std::uint64_t> least;
    const auto climb = [&](const char* mount, fs::path group, const char* file) {
        for (;; group = group.parent_path()) {
            // A group without a limit says "max".
            if (std::uint64_t limit = 0; std::ifstream(fs::path(root) / mount / group / file) >> limit)
                least = std::min(least.value_or(limit), limit);
            if (group.empty()) return;
        }
    };
    // A line is "0::/path" for version 2 of control groups, and "4:memory:/path" for version 1.
    fs::path unified;
    fs::path of_memory;
    std::ifstream groups(fs::path(root) / "proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        const fs::path group = fs::path(line.substr(line.find(":/") + 1)).relative_path();
        if (line.starts_with("0::")) unified = group;
        if (line.find(":memory:") != std::string::npos) of_memory = group;
    }
    climb("sys/fs/cgroup", unified, "memory.max");
    climb("sys/fs/cgroup/memory", of_memory, "memory.limit_in_bytes");
    return least;
}

std::uint64_t default_memory() {
#ifdef __EMSCRIPTEN__
    return std::uint64_t{3} << 29;  // The heap ends at 4 GiB, and can grow to nearly twice what is in use.
#endif
    static const std::uint64_t installed = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * page_bytes();
    static const std::uint64_t allowed = std::min(installed, container_limit().value_or(installed));
    return allowed / 4 * 3;
}

bool is_standard_input(const std::string& path) {
    struct stat input {};
    struct stat named {};
    return fstat(STDIN_FILENO, &input) == 0 && S_ISREG(input.st_mode) && stat(path.c_str(), &named) == 0 &&
           input.st_dev == named.st_dev && input.st_ino == named.st_ino;
}

std::chrono::steady_clock::time_point roughly_now() {
#ifdef __linux__
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return std::chrono::steady_clock::time_point(std::chrono::seconds(now.tv_sec) +
                                                 std::chrono::nanoseconds(now.tv_nsec));
#else
    return std::chrono::steady_clock::now();
#endif
}

}  // namespace whowins

#include "base/memory.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <fstream>

namespace whowins {

std::uint64_t resident_bytes() {
    const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file < 0) return 0;
    std::array<char, 64> text{};
    char* const end = text.data() + std::max<ssize_t>(read(file, text.data(), text.size()), 0);
    close(file);
    std::uint64_t pages = 0;
    if (const char* blank = std::find(text.data(), end, ' '); blank != end)
        std::from_chars(blank + 1, end, pages);
    return pages * getpagesize();
}

std::uint64_t default_memory() {
    std::uint64_t available = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * getpagesize();
    for (const char* path : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
        if (std::uint64_t limit = 0; std::ifstream(path) >> limit) available = std::min(available, limit);
    }
    return available / 4 * 3;
}

}  // namespace whowins

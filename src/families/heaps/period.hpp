#pragma once

#include <cstdint>

namespace whowins::heaps {

/// f(n + length) = f(n) for every n from `start` on.
struct Period {
    std::uint64_t start;
    std::uint64_t length;

    friend bool operator==(const Period&, const Period&) = default;
};

}  // namespace whowins::heaps

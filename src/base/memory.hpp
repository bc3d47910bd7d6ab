#pragma once

#include <cstdint>

namespace whowins {

/// What the process holds in RAM; 0 if the system does not say. A signal handler may call it.
std::uint64_t resident_bytes();

/// 75% of RAM, or of the container's limit.
std::uint64_t default_memory();

}  // namespace whowins

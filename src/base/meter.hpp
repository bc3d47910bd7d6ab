#pragma once

#include <cstdint>
#include <functional>

namespace whowins {

/// A meter for `Limits` that follows the process's resident memory, but leaves out what threads that do not
/// call it have taken. Where the system does not count by thread, it reads the whole process.
std::function<std::uint64_t()> meter_for_one_question();

}  // namespace whowins

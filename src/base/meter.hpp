#pragma once

#include <cstdint>
#include <functional>

namespace whowins {

/// A meter for `Limits` that follows the process's resident memory, but leaves out what threads that do not
/// call it have taken. Where the system does not count by thread, it reads the whole process.
std::function<std::uint64_t()> meter_for_one_question();

/// Asks the allocator to hand back what it holds for later, which a meter counts as in use.
void return_free_memory();

}  // namespace whowins

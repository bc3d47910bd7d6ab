#pragma once

#include <cstdint>

namespace whowins::cli {

/// The library stops at its memory limit when it next looks. This ends the program, with status 3, in the
/// long steps where it cannot look, such as those inside GMP and Clp; and likewise when the system
/// refuses GMP memory.
void guard_memory(std::uint64_t limit, bool answers_in_json);

}  // namespace whowins::cli

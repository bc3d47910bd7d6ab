#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "families/heaps/period.hpp"

namespace whowins::heaps::splitting {

struct PeriodSearch {
    std::optional<Period> proved;  ///< The least length, then the least start.
    /// If the last values repeat without a proof, how many values would prove that they go on so.
    std::optional<std::uint64_t> values_wanted;
};

/// Looks for a period that `values`, from heap 0, prove for an octal game whose last digit is for
/// taking `most_taken`. Needs no memory, and in practice reads each value about once.
[[nodiscard]] PeriodSearch prove_period(std::span<const std::uint16_t> values, std::uint64_t most_taken);

}  // namespace whowins::heaps::splitting

#pragma once

#include <cstddef>
#include <cstdint>

#include "model/batch_game.hpp"
#include "rules/batch/circuit.hpp"

namespace whowins::rules::batch {

constexpr std::size_t short_batch = 64;

struct Arguments {
    void* result = nullptr;  ///< Never one of the operands.
    const void* first = nullptr;
    const void* second = nullptr;
    const void* third = nullptr;
    std::int64_t detail = 0;
};

/// Runs one operation over a whole batch, or a short one. It is safe on any values at all, because
/// unused lanes hold whatever was there.
using Kernel = void (*)(const Arguments& arguments, bool is_short);

/// The kernel for this processor. Widths are bytes a lane.
Kernel find_kernel(Op op, int result_width, int operand_width);

}  // namespace whowins::rules::batch

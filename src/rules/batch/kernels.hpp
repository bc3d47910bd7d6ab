#pragma once

#include <array>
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

/// Whether the operation can take a constant second operand as its `detail`.
inline bool takes_constant(Op op) {
    return op == Op::add || op == Op::multiply || op == Op::bit_and || op == Op::bit_xor || op == Op::equal ||
           op == Op::less;
}

/// The kernel for this processor. Widths are bytes a lane; that of the operands is the last one's.
Kernel find_kernel(Op op, int result_width, int operand_width, bool has_constant);

/// A bit for each lane.
using LaneBits = std::array<std::uint64_t, batch_lanes / 64>;
/// Gives the lanes in which a column of truths is set.
using BitKernel = LaneBits (*)(const void* truths);
BitKernel find_bit_kernel();

}  // namespace whowins::rules::batch

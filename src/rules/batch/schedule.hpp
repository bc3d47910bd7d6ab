#pragma once

#include <cstddef>
#include <vector>

#include "model/batch_game.hpp"
#include "rules/batch/circuit.hpp"

namespace whowins::rules::batch {

/// Which operations of a circuit run, in what order, and where their columns lie in one block of memory.
struct Schedule {
    Schedule(const Circuit& circuit, const BatchPlan& plan);

    static constexpr std::size_t no_column = ~std::size_t{0};

    std::vector<Node> order;
    std::vector<std::size_t> offset;  ///< For each node, in bytes.
    std::size_t bytes = 0;
};

/// Whether an operation's second operand is a constant that its kernel takes as it is, with no column.
bool has_constant(const Circuit& circuit, const Operation& operation);

}  // namespace whowins::rules::batch

#pragma once

#include <cstddef>
#include <vector>

#include "rules/batch/circuit.hpp"

namespace whowins::rules::batch {

/// Which operations of a circuit run, and where their columns lie in one block of memory.
struct Schedule {
    explicit Schedule(const Circuit& circuit);

    std::vector<Node> order;
    std::vector<std::size_t> offset;  ///< For each node that has a column, in bytes.
    std::size_t bytes = 0;
};

}  // namespace whowins::rules::batch

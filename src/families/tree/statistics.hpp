#pragma once

#include "engine/engine.hpp"
#include "model/tree.hpp"

namespace whowins::tree {

/// Every node is a position, and chance's moves count like any other.
engine::Statistics measure(const Tree& tree);

}  // namespace whowins::tree

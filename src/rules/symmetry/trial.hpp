// Tests declared symmetries at given positions. Each call throws "not a symmetry" at the first that fails.
#pragma once

#include <span>
#include <vector>

#include "rules/batch/recall.hpp"
#include "rules/symmetry/rearrangement.hpp"

namespace whowins::rules {

/// By the plain evaluator. Where the rules go wrong at the position itself, a solver will say so.
void try_plainly(const batch::Rules& rules, std::span<const Declared> declarations, KeyView position);
/// In batches, for keys that follow one another.
void try_at(batch::Memory& memory, std::span<const Declared> declarations,
            std::span<const std::uint64_t> keys);
/// At the positions nearest to these, and along seeded random plays.
void try_from(batch::Memory& memory, std::span<const Declared> declarations,
              const std::vector<Outcome<Key>>& start);

}  // namespace whowins::rules

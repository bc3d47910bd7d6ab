#pragma once

#include <vector>

#include "engine/cycles/arena.hpp"
#include "numbers/interval.hpp"

namespace whowins::engine {

template <class Value>
struct Play {
    std::vector<Value> values;  ///< As each node's mover sees them.
    Strategy played;
    bool is_proved =
        true;  ///< That each choice played is the first of the best, and not merely very near them.
};

/// Solves an arena in which every node maximises, and links flip where the mover changes.
Play<Rational> solve_arena(const Arena& arena, const std::vector<Rational>& constants, Watch& watch);
Play<Interval> solve_arena(const Arena& arena, const std::vector<Interval>& constants, Watch& watch);

}  // namespace whowins::engine

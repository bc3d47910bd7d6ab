#pragma once

#include <gmpxx.h>

#include <memory>
#include <vector>

#include "model/heap_rule.hpp"
#include "whowins/game.hpp"

namespace whowins {

/// Heaps as a `Game`. Heaps keep their places unless the rule splits them; then they are kept sorted.
std::shared_ptr<const Game> make_heap_game(HeapRule rule, const std::vector<mpz_class>& heaps, bool misere);

}  // namespace whowins

// What a counter's true count says of the cards to come.
#pragma once

#include <optional>

#include "model/blackjack.hpp"

namespace whowins::blackjack {

/// What the counter adds for each card that is seen, by rank.
using Tags = std::array<Rational, ten + 1>;

inline Tags hi_lo() { return {0, -1, 1, 1, 1, 1, 1, 0, 0, 0, -1}; }

/// The infinite shoe that stands for `rest` at a true count; nothing if some rank's share would be negative.
std::optional<Shoe> shoe_at_count(const Shoe& rest, const Tags& tags, const Rational& true_count);

}  // namespace whowins::blackjack

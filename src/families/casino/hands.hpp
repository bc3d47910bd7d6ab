#pragma once

#include <vector>

#include "model/blackjack.hpp"

namespace whowins::blackjack {

using HandIndex = std::uint16_t;

struct Hand {
    static constexpr HandIndex bust = 0;  ///< Also the index of the empty hand, to which no card leads.

    Cards cards;
    std::array<HandIndex, ten + 1> next{};  ///< After a card of each rank.
};

/// Every hand that is not bust, those of fewer cards first.
const std::vector<Hand>& all_hands();

/// The hand that the cards make, with those of another. It must not be bust.
HandIndex index_of(const Cards& cards, HandIndex index = 0);

}  // namespace whowins::blackjack

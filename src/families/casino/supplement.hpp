// What a counter asks beside the answer itself. Each is the same for a hand, for insurance and for a round.
#pragma once

#include <functional>

#include "base/watch.hpp"
#include "document/supplement.hpp"
#include "model/true_count.hpp"

namespace whowins::blackjack {

/// What one card fewer of each rank does to the moves of a hand, or of insurance.
Supplement effects_of_removal(const Blackjack& game, const Answer& answer, const Shoe& unseen,
                              const std::function<Answer(const Shoe&)>& solve);
/// The true counts at which the best move changes. In a round's deal the hand is empty, and the upcard is 0.
Supplement index_numbers(const Blackjack& game, const Deal& deal, const Tags& tags, Watch& watch);
/// Says how a true count is taken.
Supplement model_of_count(const Tags& tags);

}  // namespace whowins::blackjack

#pragma once

#include <string>

#include "model/blackjack.hpp"

namespace whowins::blackjack {

/// "6 decks", "an infinite shoe", or "a shoe of 5 cards (8,8,6,6,6)".
std::string shoe_in_words(const Blackjack& game, const Shoe& unseen);
/// Every rule, in a sentence.
std::string rules_in_words(const BlackjackRules& rules);
std::string convention_in_words();

}  // namespace whowins::blackjack

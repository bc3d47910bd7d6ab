#pragma once

#include <string_view>

#include "model/true_count.hpp"

namespace whowins::formats {

/// Reads "A,7", "k q" or "6x3, 8x2". `flag` names the list in errors.
blackjack::Cards read_cards(std::string_view text, std::string_view flag);
/// Reads "hi-lo", or ten numbers that balance over a deck.
blackjack::Tags read_tags(std::string_view text);

}  // namespace whowins::formats

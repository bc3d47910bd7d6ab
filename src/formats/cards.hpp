#pragma once

#include <string_view>

#include "model/blackjack.hpp"

namespace whowins::formats {

/// Reads "A,7", "k q" or "6x3, 8x2". `flag` names the list in errors.
blackjack::Cards read_cards(std::string_view text, std::string_view flag);

}  // namespace whowins::formats

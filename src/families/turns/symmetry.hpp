// What an answer says of the rules' `symmetry` declarations. If there are none, it says nothing.
#pragma once

#include <string>

#include "whowins/answer.hpp"
#include "whowins/game.hpp"

namespace whowins::turns {

/// Adds the key `symmetry`.
void add_symmetry(const Game& game, Facts& facts);
/// A sentence or two, or none. `is_used` says whether one position stood for each class.
std::string symmetry_in_words(const Game& game, bool is_used);

}  // namespace whowins::turns

// What an answer says of the rules' `symmetry` declarations. If there are none, it says nothing.
#pragma once

#include "document/document.hpp"
#include "whowins/answer.hpp"
#include "whowins/game.hpp"

namespace whowins::turns {

/// Adds the key `symmetry`.
void add_symmetry(const Game& game, Facts& facts);
/// `is_used` says whether one position stood for each class.
void say_symmetry(const Game& game, bool is_used, Document& document);

}  // namespace whowins::turns

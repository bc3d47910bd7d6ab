#pragma once

#include <memory>

#include "interpreter.hpp"
#include "whowins/game.hpp"

namespace whowins::python {

/// The game of a `whowins._game.Numbered`, whose keys are the numbers of its positions. Call it only with the
/// GIL. It holds no reference, which the garbage collector could not see, so `numbered` must outlive its use.
std::shared_ptr<const Game> class_game(nb::handle numbered);

}  // namespace whowins::python

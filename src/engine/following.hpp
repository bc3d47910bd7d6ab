#pragma once

#include <functional>

#include "engine/engine.hpp"

namespace whowins::engine {

/// Which of a position's moves is played. Any thread may ask.
using Played = std::function<std::size_t(KeyView, const Turn&)>;

/// As `Solution::forecast`, but by following the moves played through the real positions. This is far slower,
/// and is for games whose solution does not hold their play as it is.
Forecast forecast_of_play(const Game& game, const Played& played, Precision precision, Watch& watch);

}  // namespace whowins::engine

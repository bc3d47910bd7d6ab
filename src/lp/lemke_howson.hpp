#pragma once

#include "model/strategic_game.hpp"

namespace whowins::lp {

/// One equilibrium of a two-player game, degenerate or not.
Profile lemke_howson(const StrategicGame& game, Watch& watch);

}  // namespace whowins::lp

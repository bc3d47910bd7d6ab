#pragma once

#include <string>

#include "base/source.hpp"
#include "base/watch.hpp"
#include "model/strategic_game.hpp"
#include "whowins/options.hpp"

namespace whowins::formats {

/// Gambit's strategic form, with either body.
StrategicGame read_nfg(const Source& source, Watch& watch);
std::string write_nfg(const StrategicGame& game);

/// A table of payoffs or of pairs, in any of the forms that people save or paste.
StrategicGame read_matrix(const Source& source, Comma comma, Watch& watch);
/// For two players.
std::string write_matrix(const StrategicGame& game, Watch& watch);

}  // namespace whowins::formats

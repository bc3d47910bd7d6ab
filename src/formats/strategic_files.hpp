#pragma once

#include <string>

#include "base/source.hpp"
#include "base/watch.hpp"
#include "model/strategic_game.hpp"
#include "whowins/options.hpp"

namespace whowins::formats {

/// Gambit's strategic form, with its payoffs listed by cell or by outcome.
StrategicGame read_nfg(const Source& source, Watch& watch);
std::string write_nfg(const StrategicGame& game);

/// What the user has said of a table.
struct TableHints {
    Comma comma = Comma::automatic;
    TableNames names = TableNames::automatic;
};

/// A table of payoffs or of pairs, in any of the forms that people save or paste; or a matrix for each
/// player. Where it has a second, less likely reading, a warning is added.
StrategicGame read_matrix(const Source& source, TableHints hints, Strings& warnings, Watch& watch);
/// For two players.
std::string write_matrix(const StrategicGame& game, Watch& watch);

}  // namespace whowins::formats

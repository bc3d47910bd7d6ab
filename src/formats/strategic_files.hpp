// Files that hold a game in strategic form.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/source.hpp"
#include "base/watch.hpp"
#include "model/written_game.hpp"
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

/// A table of payoffs, pairs or triples, in any of the forms that people save or paste; or a matrix for each
/// player. Where it has a second, less likely reading, a warning is added.
WrittenGame read_matrix(const Source& source, TableHints hints, Strings& warnings, Watch& watch);
/// For two players.
std::string write_matrix(const StrategicGame& game, Watch& watch);

/// Whether the bytes start as a spreadsheet's own file does, of a kind that is read or not.
bool is_workbook(std::string_view bytes);

struct Sheet {
    std::string name;
    std::string text;  ///< Its stored values, separated by tabs. Line n is row n.
};

/// The sheet of an .xlsx file that is called `wanted`, or else its first that is neither empty nor hidden.
Sheet read_sheet(const std::string& file, std::string_view bytes, const std::optional<std::string>& wanted,
                 Watch& watch);

}  // namespace whowins::formats

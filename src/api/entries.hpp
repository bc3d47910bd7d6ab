// The entry points that `commands/` needs beside the public ones.
#pragma once

#include "base/files.hpp"
#include "base/team.hpp"
#include "whowins/solve.hpp"

namespace whowins {

/// As the public calls of these names, but reading from `files`.
GameFile load(const std::string& name, Parameters parameters, Files& files);
Solution solve(const GameFile& file, const Options& options, Files& files, Team* team);
Solution check_strategy(const GameFile& file, const std::string& strategy, const Limits& limits,
                        Files& files);

/// Null if there is none of that name.
const Example* find_example(std::string_view name);
Strings example_names();

/// The parameters of rules with their values, or the symbols of a tree or a table that have no amount.
/// Solves nothing.
Parameters parameters_of(const GameFile& file, const Limits& limits);
/// The file as it was decoded, or a workbook's sheet as text, with the format that it was taken for. Of a
/// saved solution, its rules.
GameFile decoded(GameFile file, const Limits& limits);
/// What `play::plan_board` makes of rules; for any other game, nothing.
Facts board_plan_of(const GameFile& file, const Limits& limits);

}  // namespace whowins

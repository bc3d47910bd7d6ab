// What a front end with a screen needs beside `run`: everything as facts, for it to lay out.
#pragma once

#include "commands/commands.hpp"

namespace whowins::commands {

/// The `version`, the table of `commands` and the built-in `examples`.
Facts catalogue();

/// The `text` of the request's game for an editor, and its `format`. Throws an `Error`.
Facts text_of_game(const Request& request, const Limits& limits);
/// How to draw the request's game in play, and where its moves are made. Throws an `Error`.
Facts board_plan(const Request& request, const Limits& limits);

/// The headings, paragraphs, lines and tables of the answer in words, and of the worked solution.
Facts summary_blocks(const Solution& solution);
Facts working_blocks(const Solution& solution);

/// The keys of an error's JSON, with the `option` at fault, the `excerpt` and what ran out.
Facts error_facts(const Error& error);
/// `record` must be a record.
std::string json_of(const Facts& record);

}  // namespace whowins::commands

// Phrases about a game that its summary, worked solution and picture share.
#pragma once

#include <string>

#include "document/document.hpp"
#include "families/turns/analysis.hpp"
#include "whowins/answer.hpp"

namespace whowins::turns {

/// "pim (n=12): Max and Min play to win."
std::string opening_in_words(const std::string& title, const Game& game);
/// "Max wins", "a draw", "the game ends".
std::string ending_in_words(const Game& game, Ending ending);
/// What an outcome earns, and where it leads.
std::string outcome_in_words(const Game& game, const Outcome<Key>& outcome);
/// "marbles = 3; Min to move". A long one is cut, as a table or a picture needs.
std::string position_in_words(const Game& game, KeyView position);
/// The same with every variable, for a reader who may want to start there.
std::string position_in_full(const Game& game, KeyView position);
/// The variables alone, with each board as its rows of marks: "board = X·O|·X·|···".
std::string state_in_brief(const Game& game, KeyView position);
/// Adds the variables to a node: its first board as a board, and the others as a line each.
void show_position(const Game& game, KeyView position, Diagram::Node& node);
/// Adds each board of several rows as a table.
void explain_board(const Game& game, KeyView position, Document& document);
/// For a table: each variable's value, spelled as `state_in_brief` does.
Strings values_in_brief(const Game& game, KeyView position);
/// For a game that is won, lost or drawn by force: "Max wins", "draw"; with a distance, "Max wins in 5".
std::string verdict_in_words(const Game& game, const Payoffs& value,
                             std::optional<std::uint64_t> distance = {});
/// A node's value: the first player's if that tells all, else everyone's.
std::string value_in_brief(const Game& game, const Payoffs& value);
std::string whose_values(const Game& game);
/// " earns 3", or nothing.
std::string earnings_in_brief(const Game& game, const Outcome<Key>& outcome);
/// "The game is worth 2 to Ann and -2 to Bob."
std::string worth_in_words(const Game& game, const Payoffs& value);
/// "Exact", or "Proved to within 1e-11".
std::string proof_in_words(const Payoffs& value);
/// "Ann has earned 3."
std::string earned_in_words(const Game& game, const Payoffs& earned);
/// What the moves of `--after` earned, if anything: as the keys `earned` and `total`, and as a sentence.
void add_earned(const Game& game, const Payoffs& value, Facts& facts);
void say_earned(const Game& game, const Payoffs& value, Document& document);
/// The chances of winning and the length of play, as far as they add to the value.
std::string forecast_in_words(const Game& game, const engine::Forecast& forecast);
/// Whether the first player's payoff tells all.
bool shows_one_payoff(const Game& game);
/// The part of a value that `value_in_brief` shows.
Payoffs shown_payoffs(const Game& game, Payoffs value);

/// A column of values in one form, so that they can be compared: fractions, unless any needs a decimal.
Strings column_in_brief(const std::vector<Payoffs>& values);
/// Every digit of a number that stands among bounded ones.
std::string decimal_in_full(const Number& number);
/// A column's heading, changed if the rules use that name: "move", or "the move".
std::string heading_apart_from(const Strings& names, const std::string& heading);

}  // namespace whowins::turns

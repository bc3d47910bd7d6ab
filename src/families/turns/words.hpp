// Phrases about a game that its summary, worked solution and picture share.
#pragma once

#include <string>

#include "families/turns/analysis.hpp"

namespace whowins::turns {

/// "pim (n=12): Max and Min play to win."
std::string opening_in_words(const std::string& title, const Game& game);
/// "Max wins", "a draw", "the game ends".
std::string ending_in_words(const Game& game, Ending ending);
/// What an outcome earns, and where it leads.
std::string outcome_in_words(const Game& game, const Outcome<Key>& outcome);
/// "marbles = 3, Min to move".
std::string position_in_words(const Game& game, KeyView position);
/// For a game that is won, lost or drawn by force: "Max wins", "draw"; with a distance, "Max wins in 5".
std::string verdict_in_words(const Game& game, const Payoffs& value,
                             std::optional<std::uint64_t> distance = {});
/// A node's value: the first player's if that tells all, else everyone's.
std::string value_in_brief(const Game& game, const Payoffs& value);
std::string whose_values(const Game& game);
/// " earns 3", or nothing.
std::string earnings_in_brief(const Game& game, const Outcome<Key>& outcome);
/// The chances of winning and the length of play, as far as they add to the value.
std::string forecast_in_words(const Game& game, const engine::Forecast& forecast);
/// Whether the first player's payoff tells all.
bool shows_one_payoff(const Game& game);

}  // namespace whowins::turns

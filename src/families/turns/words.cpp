#include "families/turns/words.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "model/batch_game.hpp"
#include "numbers/show.hpp"

namespace whowins::turns {

std::string opening_in_words(const std::string& title, const Game& game) {
    const char* stake = game.scoring() == Scoring::prize      ? "to win"
                        : game.scoring() == Scoring::zero_sum ? "for earnings, zero-sum"
                                                              : "for earnings";
    std::string opening = fmt::format("{}: {} {} {}.", title, in_words(game.players()),
                                      game.players().size() == 1 ? "plays alone" : "play", stake);
    const detail::Start* start = game.chosen_start();
    if (start == nullptr) return opening;
    const std::string moves =
        start->moves.size() > 8 ? counted(start->moves.size(), "move") : in_words(start->moves);
    return fmt::format("{} Play starts {}at {}.", opening, moves.empty() ? "" : "after " + moves + ", ",
                       position_in_words(game, start->position));
}

std::string ending_in_words(const Game& game, Ending ending) {
    const Strings& players = game.players();
    switch (ending.kind) {
        case Ending::Kind::win: return players[ending.player] + " wins";
        case Ending::Kind::lose:
            return players.size() == 2 ? players[1 - ending.player] + " wins"
                                       : players[ending.player] + " loses";
        case Ending::Kind::draw: return "draw";
        default: return "the end";
    }
}

std::string position_in_words(const Game& game, KeyView position) {
    std::string state = shorten(game.describe(position), 90);
    if (game.players().size() == 1 && !state.empty()) return state;
    return fmt::format("{}{}{} to move", state, state.empty() ? "" : "; ",
                       game.players()[game.mover(position)]);
}

std::string outcome_in_words(const Game& game, const Outcome<Key>& outcome) {
    const std::string state = shorten(game.describe(outcome.next), 90);
    std::string after = outcome.ending
                            ? (state.empty() ? "" : state + "; ") + ending_in_words(game, outcome.ending)
                            : position_in_words(game, outcome.next);
    if (outcome.earnings.empty()) return after;
    return fmt::format("earn {}, then {}",
                       show_brief(Payoffs(outcome.earnings.begin(), outcome.earnings.end())), after);
}

std::string verdict_in_words(const Game& game, const Payoffs& value, std::optional<std::uint64_t> distance) {
    const Strings& players = game.players();
    if (value[0] != 1 && value[0] != 0) return "draw";
    if (value[0] == 0 && players.size() == 1) return players[0] + " loses";
    return players[value[0] == 1 ? 0 : 1] + " wins" + (distance ? " in " + with_commas(*distance) : "");
}

std::string value_in_brief(const Game& game, const Payoffs& value) {
    if (value.empty()) return "cannot be finished";
    return shows_one_payoff(game) ? show_brief(value[0]) : show_brief(value);
}

std::string whose_values(const Game& game) {
    return shows_one_payoff(game) ? game.players()[0] : "(" + join(game.players()) + ")";
}

std::string earnings_in_brief(const Game& game, const Outcome<Key>& outcome) {
    return outcome.earnings.empty()
               ? ""
               : " earns " + value_in_brief(game, {outcome.earnings.begin(), outcome.earnings.end()});
}

std::string forecast_in_words(const Game& game, const engine::Forecast& forecast) {
    Strings sentences;
    if (forecast.wins.size() > 1) {
        Strings chances;
        for (std::size_t player = 0; player < forecast.wins.size(); ++player)
            chances.push_back(show_brief(forecast.wins[player]) + " for " + game.players()[player]);
        sentences.push_back(fmt::format("The chance of winning is {}.", in_words(chances)));
    }
    if (forecast.undecided != 0) {
        sentences.push_back(fmt::format("The chance of {} is {}.",
                                        forecast.moves               ? "a draw"
                                        : game.players().size() == 1 ? "endless play"
                                                                     : "a draw or endless play",
                                        show_brief(forecast.undecided)));
    }
    if (forecast.moves)
        sentences.push_back(
            fmt::format("The expected number of moves is {}.", show_decimal(forecast.moves->constant())));
    return sentences.empty() ? "Play may go on forever." : join(sentences, " ");
}

bool shows_one_payoff(const Game& game) { return has_one_value(game.players().size(), game.scoring()); }

}  // namespace whowins::turns

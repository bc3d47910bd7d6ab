#include "families/turns/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "model/batch_game.hpp"
#include "numbers/interval.hpp"
#include "numbers/parse.hpp"
#include "numbers/show.hpp"

namespace whowins::turns {
namespace {

constexpr std::size_t longest_position = 90;

std::string with_mover(const Game& game, KeyView position, const std::string& state) {
    if (game.players().size() == 1 && !state.empty()) return state;
    return fmt::format("{}{}{} to move", state, state.empty() ? "" : "; ",
                       game.players()[game.mover(position)]);
}

bool is_fraction(const Number& number) { return number.is_exact() && !number.constant().is_whole(); }

bool needs_decimal(const Number& number) {
    return !number.is_exact() || (is_fraction(number) && show_brief(number) != number.text());
}

/// "0.75" or "≈0.333333333", with as many digits as `show_brief` gives.
std::string brief_decimal(const Rational& number) {
    const std::string decimal = show_decimal(number, 9);
    return number.is_small() && parse_rational(decimal) == number ? decimal : "≈" + decimal;
}

Payoffs earned_before(const Game& game) {
    const detail::Start* start = game.chosen_start();
    return start != nullptr ? Payoffs(start->earned.begin(), start->earned.end()) : Payoffs();
}

/// What the whole game comes to, given the value of what is left after `--after`.
Payoffs total_with(const Game& game, Payoffs value) {
    const detail::Start& start = *game.chosen_start();
    for (std::size_t player = 0; player < value.size(); ++player)
        value[player] = start.discount * value[player] + start.earned[player];
    return value;
}

}  // namespace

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
        case Ending::Kind::share: {
            Strings winners;
            for (std::size_t player = 0; player < players.size(); ++player) {
                if ((ending.player >> player & 1) != 0) winners.push_back(players[player]);
            }
            return in_words(winners) + " win";
        }
        default: return "the end";
    }
}

std::string position_in_words(const Game& game, KeyView position) {
    return with_mover(game, position, shorten(state_in_brief(game, position), longest_position));
}

std::string position_in_full(const Game& game, KeyView position) {
    return with_mover(game, position, game.describe(position));
}

std::string outcome_in_words(const Game& game, const Outcome<Key>& outcome) {
    const std::string state = shorten(state_in_brief(game, outcome.next), longest_position);
    std::string after = outcome.ending
                            ? (state.empty() ? "" : state + "; ") + ending_in_words(game, outcome.ending)
                            : position_in_words(game, outcome.next);
    if (outcome.discount != 1) after += fmt::format(" (discounted by {})", show_brief(outcome.discount));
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
    std::string brief;
    if (!outcome.earnings.empty())
        brief = " earns " + value_in_brief(game, {outcome.earnings.begin(), outcome.earnings.end()});
    if (outcome.discount == 1) return brief;
    return fmt::format("{}{} discounts by {}", brief, brief.empty() ? "" : ",", show_brief(outcome.discount));
}

std::string worth_in_words(const Game& game, const Payoffs& value) {
    const Strings& players = game.players();
    const bool for_prize = game.scoring() == Scoring::prize;
    if (players.size() == 1)
        return fmt::format(
            fmt::runtime(for_prize ? "{} wins with probability {}." : "The game is worth {1} to {0}."),
            players[0], show(value[0]));
    Strings parts;
    for (std::size_t player = 0; player < players.size(); ++player)
        parts.push_back(show(value[player]) + " to " + players[player]);
    return fmt::format("{} is worth {}.", for_prize ? "With a prize of 1, the game" : "The game",
                       in_words(parts));
}

std::string proof_in_words(const Payoffs& value) {
    double bound = 0;
    double largest = 0;  // Showing 12 digits adds to the error.
    for (const Number& payoff : value) largest = std::max(largest, std::abs(payoff.to_double()));
    for (const Number& payoff : value) bound = std::max(bound, payoff.error_bound());
    return bound == 0 ? "Exact" : "Proved to within " + show_bound(bound + 5e-12 * largest);
}

std::string earned_in_words(const Game& game, const Payoffs& earned) {
    return fmt::format("{} {} earned {}.", whose_values(game), shows_one_payoff(game) ? "has" : "have",
                       value_in_brief(game, earned));
}

void add_earned(const Game& game, const Payoffs& value, Facts& facts) {
    if (const Payoffs earned = earned_before(game); !earned.empty())
        facts.add("earned", earned).add("total", total_with(game, value));
}

void say_earned(const Game& game, const Payoffs& value, Document& document) {
    const Payoffs earned = earned_before(game);
    if (earned.empty()) return;
    document.say(fmt::format(
        "Values count only what is still to be earned. So far {} earned {}, so the whole game comes to {}.",
        whose_values(game), value_in_brief(game, earned), value_in_brief(game, total_with(game, value))));
    if (const Rational& discount = game.chosen_start()->discount; discount != 1)
        document.say(fmt::format("In that total, what is still to be earned is discounted by {}.",
                                 show_brief(discount)));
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

Payoffs shown_payoffs(const Game& game, Payoffs value) {
    if (shows_one_payoff(game) && !value.empty()) value.resize(1);
    return value;
}

Strings column_in_brief(const std::vector<Payoffs>& values) {
    const bool in_decimals = std::ranges::any_of(
        values, [](const Payoffs& value) { return std::ranges::any_of(value, needs_decimal); });
    Strings cells;
    for (const Payoffs& value : values) {
        Strings parts;
        for (const Number& payoff : value)
            parts.push_back(in_decimals && is_fraction(payoff) ? brief_decimal(payoff.constant())
                                                               : show_brief(payoff));
        cells.push_back(parts.empty()       ? "cannot be finished"
                        : parts.size() == 1 ? parts[0]
                                            : "(" + join(parts) + ")");
    }
    return cells;
}

std::string decimal_in_full(const Number& number) {
    return (is_fraction(number) ? as_bounded(number) : number).text();
}

std::string heading_apart_from(const Strings& names, const std::string& heading) {
    return std::ranges::find(names, heading) == names.end() ? heading : "the " + heading;
}

}  // namespace whowins::turns

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "families/turns/solved_game.hpp"
#include "families/turns/symmetry.hpp"
#include "families/turns/words.hpp"
#include "model/staged_game.hpp"
#include "numbers/show.hpp"

namespace whowins::turns {
namespace {

bool differ(const Payoffs& left, const Payoffs& right) {
    for (std::size_t player = 0; player < left.size(); ++player) {
        if (left[player].high() < right[player].low() || right[player].high() < left[player].low())
            return true;
    }
    return false;
}

}  // namespace

MoveValue move_value(const Choice& choice, std::size_t move) {
    const Choice::Option& option = choice.options[move];
    return {choice.turn.moves[move].name, option.value, option.best,
            option.value.empty() ? "the game cannot be finished after it" : ""};
}

SolvedGame::SolvedGame(Question question, Analysis analysis)
    : question_(std::move(question)),
      analysis_(std::move(analysis)),
      value_(analysis_.as_asked(analysis_.value(analysis_.start()))) {
    if (const Key* root = analysis_.root()) first_ = analysis_.choice(*root);
    if (has_chance() || analysis_.game().scoring() == Scoring::prize) forecast_ = analysis_.forecast();
    if (question_.lists_positions) positions_ = tabulate_positions(analysis_);
}

void SolvedGame::list_rows(const std::function<void(const Strings&)>& take_row) const {
    stream_positions(analysis_, take_row);
}

bool SolvedGame::is_forced() const { return analysis_.traits().is_verdict && analysis_.start().size() == 1; }

Answer SolvedGame::make_answer(bool with_line) const {
    const Game& game = analysis_.game();
    const engine::Traits& traits = analysis_.traits();
    Answer answer{"game", game.players(), value_};
    Facts& facts = answer.facts;
    const int mover = first_ ? first_->mover : 0;
    if (analysis_.start().size() == 1) {
        facts.add("to_move", game.players()[mover]);
        answer.moves.emplace();
    }
    for (std::size_t index = 0; has_moves() && index < first_->options.size(); ++index)
        answer.moves->push_back(move_value(*first_, index));
    if (has_moves()) answer.move = first_->played_move().name;
    if (analysis_.start().size() > 1) facts.add("starts", tabulate_starts(analysis_).facts);
    if (is_forced()) {
        const bool wins = value_[mover] == 1;
        const bool loses = value_[mover] == 0;
        facts.add("outcome", wins ? "win" : loses ? "loss" : "draw");
        if (wins || (loses && value_.size() == 2))
            facts.add("moves_to_end", first_ ? first_->options[first_->played].distance.value_or(0) : 0);
    }
    if (with_line && !traits.has_chance && analysis_.start().size() == 1) {
        Strings moves;
        for (Line::Step& step : first_ ? analysis_.line(*analysis_.root(), longest_line).steps : Line().steps)
            moves.push_back(std::move(step.move));
        facts.add("line", moves);
    }
    if (forecast_ && game.scoring() == Scoring::prize)
        facts.add("chance_to_win", forecast_->wins).add("chance_of_draw", forecast_->undecided);
    if (forecast_ && forecast_->moves && has_chance()) facts.add("expected_moves", *forecast_->moves);
    add_earned(game, value_, facts);
    if (traits.has_other_equilibria) facts.add("other_equilibria_possible", true);
    if (std::optional<std::string> tie = telling_tie()) facts.add("tie", std::move(*tie));
    if (question_.parameters.content.index() != 0) facts.add("parameters", question_.parameters);
    facts.add("method", traits.method);
    if (question_.is_saved) facts.add("saved", true);
    add_symmetry(game, facts);
    if (traits.folded && declared_symmetries(game)->status() == DeclaredSymmetries::Status::trusted)
        facts.add("assumes", Strings{"symmetry"});
    if (analysis_.profile() != nullptr) facts.add("profile", profile_facts(analysis_));
    if (positions_) facts.add("table", positions_->facts);
    return answer;
}

// Looks through the positions that best play reaches, for best moves that pay someone else differently.
std::optional<std::string> SolvedGame::telling_tie() const {
    const Game& game = analysis_.game();
    if (!analysis_.traits().has_telling_ties) return std::nullopt;
    std::vector<Key> queue;
    std::set<Key> seen;
    const auto reach = [&](const std::vector<Outcome<Key>>& outcomes) {
        for (const Outcome<Key>& outcome : outcomes) {
            if (!outcome.ending && seen.insert(outcome.next).second) queue.push_back(outcome.next);
        }
    };
    reach(analysis_.start());
    for (std::size_t next = 0; next < queue.size() && next < longest_line; ++next) {
        const Choice choice = analysis_.choice(queue[next]);
        for (std::size_t index = 0; index < choice.options.size(); ++index) {
            const Choice::Option& other = choice.options[index];
            if (!other.best || !differ(other.value, choice.options[choice.played].value)) continue;
            return fmt::format(
                "A tie matters to the others: {}{} gains the same from {} and {}, which pay {} and {}. The "
                "first as written is played.",
                next == 0 && first_ ? "" : "at " + position_in_full(game, queue[next]) + ", ",
                game.players()[choice.mover], choice.played_move().name, choice.turn.moves[index].name,
                show_brief(choice.options[choice.played].value), show_brief(other.value));
        }
        reach(choice.played_move().outcomes);
    }
    return "Somewhere in the game a player gains the same from moves that pay the others differently. The "
           "first as "
           "written is played; another order of the moves may give other values.";
}

std::string SolvedGame::result_in_words() const {
    const Game& game = analysis_.game();
    const Strings& players = game.players();
    if (is_forced()) {
        if (value_[0] != 0 && value_[0] != 1) {
            const bool is_endless =
                first_ && analysis_.line(*analysis_.root(), longest_line).end == Line::End::repeats;
            return is_endless ? "With best play it is a draw: play goes round forever."
                              : "With best play it is a draw.";
        }
        if (value_[0] == 0 && players.size() == 1) return players[0] + " cannot win.";
        const std::uint64_t moves = first_ ? first_->options[first_->played].distance.value_or(0) : 0;
        return verdict_in_words(game, value_) +
               (moves == 0 ? " at once." : fmt::format(", in {} with best play.", counted(moves, "move")));
    }
    return worth_in_words(game, value_);
}

std::string SolvedGame::move_in_words() const {
    if (!first_)
        return analysis_.start().size() > 1 ? "Chance sets up the game."
                                            : "The game is over before the first move.";
    const std::string& mover = analysis_.game().players()[first_->mover];
    if (first_->turn.stuck) return mover + " has no legal move.";
    const std::string& move = first_->played_move().name;
    if (first_->options.size() == 1) return fmt::format("{}'s only move is {}.", mover, move);
    if (!is_forced() || value_[first_->mover] != 0) return fmt::format("{} plays {}.", mover, move);
    if (value_.size() == 1) return "No move helps.";
    const bool all_alike = std::all_of(
        first_->options.begin(), first_->options.end(),
        [&](const Choice::Option& option) { return option.distance == first_->options[0].distance; });
    return all_alike ? "Every move loses equally fast."
                     : fmt::format("Every move of {} loses; {} holds out longest.", mover, move);
}

Document SolvedGame::summary() const {
    const engine::Traits& traits = analysis_.traits();
    Document document;
    document.say(opening_in_words(question_.title, analysis_.game()));
    document.say(result_in_words() + " " + move_in_words());
    say_earned(analysis_.game(), value_, document);
    if (has_moves() && first_->options.size() > 1) document.add(first_moves(12, false));
    if (analysis_.start().size() > 1) document.add(tabulate_starts(analysis_).table);
    if (forecast_ && has_chance()) document.say(forecast_in_words(analysis_.game(), *forecast_));
    if (traits.has_other_equilibria)
        document.say(
            "Several players choose in a cycle. This is an equilibrium, checked so that nobody gains by "
            "deviating; others may exist.");
    if (std::optional<std::string> tie = telling_tie()) document.say(std::move(*tie));
    document.say(fmt::format("{}, by {}, over {}.{}", proof_in_words(value_), traits.method,
                             counted(traits.positions, "position"),
                             question_.is_saved ? " Read from a saved solution." : ""));
    say_symmetry(analysis_.game(), traits.folded, document);
    if (positions_ && !positions_->facts.empty()) document.add(positions_->table);
    if (analysis_.profile() != nullptr) document.append(profile_in_words(analysis_));
    return document;
}

}  // namespace whowins::turns

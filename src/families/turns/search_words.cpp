// The summary and the worked solution of a search.
#include <fmt/format.h>

#include <algorithm>

#include "families/turns/searched_game.hpp"
#include "families/turns/symmetry.hpp"
#include "families/turns/words.hpp"
#include "model/payoffs.hpp"
#include "numbers/show.hpp"

namespace whowins::turns {
namespace {

/// Each reply takes a search of its own.
constexpr std::size_t most_replies_answered = 50;

}  // namespace

std::string SearchedGame::result_in_words() const {
    const Strings& players = game_->players();
    if (!for_prize()) {
        Strings parts;
        for (std::size_t player = 0; player < players.size(); ++player)
            parts.push_back(show(value_[player]) + " to " + players[player]);
        return fmt::format("The game is worth {}.", in_words(parts));
    }
    if (value_[0] == 0 && players.size() == 1) return players[0] + " cannot win.";
    if (value_[0] != 0 && value_[0] != 1)
        return line_.end == Line::End::repeats ? "With best play it is a draw: play goes round forever."
                                               : "With best play it is a draw.";
    const std::string verdict = verdict_in_words(*game_, value_);
    if (!first_ || first_->ends_at_once()) return verdict + " at once.";
    return verdict + (length_ ? fmt::format(", in {}", counted(*length_, "move")) : "") + " with best play.";
}

std::string SearchedGame::move_in_words() const {
    if (!first_) return "The game is over before the first move.";
    const std::string& mover = game_->players()[first_->mover];
    if (first_->turn.stuck) return mover + " has no legal move.";
    const std::string& move = first_->played_move().name;
    if (first_->turn.moves.size() == 1) return fmt::format("{}'s only move is {}.", mover, move);
    if (!for_prize() || value_[first_->mover] != 0) return fmt::format("{} plays {}.", mover, move);
    if (value_.size() == 1) return "No move helps.";
    return fmt::format("Every move of {} loses; {} {}.", mover, move,
                       length_ ? "holds out longest" : "does best in random play");
}

std::string SearchedGame::worth_in_words(const Payoffs& value) const {
    if (value.empty()) return "cannot be finished";
    return for_prize() ? verdict_in_words(*game_, value) : show_brief(value[first_->mover]);
}

Table SearchedGame::first_moves() const {
    Table table{{"move", for_prize() ? "result" : "value to " + game_->players()[first_->mover], ""}};
    for (std::size_t move = 0; move < first_->options.size(); ++move) {
        const Tone tone = move == first_->played ? Tone::green : Tone::plain;
        table.rows.push_back({{first_->turn.moves[move].name, tone},
                              {worth_in_words(first_->options[move].value), tone},
                              {move == first_->played ? "played" : "", tone}});
    }
    return table;
}

Document SearchedGame::summary() const {
    Document document;
    document.say(opening_in_words(question_.title, *game_));
    document.say(result_in_words() + " " + move_in_words());
    say_earned(*game_, value_, document);
    if (has_moves() && first_->options.size() > 1) document.add(first_moves());
    Strings sentences{fmt::format("Exact, by search, after expanding {}.", counted(expansions_, "position"))};
    if (std::ranges::count(assumptions(), "at_least") > 0)
        sentences.emplace_back(
            "It assumes that 'at_least' is a true bound at the positions which the search did not visit.");
    document.say(join(sentences, " "));
    say_symmetry(*game_, true, document);
    if (has_moves() && proof_ == Proof::outcome)
        document.advise(
            "--prove length would add the line of best play, and --prove moves the value of every move too.");
    if (has_moves() && proof_ == Proof::length)
        document.advise("--prove moves would add the value of every move.");
    return document;
}

void SearchedGame::explain_replies(Document& document) const {
    const Move<Key>& played = first_->played_move();
    const Outcome<Key>& after = played.outcomes[0];
    if (after.ending) return document.say(fmt::format("{} ends the game.", played.name));
    const Strings& players = game_->players();
    const int replier = game_->mover(after.next);
    if (replier == first_->mover)
        return document.say(fmt::format("After {}, {} moves again.", played.name, players[replier]));
    const Turn replies = search_->turn_at(after.next);
    if (replies.stuck)
        return document.say(fmt::format("After {}, {} has no legal move.", played.name, players[replier]));
    Table table{{"If " + players[replier] + " replies", "then",
                 for_prize() ? "result" : "value to " + players[first_->mover]}};
    for (const Move<Key>& reply : replies.moves) {
        if (table.rows.size() == most_replies_answered) {
            table.caption = fmt::format("The first {} of {} replies:", most_replies_answered,
                                        with_commas(replies.moves.size()));
            break;
        }
        const Outcome<Key>& outcome = reply.outcomes[0];
        Payoffs value(2);
        std::string answer = "the game is over";
        if (!outcome.ending) {
            const Turn turn = search_->turn_at(outcome.next);
            const engine::search::Decision decision =
                search_->decide(outcome.next, turn, proof_ != Proof::outcome);
            const int mover = game_->mover(outcome.next);
            value = payoffs_of(*game_, mover, decision.gain);
            answer =
                players[mover] + (turn.stuck ? " cannot move" : " plays " + turn.moves[decision.move].name);
        }
        for (const int player : {0, 1})
            value[player] += payment(after, 2)[player] + payment(outcome, 2)[player];
        table.rows.push_back({reply.name, answer, worth_in_words(value)});
    }
    document.heading("An answer to each reply to " + played.name);
    document.add(std::move(table));
}

Document SearchedGame::explanation() const {
    Document document;
    if (!first_ || first_->ends_at_once()) return document;
    const bool is_alone = game_->players().size() == 1;
    document.heading("The proof");
    document.say(fmt::format(
        "At the start: {}. {}", position_in_words(*game_, start_.next),
        is_alone ? "The search takes positions in order of the least that a finish through them can cost, so "
                   "no finish is better than the first that it finds."
                 : "To show that a player gets a result takes one good move at each of their turns, and an "
                   "answer to every move of the other. The search visits little more than those."));
    if (!is_alone) explain_replies(document);
    explain_line(*game_, start_.next, line_, document);
    return document;
}

}  // namespace whowins::turns

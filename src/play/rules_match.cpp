#include <fmt/format.h>

#include "families/turns/words.hpp"
#include "numbers/show.hpp"
#include "play/board.hpp"
#include "play/matches.hpp"

namespace whowins::play {
namespace {

using turns::Choice;
using turns::Payoffs;

class RulesMatch final : public Match {
public:
    RulesMatch(std::string title, std::shared_ptr<const rules::RulesGame> game, Precision precision,
               Watch& watch)
        : title_(std::move(title)), game_(std::move(game)), analysis_(game_, precision, watch) {}

    [[nodiscard]] std::string opening() const override { return turns::opening_in_words(title_, *game_); }
    [[nodiscard]] const Strings& players() const override { return game_->players(); }

    [[nodiscard]] int mover() const override {
        if (history_.empty()) return nobody;
        return !now().choice ? over : now().choice->turn.stuck ? nobody : now().choice->mover;
    }

    [[nodiscard]] Document position() const override {
        Document document = draw_board(game_->program(), game_->cells(now().outcome.next));
        const std::string earned = fmt::format("{} {} earned {}.", turns::whose_values(*game_),
                                               turns::shows_one_payoff(*game_) ? "has" : "have",
                                               turns::value_in_brief(*game_, now().earned));
        if (game_->scoring() != Scoring::prize) {
            document.say(now().choice ? earned + " " + moves_in_words(moves())
                                      : "The game is over. " + earned);
        } else {
            document.say(now().choice ? moves_in_words(moves())
                                      : fmt::format("The game is over: {}.",
                                                    turns::ending_in_words(*game_, now().outcome.ending)));
        }
        return document;
    }

    [[nodiscard]] Strings moves() const override {
        Strings names;
        for (const Move<Key>& move : now().choice->turn.moves) names.push_back(move.name);
        return names;
    }

    [[nodiscard]] Document values() const override {
        const Choice& choice = *now().choice;
        Table table{{"move", is_forced() ? "result" : "worth to you", ""}};
        for (std::size_t move = 0; move < choice.options.size(); ++move) {
            const bool is_best = choice.options[move].best;
            table.rows.push_back(
                {choice.turn.moves[move].name, worth_in_words(move), {is_best ? "best" : "", Tone::green}});
        }
        return {{std::move(table)}};
    }

    [[nodiscard]] std::string hint() const override {
        const Choice& choice = *now().choice;
        return fmt::format("Play {}: {}{}.", choice.played_move().name, is_forced() ? "" : "it is worth ",
                           worth_in_words(choice.played));
    }

    Event play(std::string_view typed, Dice& dice) override {
        const std::size_t move = choose_move(typed, moves());
        std::optional<Slip> slip = judge(move);
        Event event = make(move, dice);
        event.slip = std::move(slip);
        return event;
    }

    Event play_best(Dice& dice) override {
        if (!history_.empty()) return make(now().choice->played, dice);
        const Rational chance = enter(analysis_.start(), Payoffs(players().size()), dice);
        return {"", chance == 1
                        ? ""
                        : fmt::format("Chance sets up the game (with a chance of {}).", show_brief(chance))};
    }

    void take_back() override { history_.pop_back(); }

private:
    struct Position {
        Outcome<Key> outcome;  // That led here.
        Payoffs earned;
        std::optional<Choice> choice;  // Nothing once the game is over.
    };

    [[nodiscard]] const Position& now() const { return history_.back(); }
    [[nodiscard]] bool is_forced() const { return analysis_.solution().is_verdict; }

    [[nodiscard]] std::string worth_in_words(std::size_t move) const {
        const Choice::Option& option = now().choice->options[move];
        if (option.value.empty()) return "nothing: the game could not be finished";
        return is_forced() ? turns::verdict_in_words(*game_, option.value, option.distance)
                           : show_brief(option.value[now().choice->mover]);
    }

    [[nodiscard]] std::optional<Slip> judge(std::size_t move) const {
        const Choice& choice = *now().choice;
        const Payoffs& best = choice.options[choice.played].value;
        const Payoffs& made = choice.options[move].value;
        if (choice.options[move].best || best.empty()) return std::nullopt;
        if (made.empty()) return Slip{HUGE_VAL, "left no way to finish the game"};
        Slip slip = slip_of(made[choice.mover], best[choice.mover], choice.played_move().name);
        if (!is_forced()) return slip;
        slip.account =
            fmt::format("threw {} away: {} would have {}", made[choice.mover] == 0 ? "the game" : "the win",
                        choice.played_move().name, best[choice.mover] == 1 ? "won" : "drawn");
        return slip;
    }

    // Gives the chance of what happened.
    Rational enter(const std::vector<Outcome<Key>>& outcomes, Payoffs earned, Dice& dice) {
        std::vector<Rational> chances;
        chances.reserve(outcomes.size());
        for (const Outcome<Key>& outcome : outcomes) chances.push_back(outcome.probability);
        Position next{outcomes[dice.roll(chances)], std::move(earned), std::nullopt};
        for (std::size_t player = 0; player < next.outcome.earnings.size(); ++player)
            next.earned[player] += next.outcome.earnings[player];
        if (!next.outcome.ending) next.choice = analysis_.choice(next.outcome.next);
        history_.push_back(std::move(next));
        return now().outcome.probability;
    }

    Event make(std::size_t index, Dice& dice) {
        const Move<Key> move = now().choice->turn.moves[index];
        const std::string& player = players()[now().choice->mover];
        std::string account =
            now().choice->turn.stuck ? player + " has no legal move" : player + " plays " + move.name;
        if (const Rational chance = enter(move.outcomes, now().earned, dice); chance != 1)
            account += fmt::format(", and chance gives {} ({})",
                                   shorten(game_->describe(now().outcome.next), 90), show_brief(chance));
        return {move.name, account + "."};
    }

    std::string title_;
    std::shared_ptr<const rules::RulesGame> game_;
    turns::Analysis analysis_;
    std::vector<Position> history_;
};

}  // namespace

std::unique_ptr<Match> match_of(std::string title, std::shared_ptr<const rules::RulesGame> game,
                                Precision precision, Watch& watch) {
    return std::make_unique<RulesMatch>(std::move(title), std::move(game), precision, watch);
}

}  // namespace whowins::play

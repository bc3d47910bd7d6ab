// Play in an open game. Where all choose at once the person chooses, and the others' choices are then drawn
// from their mixes, which do not depend on it.
#include <fmt/format.h>

#include "families/together/solved_together.hpp"
#include "families/turns/words.hpp"
#include "numbers/show.hpp"
#include "play/board.hpp"
#include "play/match.hpp"
#include "rules/rules_game.hpp"

namespace whowins::play {
namespace {

class TogetherMatch final : public Match {
public:
    TogetherMatch(std::string title, std::shared_ptr<const rules::RulesGame> game, Precision precision,
                  Watch& watch)
        : title_(std::move(title)), game_(std::move(game)), equilibrium_(game_, precision, watch) {
        now_.earned.resize(players().size());
        if (const rules::Start* start = game_->chosen_start()) {
            std::ranges::copy(start->earned, now_.earned.begin());
            now_.weight = start->discount;
        }
    }

    void sit(int seat) override { seat_ = seat; }
    [[nodiscard]] std::string opening() const override { return turns::opening_in_words(title_, *game_); }
    [[nodiscard]] const Strings& players() const override { return game_->players(); }

    [[nodiscard]] int mover() const override {
        if (now_.is_over) return over;
        if (!now_.play || stage().stuck) return nobody;
        return stage().together ? seat_ : stage().choosers[0];
    }

    [[nodiscard]] Document position() const override {
        Document document = draw_board(game_->program(), game_->cells(now_.step.next));
        const std::string earned =
            game_->scoring() == Scoring::prize ? "" : turns::earned_in_words(*game_, now_.earned) + " ";
        if (!now_.is_over)
            document.say(earned + (stage().together ? "All choose at once. " : "") + moves_in_words(moves()));
        else if (!now_.step.ending)
            document.say(fmt::format(
                "The game is over: {} went by without a turn for you. It is settled at its value, {} for {}.",
                counted(longest_wait, "move"), turns::value_in_brief(*game_, result()),
                turns::whose_values(*game_)));
        else if (earned.empty())
            document.say(
                fmt::format("The game is over: {}.", turns::ending_in_words(*game_, now_.step.ending)));
        else
            document.say("The game is over. " + std::string(trim(earned)));
        return document;
    }

    [[nodiscard]] Facts::Record variables() const override {
        return variables_of(game_->program(), game_->cells(now_.step.next));
    }

    [[nodiscard]] std::vector<Number> result() const override {
        if (game_->scoring() == Scoring::prize) return equilibrium_.value(now_.step);
        std::vector<Number> total = now_.earned;
        for (std::size_t player = 0; !now_.step.ending && player < total.size(); ++player)
            total[player] += now_.weight * now_.play->value[player];
        return total;
    }

    [[nodiscard]] Strings moves() const override { return stage().choices[own()]; }

    [[nodiscard]] Answer values() const override {
        Answer answer{"game", players(), equilibrium_.as_asked(now_.play->value)};
        together::add_moves(equilibrium_, *now_.play, own(), answer);
        Strings worths;
        Facts::List probabilities;
        for (const together::Play::Option& option : now_.play->options[own()]) {
            worths.push_back(show_brief(equilibrium_.as_asked(option.value[seat_])));
            probabilities.emplace_back(equilibrium_.as_asked(option.probability));
        }
        answer.facts.add("worths", worths).add("probabilities", std::move(probabilities));
        return answer;
    }

    [[nodiscard]] Document values_in_words() const override {
        return {{together::choices_in_words(equilibrium_, *now_.play, own())}};
    }

    [[nodiscard]] std::string hint() const override {
        return fmt::format("Play {}: it is worth {}.",
                           together::mix_in_words(equilibrium_, *now_.play, own()),
                           show_brief(equilibrium_.as_asked(now_.play->value[seat_])));
    }

    Event play(std::string_view typed, Dice& dice) override {
        const std::size_t choice = choose_move(typed, moves());
        const together::Play::Option& option = now_.play->options[own()][choice];
        std::optional<Mistake> mistake;
        if (!option.best) mistake = mistake_of(option.value[seat_], now_.play->value[seat_], *values().move);
        waited_ = 0;
        Event event = make(choice, dice);
        event.mistake = std::move(mistake);
        return event;
    }

    Event play_best(int /*seat*/, Dice& dice) override {
        if (!now_.play) return {"", enter(game_->first_steps(), dice) == 1 ? "" : "Chance sets up the game."};
        now_.is_over = ++waited_ > longest_wait;
        return now_.is_over ? Event() : make(std::nullopt, dice);
    }

    void mark() override { marks_.push_back(now_); }

    void rewind() override {
        now_ = std::move(marks_.back());
        marks_.pop_back();
    }

private:
    // The others may keep the turn for ever. This many of their moves take a few seconds.
    static constexpr std::size_t longest_wait = 100'000;

    struct Position {
        Step step{};  // That led here.
        std::vector<Number> earned{};
        Rational weight = 1;  // What the discounts so far leave of later earnings.
        bool is_over = false;
        std::shared_ptr<const together::Play> play{};
    };

    [[nodiscard]] Stage& stage() const { return *now_.play->stage; }
    [[nodiscard]] std::size_t own() const { return stage().together ? seat_ : 0; }

    // Gives the chance of what happened.
    Rational enter(const std::vector<Step>& steps, Dice& dice) {
        std::vector<Rational> chances;
        chances.reserve(steps.size());
        for (const Step& step : steps) chances.push_back(step.probability);
        const Step& step = steps[dice.roll(chances)];
        Position next{step, now_.earned, now_.weight * step.discount, static_cast<bool>(step.ending)};
        for (std::size_t player = 0; player < step.earnings.size(); ++player)
            next.earned[player] += now_.weight * step.earnings[player];
        if (!step.ending) next.play = std::make_shared<together::Play>(equilibrium_.play(step.next));
        now_ = std::move(next);
        return step.probability;
    }

    Event make(std::optional<std::size_t> own_choice, Dice& dice) {
        std::size_t joint = 0;
        for (std::size_t chooser = 0; chooser < stage().choosers.size(); ++chooser) {
            std::vector<Rational> mix;
            for (const together::Play::Option& option : now_.play->options[chooser])
                mix.push_back(option.probability);
            joint = joint * mix.size() + (own_choice && chooser == own() ? *own_choice : dice.roll(mix));
        }
        const std::string move = stage().stuck ? "" : stage().name(joint);
        std::string account =
            stage().together
                ? fmt::format("{} play {}", in_words(players()), move)
                : players()[stage().choosers[0]] + (stage().stuck ? " has no legal move" : " plays " + move);
        if (const Rational chance = enter(stage().steps(joint), dice); chance != 1) {
            account += fmt::format(", and chance gives {} ({})",
                                   now_.step.ending ? "an end" : shorten(game_->describe(now_.step.next), 90),
                                   show_brief(chance));
        }
        return {move, account + "."};
    }

    std::string title_;
    std::shared_ptr<const rules::RulesGame> game_;
    together::Equilibrium equilibrium_;
    int seat_ = 0;
    Position now_;
    std::vector<Position> marks_;
    std::size_t waited_ = 0;
};

}  // namespace

std::unique_ptr<Match> match_together(std::string title, std::shared_ptr<const rules::RulesGame> game,
                                      Precision precision, Watch& watch) {
    return std::make_unique<TogetherMatch>(std::move(title), std::move(game), precision, watch);
}

}  // namespace whowins::play

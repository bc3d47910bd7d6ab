#include <fmt/format.h>

#include <algorithm>

#include "check/stage_equilibria.hpp"
#include "families/together/solved_together.hpp"
#include "families/turns/words.hpp"
#include "numbers/show.hpp"

namespace whowins::together {

std::string mix_in_words(const Equilibrium& equilibrium, const Play& play, std::size_t chooser,
                         std::size_t most) {
    Strings parts;
    std::size_t played = 0;
    for (std::size_t choice = 0; choice < play.options[chooser].size(); ++choice) {
        const Rational& share = play.options[chooser][choice].probability;
        const std::string& name = play.stage->choices[chooser][choice];
        if (share == 1) return name;
        if (share != 0 && ++played <= most)
            parts.push_back(show_brief(equilibrium.as_asked(share)) + " " + name);
    }
    if (played > most) parts.push_back(with_commas(played - most) + " more");
    return join(parts, " + ");
}

Facts::List strategies_of(const Equilibrium& equilibrium, const Play& play, const std::string& at) {
    Facts::List strategies;
    for (std::size_t chooser = 0; chooser < play.options.size(); ++chooser) {
        Facts::List actions;
        for (const Play::Option& option : play.options[chooser]) {
            const std::string& name = play.stage->choices[chooser][actions.size()];
            actions.emplace_back()
                .add("move", name)
                .add("probability", equilibrium.as_asked(option.probability))
                .add("value", equilibrium.as_asked(option.value))
                .add("best", option.best);
        }
        strategies.emplace_back()
            .add("player", equilibrium.game().players()[play.stage->choosers[chooser]])
            .add("at", at)
            .add("reached", true)
            .add("actions", std::move(actions));
    }
    return strategies;
}

void add_moves(const Equilibrium& equilibrium, const Play& play, std::size_t chooser, Answer& answer) {
    answer.moves.emplace();
    if (play.stage->stuck) return;
    const std::vector<Play::Option>& options = play.options[chooser];
    const Strings& names = play.stage->choices[chooser];
    for (std::size_t choice = 0; choice < options.size(); ++choice)
        answer.moves->push_back(
            {names[choice], equilibrium.as_asked(options[choice].value), options[choice].best});
    answer.move = names[std::ranges::max_element(options, {}, &Play::Option::probability) - options.begin()];
}

SolvedTogether::SolvedTogether(turns::Question question, std::shared_ptr<const StagedGame> game,
                               const Options& options, Watch& watch)
    : question_(std::move(question)),
      precision_(options.precision),
      // Bounds on the cells would not tell which equilibria there are.
      equilibrium_(std::move(game), options.equilibria == Equilibria::usual ? precision_ : Precision::exact,
                   watch),
      start_(equilibrium_.game().first_steps()),
      value_(equilibrium_.as_asked(equilibrium_.value(start_))) {
    if (start_.size() == 1 && !start_[0].ending) first_ = equilibrium_.play(start_[0].next);
    if (options.equilibria != Equilibria::usual) {
        if (!starts_together()) {
            throw Error(
                ErrorCode::bad_input,
                "--all and --pure list the equilibria of the first choice, which is not made together here",
                "start at such a position, with --at or --after");
        }
        listed_.emplace(first_matrix(options.equilibria));
    }
    if (question_.lists_positions) positions_ = tabulate();
}

std::string SolvedTogether::method() const {
    const bool has_constant_sum = turns::shows_one_payoff(equilibrium_.game());
    if (!equilibrium_.order().has_stochastic_cycles) return "a matrix game at each position";
    return has_constant_sum ? "best replies in a stochastic game" : "a search for stationary strategies";
}

Answer SolvedTogether::answer() const {
    const StagedGame& game = equilibrium_.game();
    Answer answer{"game", game.players(), value_};
    Facts& facts = answer.facts;
    if (starts_together()) {
        facts.add("strategies", strategies_of(equilibrium_, *first_, "start"));
    } else if (first_) {
        facts.add("to_move", game.players()[first_->stage->choosers[0]]);
        add_moves(equilibrium_, *first_, 0, answer);
    }
    if (listed_) {
        const Facts listed = listed_->answer().facts;
        for (const char* key : {"scope", "labels", "equilibria"}) facts.add(key, listed[key]);
    }
    turns::add_earned(game, answer.value, answer.facts);
    if (!turns::shows_one_payoff(game)) facts.add("other_equilibria_possible", true);
    if (question_.parameters.content.index() != 0) facts.add("parameters", question_.parameters);
    facts.add("method", method());
    if (positions_) facts.add("table", positions_->facts);
    return answer;
}

Document SolvedTogether::summary() const {
    const StagedGame& game = equilibrium_.game();
    Document document;
    document.say(turns::opening_in_words(question_.title, game) +
                 " Some moves are made together, and then everyone sees everything.");
    document.say(turns::worth_in_words(game, value_));
    turns::say_earned(game, value_, document);
    if (!first_)
        document.say(start_.size() > 1 ? "Chance sets up the game."
                                       : "The game is over before the first move.");
    for (std::size_t chooser = 0; first_ && chooser < first_->options.size(); ++chooser) {
        const std::string& player = game.players()[first_->stage->choosers[chooser]];
        document.say(first_->stage->stuck
                         ? player + " has no legal move."
                         : fmt::format("{} plays {}.", player, mix_in_words(equilibrium_, *first_, chooser)));
    }
    if (first_ && !starts_together() && first_->options[0].size() > 1)
        document.add(choices_in_words(equilibrium_, *first_, 0));
    if (listed_) document.append(listed_->summary());
    if (!turns::shows_one_payoff(game)) {
        document.say(
            "This is one subgame-perfect equilibrium, and others may exist. At each position a strict pure "
            "equilibrium is preferred, and then any pure one.");
    }
    document.say(fmt::format("{}, by {}, over {}.", turns::proof_in_words(value_), method(),
                             counted(equilibrium_.graph().size(), "position")));
    if (positions_ && !positions_->facts.empty()) document.add(positions_->table);
    return document;
}

Verification SolvedTogether::verify() const {
    const auto claim = [&](KeyView position) {
        return check::StageClaim{equilibrium_.value(position), equilibrium_.mixes(position)};
    };
    return check::confirm_stages(equilibrium_.game(), claim, value_, equilibrium_.watch());
}

}  // namespace whowins::together

// The working and the picture of an open game: both show its first choice.
#include <fmt/format.h>

#include <algorithm>

#include "families/together/solved_together.hpp"
#include "families/turns/words.hpp"
#include "numbers/parse.hpp"
#include "numbers/show.hpp"

namespace whowins::together {
namespace {

constexpr std::size_t most_shown_choices = 30;
// Past this many cells, working a matrix through would take far longer than solving the game did.
constexpr std::size_t most_worked_cells = 900;

// Grows the tree of the choices that are played, breadth first.
class PlayDrawer {
public:
    explicit PlayDrawer(const Equilibrium& equilibrium)
        : equilibrium_(equilibrium), game_(equilibrium.game()) {}

    Diagram draw(const std::vector<Step>& start) {
        add_steps(start);
        for (std::size_t next = 0; next < waiting_.size() && diagram_.nodes.size() < enough_nodes; ++next)
            expand(waiting_[next].first, Key(waiting_[next].second));
        diagram_.caption = fmt::format(
            "Only the choices that are played are drawn, each with its chance, and at most {} from a node. A "
            "node shows "
            "what the rest of the game is worth to {}; play goes on from the dashed boxes.",
            most_branches, turns::whose_values(game_));
        return std::move(diagram_);
    }

private:
    static constexpr std::size_t enough_nodes = 24;
    static constexpr std::size_t most_branches = 25;

    [[nodiscard]] std::string label_of(KeyView position) const {
        const int chooser = game_.chooser(position);
        Strings lines{chooser == everyone ? "all choose" : game_.players()[chooser] + " to move"};
        const Strings names = game_.variables();
        const Strings shown = game_.show_variables(position);
        for (std::size_t index = 0; index < names.size(); ++index)
            lines.push_back(names[index] + " = " + shown[index]);
        return shorten(join(lines, "\n"), 120);
    }

    std::size_t add_step(const Step& step) {
        if (step.ending) {
            return diagram_.add({Diagram::Shape::ending, turns::ending_in_words(game_, step.ending),
                                 turns::value_in_brief(game_, equilibrium_.value(step))});
        }
        const std::size_t node =
            diagram_.add({Diagram::Shape::cut, label_of(step.next),
                          turns::value_in_brief(game_, equilibrium_.as_asked(equilibrium_.value(step.next))),
                          std::max(game_.chooser(step.next), 0)});
        waiting_.emplace_back(node, step.next);
        return node;
    }

    [[nodiscard]] std::string earned_on(const Step& step) const {
        return step.ending ? "" : turns::earnings_in_brief(game_, step);
    }

    std::size_t add_steps(const std::vector<Step>& steps) {
        if (steps.size() == 1) return add_step(steps[0]);
        const std::size_t node =
            diagram_.add({Diagram::Shape::chance, "chance",
                          turns::value_in_brief(game_, equilibrium_.as_asked(equilibrium_.value(steps)))});
        for (const Step& step : std::span(steps).first(std::min(steps.size(), most_branches))) {
            const std::size_t child = add_step(step);
            diagram_.edges.push_back({node, child, show_brief(step.probability) + earned_on(step)});
        }
        return node;
    }

    void expand(std::size_t node, const Key& position) {
        diagram_.nodes[node].shape = Diagram::Shape::decision;
        const std::unique_ptr<Stage> stage = game_.stage(position);
        const StageGraph& graph = equilibrium_.graph();
        std::size_t branches = 0;
        const auto add_branch = [&](std::size_t joint, const Rational& share) {
            if (++branches > most_branches) return;
            const std::vector<Step> steps = stage->steps(joint);
            const std::size_t child = add_steps(steps);
            const std::string chance = share == 1 ? "" : ", " + show_decimal(share, 3);
            const std::string exactly =
                equilibrium_.is_exact() && share != 1 ? ", " + show_brief(share) : chance;
            diagram_.edges.push_back(
                {node, child, stage->name(joint) + exactly + (steps.size() == 1 ? earned_on(steps[0]) : "")});
        };
        for_each_joint(equilibrium_.mixes(position), graph.sizes(graph.keys.find(position)), add_branch);
    }

    const Equilibrium& equilibrium_;
    const StagedGame& game_;
    Diagram diagram_;
    std::vector<std::pair<std::size_t, Key>> waiting_;
};

}  // namespace

matrix::SolvedMatrix SolvedTogether::first_matrix(Equilibria wanted) const {
    const StageGraph& graph = equilibrium_.graph();
    const bool for_prize = graph.game.scoring() == Scoring::prize;
    std::vector<Rational> cells;
    for (const Payoffs& cell : equilibrium_.cells(start_[0].next)) {
        for (const Number& payoff : cell) cells.push_back(payoff.constant());
        if (cell[0].is_exact()) continue;
        // Bounds come only with a constant sum, which rounding must keep.
        cells.end()[-2] = *parse_rational(show_decimal(cell[0].constant(), 6));
        cells.back() = (for_prize ? 1 : 0) - cells.end()[-2];
    }
    StrategicGame game = as_strategic(cells, graph.sizes(graph.keys.find(start_[0].next)));
    game.players = graph.game.players();
    game.strategies = first_->stage->choices;
    const Options options{.precision = equilibrium_.is_exact() ? precision_ : Precision::bounded,
                          .equilibria = wanted};
    return {{"The first choice", std::move(game), options, equilibrium_.watch()}, wanted};
}

Table choices_in_words(const Equilibrium& equilibrium, const Play& play, std::size_t chooser) {
    const StagedGame& game = equilibrium.game();
    const std::vector<Play::Option>& options = play.options[chooser];
    const int player = play.stage->choosers[chooser];
    Table table{
        {game.players()[player] + "'s move", "played", "worth to " + game.players()[player], ""}, {}, "lrrl"};
    for (std::size_t choice = 0; choice < options.size(); ++choice) {
        const Play::Option& option = options[choice];
        if (choice >= most_shown_choices && option.probability == 0) continue;
        table.rows.push_back({play.stage->choices[chooser][choice],
                              show_brief(equilibrium.as_asked(option.probability)),
                              show_brief(equilibrium.as_asked(option.value[player])),
                              {option.best ? "best" : "", Tone::green}});
    }
    if (table.rows.size() < options.size())
        table.caption = fmt::format("Past the first {}, only moves that are played:", most_shown_choices);
    return table;
}

Document SolvedTogether::explanation() const {
    const StagedGame& game = equilibrium_.game();
    Document document;
    document.heading("The method");
    document.say(
        "Where players choose at once, each combination of choices is worth what it earns now plus the value "
        "of the "
        "position that it leads to. Those cells make a matrix game, and its value is the position's.");
    document.say(
        !equilibrium_.order().has_stochastic_cycles
            ? "So the positions are solved from the end of the game back."
        : turns::shows_one_payoff(game)
            ? "Here positions repeat, so the values depend on each other: this is Shapley's stochastic game. "
              "Mixes are found by iteration. The best reply to each player's mixes then bounds the value."
            : "Here positions repeat, so the values depend on each other. Pure strategies are tried until no "
              "player gains by changing a choice anywhere.");
    if (!first_) {
        document.heading("The start");
        Table table{{"chance", "position", "worth to " + turns::whose_values(game)}, {}, "rlr"};
        for (const Step& step : std::span(start_).first(std::min(start_.size(), most_shown_choices))) {
            table.rows.push_back(
                {show_brief(step.probability),
                 step.ending ? turns::ending_in_words(game, step.ending) : position_in_words(game, step.next),
                 turns::value_in_brief(game, equilibrium_.as_asked(equilibrium_.value(step)))});
        }
        document.add(std::move(table));
        document.say("The value is the average over all starts.");
        document.advise("To see the matrix of one, start there with --at.");
        return document;
    }
    if (starts_together() && first_->stage->size() <= most_worked_cells) {
        document.heading("The first choice");
        document.say(equilibrium_.is_exact()
                         ? "Each cell includes later play."
                         : "Each cell includes later play, and is rounded to six digits.");
        const matrix::SolvedMatrix matrix =
            first_matrix(turns::shows_one_payoff(game) ? Equilibria::usual : Equilibria::pure);
        document.append(matrix.summary());
        document.append(matrix.explanation());
    }
    document.heading(starts_together() ? "Each move against the others' mixes" : "The first move");
    for (std::size_t chooser = 0; chooser < first_->options.size(); ++chooser)
        document.add(choices_in_words(equilibrium_, *first_, chooser));
    return document;
}

Figure SolvedTogether::figure(bool /*as_graph*/) const { return PlayDrawer(equilibrium_).draw(start_); }

}  // namespace whowins::together

// The whole strategy of an open game, as a table with a row for each position.
#include <fmt/format.h>

#include <algorithm>

#include "families/together/solved_together.hpp"
#include "families/turns/words.hpp"

namespace whowins::together {
namespace {

/// Calls `take(position, play)` for those that are not final, nearest to the start first.
template <class Take>
void for_each_position(const Equilibrium& equilibrium, const Take& take) {
    const StageGraph& graph = equilibrium.graph();
    equilibrium.watch().begin("writing the table", "positions", graph.size());
    for (Index position = 0; position < graph.size(); ++position) {
        const Play play = equilibrium.play(graph.keys.key(position));
        if (!play.ends_at_once()) take(graph.keys.key(position), play);
        equilibrium.watch().advance(1);
    }
}

std::string chooser_in_words(const Game& game, const Play& play) {
    return play.stage->together ? "together" : game.players()[play.stage->choosers[0]];
}

Strings best_moves(const Play& play) {
    Strings best;
    for (std::size_t choice = 0; choice < play.options[0].size(); ++choice) {
        if (play.options[0][choice].best) best.push_back(play.stage->choices[0][choice]);
    }
    return best;
}

/// A cell for each player, empty for one who waits.
Strings mixes_in_words(const Equilibrium& equilibrium, const Play& play) {
    Strings cells(equilibrium.game().players().size());
    for (std::size_t chooser = 0; chooser < play.options.size(); ++chooser)
        cells[play.stage->choosers[chooser]] = mix_in_words(equilibrium, play, chooser);
    return cells;
}

Facts row_facts(const Equilibrium& equilibrium, KeyView position, const Play& play) {
    const StagedGame& game = equilibrium.game();
    const Strings names = game.variables();
    const Strings shown = game.show_variables(position);
    Facts variables = Facts::Record();
    for (std::size_t index = 0; index < names.size(); ++index) variables.add(names[index], shown[index]);
    Facts facts;
    facts.add("position", std::move(variables));
    if (!play.stage->together) facts.add("to_move", chooser_in_words(game, play));
    const Payoffs value = equilibrium.as_asked(play.value);
    facts.add("value", value);
    if (const double bound = Answer{"", {}, value}.error_bound(); bound > 0) facts.add("error_bound", bound);
    if (play.stage->together)
        facts.add("strategies", strategies_of(equilibrium, play, game.describe(position)));
    else
        facts.add("move", mix_in_words(equilibrium, play, 0)).add("best", best_moves(play));
    return facts;
}

}  // namespace

turns::PositionTable SolvedTogether::tabulate() const {
    const StagedGame& game = equilibrium_.game();
    turns::require_printable_table(equilibrium_.graph().size());
    const Strings names = game.variables();
    turns::PositionTable held{{.header = names, .alignment = std::string(names.size() + 1, 'r') + "l"}, {}};
    held.table.header.push_back("value to " + turns::whose_values(game));
    for (const std::string& player : game.players()) held.table.header.push_back(player + " plays");
    for_each_position(equilibrium_, [&](KeyView position, const Play& play) {
        held.facts.push_back(row_facts(equilibrium_, position, play));
        Strings cells = game.show_variables(position);
        cells.push_back(turns::value_in_brief(game, equilibrium_.as_asked(play.value)));
        for (std::string& mix : mixes_in_words(equilibrium_, play)) cells.push_back(std::move(mix));
        held.table.rows.emplace_back(cells.begin(), cells.end());
    });
    return held;
}

void SolvedTogether::list_rows(const std::function<void(const Strings&)>& take_row) const {
    const StagedGame& game = equilibrium_.game();
    Strings header = game.variables();
    header.emplace_back("to move");
    for (const std::string& player : game.players()) header.push_back("value to " + player);
    for (const std::string& player : game.players()) header.push_back(player + " plays");
    header.emplace_back("best moves");
    take_row(header);
    for_each_position(equilibrium_, [&](KeyView position, const Play& play) {
        Strings cells = game.show_variables(position);
        cells.push_back(chooser_in_words(game, play));
        for (const Number& payoff : equilibrium_.as_asked(play.value)) cells.push_back(payoff.text());
        std::vector<Strings> mixes(game.players().size());
        for (std::size_t chooser = 0; chooser < play.options.size(); ++chooser) {
            for (std::size_t choice = 0; choice < play.options[chooser].size(); ++choice) {
                const Rational& share = play.options[chooser][choice].probability;
                if (share == 0) continue;
                mixes[play.stage->choosers[chooser]].push_back(
                    (share == 1 ? "" : equilibrium_.as_asked(share).text() + " ") +
                    play.stage->choices[chooser][choice]);
            }
        }
        for (const Strings& parts : mixes) cells.push_back(join(parts, " + "));
        cells.push_back(play.stage->together ? "" : join(best_moves(play)));
        take_row(cells);
    });
}

}  // namespace whowins::together

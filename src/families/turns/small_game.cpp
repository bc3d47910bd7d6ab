// Views of a whole game that is small enough to show.
#include <fmt/format.h>

#include <map>

#include "families/turns/solved_game.hpp"
#include "families/turns/words.hpp"
#include "model/payoffs.hpp"
#include "numbers/show.hpp"

namespace whowins::turns {
namespace {

/// Positions in the order that play finds them.
struct Listing {
    Listing(const Analysis& analysis, std::size_t most) {
        note(analysis.start());
        while (choices.size() < positions.size() && positions.size() <= most) {
            for (const Move<Key>& move :
                 choices.emplace_back(analysis.choice(positions[choices.size()])).turn.moves)
                note(move.outcomes);
        }
    }

    void note(const std::vector<Outcome<Key>>& outcomes) {
        for (const Outcome<Key>& outcome : outcomes) {
            if (!outcome.ending && numbers.try_emplace(outcome.next, positions.size()).second)
                positions.push_back(outcome.next);
        }
    }

    std::vector<Key> positions;
    std::vector<Choice> choices;  ///< Of the first positions; of all, if the listing is complete.
    std::map<Key, std::size_t> numbers;
};

std::string unknown(std::size_t number) { return fmt::format("v{}", number + 1); }

// A move's value to the first player, as a sum over the unknowns.
std::string formula(const Game& game, const Listing& listing, const Move<Key>& move) {
    Rational constant;
    std::map<std::size_t, Rational> weights;
    for (const Outcome<Key>& outcome : move.outcomes) {
        constant += outcome.probability * payment(outcome, game.players().size())[0];
        if (!outcome.ending)
            weights[listing.numbers.at(outcome.next)] += outcome.probability * outcome.discount;
    }
    Strings terms;
    if (constant != 0 || weights.empty()) terms.push_back(show_brief(constant));
    for (const auto& [number, weight] : weights)
        terms.push_back((weight == 1 ? "" : show_brief(weight) + " ") + unknown(number));
    return join(terms, " + ");
}

}  // namespace

std::string discounted_sum(const Analysis& analysis, const Outcome<Key>& outcome, int player) {
    const std::string later = fmt::format("{} × {}", show_brief(outcome.discount),
                                          show_factor(analysis.solution().at(outcome.next).value[player]));
    return outcome.earnings.empty() ? later : show_brief(outcome.earnings[player]) + " + " + later;
}

Document explain_equations(const Analysis& analysis) {
    const Game& game = analysis.game();
    const Listing listing(analysis, 24);
    Document document;
    if (listing.choices.size() < listing.positions.size()) return document;
    Strings equations;
    Table solution{{"", "position", "value", "move"}};
    std::vector<Payoffs> values;
    for (const Choice& choice : listing.choices) {
        const Payoffs& value = choice.options[choice.played].value;
        values.push_back(value.empty() ? value : Payoffs{value[0]});
    }
    const Strings column = column_in_brief(values);
    for (std::size_t number = 0; number < listing.positions.size(); ++number) {
        const Choice& choice = listing.choices[number];
        Strings options;
        for (const Move<Key>& move : choice.turn.moves) options.push_back(formula(game, listing, move));
        const bool chooses = options.size() > 1 && shows_one_payoff(game);
        equations.push_back(unknown(number) + " = " +
                            (chooses ? fmt::format("{}({})", choice.mover == 0 ? "max" : "min", join(options))
                                     : options[choice.played]));
        solution.rows.push_back({unknown(number), position_in_words(game, listing.positions[number]),
                                 column[number], choice.turn.stuck ? "" : choice.played_move().name});
    }
    document.heading("The equations");
    document.say(
        fmt::format("Positions can repeat, so their values depend on one another. Let v1, v2, ... be what "
                    "they are worth to {}{}:",
                    game.players()[0], shows_one_payoff(game) ? "" : " when the moves below are played"));
    document.show(std::move(equations));
    document.say(
        fmt::format("Where play can circle forever these have several solutions; the right one counts "
                    "endless play as {}. It is:",
                    game.scoring() != Scoring::prize ? "nothing"
                    : game.players().size() == 1     ? "a loss"
                                                     : "a draw"));
    document.add(std::move(solution));
    return document;
}

Document explain_positions(const Analysis& analysis) {
    constexpr std::size_t most_rows = 30;
    const Game& game = analysis.game();
    const Listing listing(analysis, most_rows);
    if (listing.choices.size() < listing.positions.size() || listing.positions.size() < 2) return {};
    const bool is_forced = analysis.traits().is_verdict;
    const bool one_payoff = shows_one_payoff(game);
    const auto worth = [&](const Payoffs& value) {
        return one_payoff ? show_factor(value[0]) : show_brief(value);
    };
    Table table{{"position", is_forced ? "best move" : "move",
                 is_forced ? "result" : "value to " + whose_values(game), ""}};
    for (std::size_t number = analysis.root() ? 1 : 0; number < listing.positions.size(); ++number) {
        const Choice& choice = listing.choices[number];
        std::string position = position_in_words(game, listing.positions[number]);
        for (std::size_t index = 0; index < choice.options.size(); ++index) {
            const Choice::Option& option = choice.options[index];
            const Move<Key>& move = choice.turn.moves[index];
            if (is_forced && index != choice.played) continue;
            if (option.value.empty() || move.outcomes.size() > 6 || table.rows.size() == most_rows) return {};
            Strings terms;
            for (const Outcome<Key>& outcome : move.outcomes)
                terms.push_back(show_brief(outcome.probability) + " × " + worth(analysis.value(outcome)));
            const Outcome<Key>& only = move.outcomes[0];
            const std::string sum = terms.size() > 1 ? join(terms, " + ") + " = "
                                    : only.discount != 1 && one_payoff
                                        ? discounted_sum(analysis, only, 0) + " = "
                                        : "";
            table.rows.push_back(
                {std::exchange(position, ""), choice.turn.stuck ? "none" : move.name,
                 is_forced ? verdict_in_words(game, option.value, option.distance)
                           : sum + (one_payoff ? show_brief(option.value[0]) : show_brief(option.value)),
                 !is_forced && index == choice.played ? "played" : ""});
        }
    }
    Document document;
    document.heading("The later positions");
    document.say("Each is settled in the same way, working back from the end of the game.");
    document.add(std::move(table));
    return document;
}

Diagram draw_game_graph(const Analysis& analysis) {
    const Game& game = analysis.game();
    const Listing listing(analysis, 40);
    Diagram diagram;
    for (const Key& position : listing.positions) {
        diagram.add(
            {diagram.nodes.size() < listing.choices.size() ? Diagram::Shape::decision : Diagram::Shape::cut,
             position_in_words(game, position), value_in_brief(game, analysis.solution().at(position).value),
             game.mover(position)});
    }
    std::map<std::string, std::size_t> endings;
    const auto connect = [&](std::size_t from, const Outcome<Key>& outcome, const std::string& label,
                             bool chosen) {
        const std::string words = ending_in_words(game, outcome.ending);
        if (outcome.ending && !endings.contains(words))
            endings[words] = diagram.add({Diagram::Shape::ending, words});
        diagram.edges.push_back({from, outcome.ending ? endings[words] : listing.numbers.at(outcome.next),
                                 label + earnings_in_brief(game, outcome), chosen});
    };
    const auto add_chance = [&](const std::vector<Outcome<Key>>& outcomes, const char* label) {
        const std::size_t node =
            diagram.add({Diagram::Shape::chance, label, value_in_brief(game, analysis.value(outcomes))});
        std::vector<Outcome<Key>> merged;
        for (const Outcome<Key>& outcome : outcomes) {
            const auto same = std::find_if(merged.begin(), merged.end(), [&](const Outcome<Key>& known) {
                return outcome.ending && known.ending == outcome.ending && known.earnings == outcome.earnings;
            });
            if (same == merged.end()) {
                merged.push_back(outcome);
            } else {
                same->probability += outcome.probability;
            }
        }
        for (const Outcome<Key>& outcome : merged)
            connect(node, outcome, show_brief(outcome.probability), false);
        return node;
    };
    if (analysis.start().size() > 1) add_chance(analysis.start(), "setup");
    for (std::size_t node = 0; node < listing.choices.size(); ++node) {
        const Choice& choice = listing.choices[node];
        for (std::size_t index = 0; index < choice.options.size(); ++index) {
            const Move<Key>& move = choice.turn.moves[index];
            if (move.outcomes.size() == 1) {
                connect(node, move.outcomes[0], move.name, index == choice.played);
            } else {
                const std::size_t chance = add_chance(move.outcomes, "chance");
                diagram.edges.push_back({node, chance, move.name, index == choice.played});
            }
        }
    }
    diagram.caption = fmt::format(
        "Each node shows what the rest of the game is worth to {}. The moves played are doubled.{}",
        whose_values(game),
        listing.choices.size() < listing.positions.size() ? " Play goes on from the dashed boxes." : "");
    return diagram;
}

}  // namespace whowins::turns

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "families/turns/solved_game.hpp"
#include "families/turns/words.hpp"
#include "numbers/show.hpp"

namespace whowins::turns {
namespace {

constexpr std::size_t most_rows = 40;

std::string best_reply(const Analysis& analysis, const Move<Key>& move) {
    const Game& game = analysis.game();
    if (move.outcomes.size() > 1) return "chance decides";
    const Outcome<Key>& outcome = move.outcomes[0];
    if (outcome.ending) return "the game is over";
    if (analysis.value(outcome).empty()) return "";
    const Choice reply = analysis.choice(outcome.next);
    return game.players()[reply.mover] +
           (reply.turn.stuck ? " cannot move" : " plays " + reply.played_move().name);
}

/// Whether the mover likes one move better than another: for its value, or as a faster win or a slower loss.
bool is_preferred(const Choice& choice, const Choice::Option& one, const Choice::Option& other) {
    if (one.value.empty() || other.value.empty()) return !one.value.empty();
    if (one.best != other.best) return one.best;
    const Number& own = one.value[choice.mover];
    if (!one.best && own.constant() != other.value[choice.mover].constant())
        return own.constant() > other.value[choice.mover].constant();
    return own == 1 ? one.distance < other.distance : one.distance > other.distance;
}

bool is_as_good(const Choice& choice, std::size_t move) {
    return choice.options[move].best &&
           choice.options[move].distance == choice.options[choice.played].distance;
}

/// All the moves in written order, or if they are too many, the best first. The runner-up is always there,
/// since it says how much the choice matters.
std::vector<std::size_t> moves_to_list(const Choice& choice, std::size_t most) {
    std::vector<std::size_t> order(choice.options.size());
    std::iota(order.begin(), order.end(), 0);
    if (order.size() <= most) return order;
    std::ranges::stable_sort(order, [&](std::size_t one, std::size_t other) {
        return is_preferred(choice, choice.options[one], choice.options[other]);
    });
    std::stable_partition(order.begin(), order.end(),
                          [&](std::size_t move) { return move == choice.played; });
    const auto runner_up = std::find_if(order.begin() + 1, order.end(),
                                        [&](std::size_t move) { return !is_as_good(choice, move); });
    if (runner_up != order.end() && runner_up - order.begin() >= static_cast<std::ptrdiff_t>(most))
        order[most - 1] = *runner_up;
    order.resize(most);
    return order;
}

std::string remark_on(const Choice& choice, std::size_t move) {
    if (move == choice.played) return "played";
    if (is_as_good(choice, move)) return "as good";
    return choice.options[move].best && choice.options[move].value[choice.mover] == 1 ? "slower" : "";
}

}  // namespace

Table SolvedGame::first_moves(std::size_t most, bool with_replies) const {
    const Game& game = analysis_.game();
    const Strings& players = game.players();
    const bool one_payoff = shows_one_payoff(game);
    Table table;
    table.header = {with_replies ? "If " + players[first_->mover] + " plays" : "move",
                    is_forced()  ? "result"
                    : one_payoff ? "value to " + players[first_->mover]
                                 : "value to (" + join(players) + ")",
                    ""};
    if (with_replies) table.header.insert(table.header.begin() + 1, "then");

    const std::vector<std::size_t> order = moves_to_list(*first_, most);
    if (order.size() < first_->options.size())
        table.caption =
            fmt::format("{} of the {} moves, the best first:", most, with_commas(first_->options.size()));
    std::vector<Payoffs> values;
    for (const std::size_t index : order) {
        const Payoffs& value = first_->options[index].value;
        values.push_back(one_payoff && !value.empty() ? Payoffs{value[first_->mover]} : value);
    }
    const Strings column = column_in_brief(values);
    for (const std::size_t index : order) {
        const Choice::Option& option = first_->options[index];
        const std::string value =
            is_forced() ? verdict_in_words(game, option.value, option.distance) : column[table.rows.size()];
        const Tone tone = index == first_->played ? Tone::green : Tone::plain;
        std::vector<Cell> row{
            {first_->turn.moves[index].name, tone}, {value, tone}, {remark_on(*first_, index), tone}};
        if (with_replies)
            row.insert(row.begin() + 1, Cell(best_reply(analysis_, first_->turn.moves[index]), tone));
        table.rows.push_back(std::move(row));
    }
    return table;
}

void SolvedGame::explain_outcomes(const std::string& title, const std::vector<Outcome<Key>>& outcomes,
                                  Document& document) const {
    const Game& game = analysis_.game();
    const int mover = first_ ? first_->mover : 0;
    const Payoffs total = analysis_.value(outcomes);
    if (total.empty()) return;
    Table table{{"chance", "outcome", "to " + game.players()[mover]}};
    Strings terms;
    std::vector<Payoffs> chances;
    std::vector<Payoffs> values;
    for (const Outcome<Key>& outcome : std::span(outcomes).first(std::min(outcomes.size(), most_rows))) {
        chances.push_back({outcome.probability});
        values.push_back({analysis_.value(outcome)[mover]});
        terms.push_back(show_brief(outcome.probability) + " × " + show_factor(values.back()[0]));
    }
    const Strings chance_cells = column_in_brief(chances);
    const Strings value_cells = column_in_brief(values);
    for (std::size_t row = 0; row < values.size(); ++row)
        table.rows.push_back({chance_cells[row], outcome_in_words(game, outcomes[row]), value_cells[row]});
    if (outcomes.size() > most_rows)
        table.caption = fmt::format("The first {} of {} outcomes:", most_rows, with_commas(outcomes.size()));
    if (terms.size() > 12) terms = {terms[0], terms[1], terms[2], "..."};
    document.heading(title);
    document.add(std::move(table));
    document.say(fmt::format("The expected value is {} = {}.", join(terms, " + "), show(total[mover])));
}

void SolvedGame::explain_discounts(Document& document) const {
    Strings sums;
    for (const std::size_t index : moves_to_list(*first_, most_rows)) {
        const Move<Key>& move = first_->turn.moves[index];
        const Payoffs& value = first_->options[index].value;
        if (move.outcomes.size() > 1 || move.outcomes[0].discount == 1 || value.empty()) continue;
        sums.push_back(fmt::format("{}: {} = {}", move.name,
                                   discounted_sum(analysis_, move.outcomes[0], first_->mover),
                                   show_brief(value[first_->mover])));
    }
    document.say(fmt::format(
        "A move is worth what it earns, plus its discount times the value of the position that it leaves{}",
        sums.empty() ? "." : ":"));
    if (!sums.empty()) document.show(std::move(sums));
}

void explain_line(const Game& game, const Key& from, Line line, Document& document) {
    if (line.steps.size() > most_rows) {
        line.steps.resize(most_rows);
        line.end = Line::End::too_long;
    }
    if (line.steps.empty() || (line.steps.size() == 1 && line.end == Line::End::chance)) return;
    Table table{{"", "player", "move", game.describe(from).empty() ? "" : "leaving"}, {}, "rl"};
    for (const Line::Step& step : line.steps) {
        const bool is_open = line.end == Line::End::chance && &step == &line.steps.back();
        table.rows.push_back(
            {std::to_string(table.rows.size() + 1) + ".", game.players()[step.mover], step.move,
             is_open ? "what chance decides" : shorten(state_in_brief(game, step.next), 120)});
    }
    document.heading("The line of best play");
    document.add(std::move(table));
    if (line.end == Line::End::repeats)
        document.say("This position has come before, so play goes round forever.");
    if (line.end == Line::End::too_long)
        document.say(fmt::format("Play goes on; these are the first {} moves.", most_rows));
    if (line.end == Line::End::game_over)
        document.say(line.ending.kind == Ending::Kind::end
                         ? "The game is then over."
                         : "The result: " + ending_in_words(game, line.ending) + ".");
}

Document SolvedGame::explanation() const {
    Document document;
    if (analysis_.traits().mirrored && analysis_.traits().positions > 1) {
        document.say(
            "The rules treat the two players alike, so positions that only swap the players are solved, and "
            "counted, once.");
    }
    if (analysis_.start().size() > 1) explain_outcomes("How the game may start", analysis_.start(), document);
    if (!first_ || first_->ends_at_once()) return document;
    document.heading("The first move");
    document.say(fmt::format(
        "At the start: {}. {}", position_in_words(analysis_.game(), *analysis_.root()),
        is_forced() ? "A position is won if some move leads to a win, and lost if every move leads to a loss."
                    : "A position is worth what its best move is worth to the player who makes it."));
    explain_board(analysis_.game(), *analysis_.root(), document);
    if (has_moves()) document.add(first_moves(most_rows, true));
    if (analysis_.discounts()) explain_discounts(document);
    constexpr std::size_t most_chance_moves = 6;
    for (std::size_t index = 0; index < first_->turn.moves.size(); ++index) {
        const Move<Key>& move = first_->turn.moves[index];
        if (move.outcomes.size() > 1 && (index < most_chance_moves || index == first_->played)) {
            explain_outcomes("The outcomes of " + move.name, move.outcomes, document);
        }
    }
    if (analysis_.traits().cyclic && !analysis_.traits().is_verdict)
        document.append(explain_equations(analysis_));
    if (!analysis_.traits().cyclic) document.append(explain_positions(analysis_));
    explain_line(analysis_.game(), *analysis_.root(), analysis_.line(*analysis_.root(), most_rows), document);
    return document;
}

Figure SolvedGame::figure(bool as_graph) const {
    return as_graph && analysis_.traits().cyclic && !question_.view.is_asked()
               ? draw_game_graph(analysis_)
               : draw_game_tree(analysis_, question_.view);
}

}  // namespace whowins::turns

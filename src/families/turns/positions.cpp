// The whole strategy, as a table with a row for each position.
#include <fmt/format.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "engine/store/key_index.hpp"
#include "families/turns/solved_game.hpp"
#include "families/turns/words.hpp"
#include "numbers/show.hpp"

namespace whowins::turns {
namespace {

constexpr std::size_t most_held_positions = 100'000;

struct Row {
    Key position;
    Strings state{};
    int mover = 0;
    Payoffs value{};  ///< Empty, like the moves, if the game cannot be finished.
    std::optional<std::uint64_t> distance{};
    std::string move{};
    Strings best{};
};

Row row_of(const Analysis& analysis, KeyView position, const Choice& choice) {
    const Choice::Option& played = choice.options[choice.played];
    Row row{Key(position.begin(), position.end()),
            analysis.game().show_variables(position),
            choice.mover,
            played.value,
            played.distance,
            played.best ? choice.played_move().name : ""};
    for (std::size_t index = 0; index < choice.options.size(); ++index) {
        if (choice.options[index].best) row.best.push_back(choice.turn.moves[index].name);
    }
    return row;
}

/// Walks the game afresh, since the engine keeps only one of two mirror images. Threads turn rows into
/// what `take` is given, which comes in the same order for any number of them.
template <class Shape, class Take>
void walk(const Analysis& analysis, const Shape& shape, const Take& take) {
    struct Visit {
        std::optional<std::decay_t<std::invoke_result_t<Shape, Row>>> shaped;
        std::vector<std::uint64_t> next;  ///< Keys, end to end.
    };
    constexpr engine::Index batch = 1024;
    const std::size_t words = analysis.game().key_words();
    Watch& watch = analysis.watch();
    watch.begin("writing the table", "positions");
    engine::KeyIndex keys(words);
    for (const Outcome<Key>& outcome : analysis.start()) {
        if (!outcome.ending) keys.add(outcome.next, watch);
    }
    for (engine::Index first = 0; first < keys.size();) {
        std::vector<Visit> visits(std::min(batch, keys.size() - first));
        parallel_for(watch.threads(), visits.size(), [&](std::size_t task, unsigned /*worker*/) {
            const KeyView position = keys.key(first + static_cast<engine::Index>(task));
            const Choice choice = analysis.choice(position);
            if (choice.ends_at_once()) return;
            Visit& visit = visits[task];
            visit.shaped = shape(row_of(analysis, position, choice));
            for (const Move<Key>& move : choice.turn.moves) {
                for (const Outcome<Key>& outcome : move.outcomes) {
                    if (!outcome.ending)
                        visit.next.insert(visit.next.end(), outcome.next.begin(), outcome.next.end());
                }
            }
            watch.advance(1);
        });
        for (Visit& visit : visits) {
            if (visit.shaped) take(std::move(*visit.shaped));
            for (std::size_t word = 0; word < visit.next.size(); word += words)
                keys.add(KeyView(visit.next).subspan(word, words), watch);
        }
        first += static_cast<engine::Index>(visits.size());
    }
}

Facts facts_of(const Row& row, const Strings& names, const Game& game) {
    Facts position = Facts::Record();
    for (std::size_t index = 0; index < names.size(); ++index) position.add(names[index], row.state[index]);
    Facts facts;
    facts.add("position", std::move(position))
        .add("to_move", game.players()[row.mover])
        .add("value", row.value.empty() ? Facts() : Facts(row.value));
    double bound = 0;
    for (const Number& payoff : row.value) bound = std::max(bound, payoff.error_bound());
    if (bound > 0) facts.add("error_bound", bound);
    if (row.distance) facts.add("moves_to_end", *row.distance);
    if (!row.move.empty()) facts.add("move", row.move);
    facts.add("best", row.best);
    return facts;
}

}  // namespace

void require_printable_table(std::size_t positions) {
    if (positions <= most_held_positions) return;
    throw Error(ErrorCode::limit,
                fmt::format("the table has more than the limit of {} positions to print",
                            with_commas(most_held_positions)),
                "write it to a file: --table FILE.csv");
}

PositionTable tabulate_starts(const Analysis& analysis) {
    constexpr std::size_t most_starts = 30;
    const Game& game = analysis.game();
    PositionTable held{{{"chance", "start", "value to " + whose_values(game), "move"}}, {}};
    std::vector<Payoffs> values;
    for (const Outcome<Key>& start :
         std::span(analysis.start()).first(std::min(analysis.start().size(), most_starts))) {
        const std::optional<Choice> choice =
            start.ending ? std::nullopt : std::optional(analysis.choice(start.next));
        const Payoffs value = analysis.value(start);
        Row row{start.next};
        if (choice) row = row_of(analysis, start.next, *choice);
        if (choice && choice->turn.stuck) row.move.clear();
        row.value = value;
        held.facts.push_back(choice ? facts_of(row, game.variables(), game) : Facts().add("value", value));
        held.facts.back().add("probability", start.probability);
        held.table.rows.push_back(
            {show_brief(start.probability), outcome_in_words(game, start), "", row.move});
        values.push_back(shown_payoffs(game, value));
    }
    const Strings column = column_in_brief(values);
    for (std::size_t row = 0; row < column.size(); ++row) held.table.rows[row][2] = column[row];
    if (analysis.start().size() > most_starts)
        held.table.caption =
            fmt::format("The first {} of {} starts:", most_starts, with_commas(analysis.start().size()));
    return held;
}

PositionTable tabulate_positions(const Analysis& analysis) {
    const Game& game = analysis.game();
    const bool is_verdict = analysis.traits().is_verdict;
    const Strings names = game.variables();
    PositionTable held{{.header = names, .alignment = std::string(names.size(), 'r') + "l"}, {}};
    held.table.header.insert(
        held.table.header.end(),
        {"to move", is_verdict ? heading_apart_from(names, "result") : "value to " + whose_values(game),
         "best moves"});
    std::vector<Payoffs> values;
    walk(analysis, std::identity(), [&](Row row) {
        require_printable_table(held.facts.size() + 1);
        held.facts.push_back(facts_of(row, names, game));
        // The move that is played leads, as only it is sure to make progress.
        std::stable_partition(row.best.begin(), row.best.end(),
                              [&](const std::string& move) { return move == row.move; });
        const Strings state = values_in_brief(game, row.position);
        std::vector<Cell>& cells = held.table.rows.emplace_back(state.begin(), state.end());
        cells.insert(cells.end(),
                     {game.players()[row.mover],
                      is_verdict ? verdict_in_words(game, row.value, row.distance) : "", join(row.best)});
        if (!is_verdict) values.push_back(shown_payoffs(game, std::move(row.value)));
    });
    const Strings column = column_in_brief(values);
    for (std::size_t row = 0; row < column.size(); ++row)
        held.table.rows[row][names.size() + 1] = column[row];
    return held;
}

void stream_positions(const Analysis& analysis, const std::function<void(const Strings&)>& take_row) {
    const Strings& players = analysis.game().players();
    const bool is_verdict = analysis.traits().is_verdict;
    const bool is_exact = analysis.traits().is_exact;
    Strings header = analysis.game().variables();
    header.emplace_back("to move");
    for (const std::string& player : players) header.push_back("value to " + player);
    if (is_verdict) header.emplace_back("moves to end");
    header.insert(header.end(), {heading_apart_from(header, "move"), "best moves"});
    take_row(header);
    const auto cells_of = [&](Row row) {
        Strings cells = std::move(row.state);
        cells.push_back(players[row.mover]);
        for (std::size_t player = 0; player < players.size(); ++player)
            cells.push_back(row.value.empty() ? ""
                            : is_exact        ? row.value[player].text()
                                              : decimal_in_full(row.value[player]));
        if (is_verdict) cells.push_back(row.distance ? std::to_string(*row.distance) : "");
        cells.insert(cells.end(), {row.move, join(row.best)});
        return cells;
    };
    walk(analysis, cells_of, take_row);
}

}  // namespace whowins::turns

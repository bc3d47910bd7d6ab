#include "families/combinatorial/solved_value.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "check/form_claims.hpp"
#include "families/combinatorial/notation.hpp"

namespace whowins::combinatorial {
namespace {

// As for any rules; a file takes more.
constexpr std::size_t most_listed_positions = 100'000;

std::vector<Number> prize_for(int winner) { return {winner == left ? 1 : 0, winner == right ? 1 : 0}; }

}  // namespace

SolvedValue::SolvedValue(Question question, const rules::RulesGame& game, Watch& watch)
    : question_(std::move(question)),
      watch_(watch),
      play_(game, watch),
      graph_(play_, watch),
      forms_(watch),
      values_(graph_.size()) {
    if (game.scoring() != Scoring::prize) {
        throw Error(ErrorCode::unsupported,
                    "a combinatorial value needs normal play, but this game is played for earnings",
                    "leave out --concept to solve it as it is");
    }
    std::size_t rows = 0;
    for (Index position = 0; position < graph_.size(); ++position) rows += graph_.has_move(position) ? 1 : 0;
    if (question_.lists_positions && rows > most_listed_positions) {
        throw Error(ErrorCode::limit,
                    fmt::format("the table has more than the limit of {} positions to print",
                                with_commas(most_listed_positions)),
                    "write it to a file: --table FILE.csv");
    }
    watch.begin("finding values", "positions", graph_.size());
    graph_.is_impartial() ? find_grundy_values() : find_forms();
    thermograph_ = thermograph_of(forms_, values_[0], watch);
    for (const int side : {left, right}) {
        for (NormalPlay::Option& option : play_.options(play_.start(), side, true))
            first_moves_[side].push_back({std::move(option.move), graph_.find(option.position)});
    }
    if (game.chosen_start() != nullptr) start_in_words_ = shorten(play_.game().describe(play_.start()), 300);
}

void SolvedValue::find_grundy_values() {
    std::vector<bool> is_reached;
    for (const Index position : graph_.from_the_end()) {
        const std::span<const Index> options = graph_.options(position, left);
        is_reached.assign(options.size() + 1, false);
        for (const Index option : options)
            is_reached[std::min<std::size_t>(values_[option], options.size())] = true;
        const auto least_missing =
            std::find(is_reached.begin(), is_reached.end(), false) - is_reached.begin();
        values_[position] = forms_.bare_nimber(static_cast<std::uint32_t>(least_missing));
        if (position % 1024 == 1023) watch_.advance(1024);
    }
}

Sides SolvedValue::values_of_options(Index position) const {
    Sides options;
    for (const int side : {left, right}) {
        options[side].reserve(graph_.options(position, side).size());
        for (const Index option : graph_.options(position, side)) options[side].push_back(values_[option]);
    }
    return options;
}

void SolvedValue::find_forms() {
    for (const Index position : graph_.from_the_end()) {
        values_[position] = forms_.make(values_of_options(position), position == 0 ? &steps_ : nullptr);
        if (position % 64 == 63) watch_.advance(64);
    }
}

void SolvedValue::add_value(Facts& facts, Index position) const {
    std::optional<std::string> form = write_form(forms_, values_[position]);
    facts.add("form", form ? Facts(std::move(*form)) : Facts());
    if (graph_.is_impartial()) facts.add("grundy", std::to_string(values_[position]));
    watch_.advance();
}

Answer SolvedValue::answer() const {
    const int mover = play_.first_mover();
    const bool mover_wins = form_at(0).starter_wins[mover];
    Answer answer{"game", play_.game().players(), prize_for(mover_wins ? mover : 1 - mover)};
    answer.moves.emplace();
    Facts::List moves;
    for (const FirstMove& move : first_moves_[mover]) {
        const MoveValue& entry = answer.moves->emplace_back(MoveValue{
            move.name, prize_for(wins(move, mover) ? mover : 1 - mover), wins(move, mover) == mover_wins});
        if (entry.best && !answer.move) answer.move = move.name;
        add_value(
            moves.emplace_back().add("move", entry.move).add("value", entry.value).add("best", entry.best),
            move.position);
    }
    Facts& facts = answer.facts;
    facts.add("moves", std::move(moves))
        .add("concept", "combinatorial")
        .add("to_move", player(mover))
        .add("outcome", mover_wins ? "win" : "loss")
        .add("impartial", graph_.is_impartial());
    add_value(facts, 0);
    facts.add("outcome_class", outcome_class(form_at(0)))
        .add("stops", Facts::List{form_at(0).stops[left], form_at(0).stops[right]})
        .add("mean", thermograph_.mean)
        .add("temperature", thermograph_.temperature);
    if (question_.parameters.content.index() != 0) facts.add("parameters", question_.parameters);
    if (question_.lists_positions) facts.add("table", table_of_positions());
    return answer;
}

Facts SolvedValue::table_of_positions() const {
    const Strings names = play_.game().variables();
    Facts::List rows;
    for (Index position = 0; position < graph_.size(); ++position) {
        if (!graph_.has_move(position)) continue;
        const Strings shown = play_.game().show_variables(graph_.key(position));
        Facts state = Facts::Record();
        for (std::size_t at = 0; at < names.size(); ++at) state.add(names[at], shown[at]);
        add_value(rows.emplace_back().add("position", std::move(state)), position);
        rows.back().add("outcome_class", outcome_class(form_at(position)));
    }
    return rows;
}

void SolvedValue::list_rows(const std::function<void(const Strings&)>& take_row) const {
    Strings header = play_.game().variables();
    header.emplace_back("canonical form");
    if (graph_.is_impartial()) header.emplace_back("Grundy value");
    header.emplace_back("outcome class");
    take_row(header);
    watch_.begin("writing the table", "positions", graph_.size());
    for (Index position = 0; position < graph_.size(); ++position) {
        if (!graph_.has_move(position)) continue;
        Strings row = play_.game().show_variables(graph_.key(position));
        row.push_back(write_form(forms_, values_[position]).value_or(""));
        if (graph_.is_impartial()) row.push_back(std::to_string(values_[position]));
        row.emplace_back(outcome_class(form_at(position)));
        take_row(row);
        watch_.advance(1);
    }
}

Verification SolvedValue::verify() const {
    watch_.begin("verifying", "steps", check::most_form_steps);
    check::FormChecker checker(
        play_.game(), [](Key& key, int side) { NormalPlay::set_mover(key, side); }, watch_);
    const auto confirms = [&](Index position) {
        const std::optional<std::string> form = write_form(forms_, values_[position]);
        return form && checker.confirm_value(graph_.key(position), *form);
    };
    Verification found;
    const auto report = [&](bool is_confirmed, const char* confirmation, const char* claim) {
        if (is_confirmed) return found.confirmed.push_back(confirmation);
        found.unconfirmed.push_back(
            fmt::format("{}, since that takes more than {} steps, or a form too long to write.", claim,
                        with_commas(check::most_form_steps)));
    };
    report(checker.confirm_winners(play_.start(), form_at(0).starter_wins),
           "A search of the rules finds the same winner, whoever starts.", "Who wins");
    report(confirms(0), "The game minus its form is lost by whoever starts, so the two are equal.",
           "That the game equals its form");
    if (const std::vector<FirstMove>& moves = first_moves_[play_.first_mover()]; !moves.empty()) {
        report(std::ranges::all_of(moves, [&](const FirstMove& move) { return confirms(move.position); }),
               "The position after each first move equals its form.", "The forms after the first moves");
    }
    if (!form_at(0).named)
        found.unconfirmed.emplace_back("That no simpler form is equal, and the stops, mean and temperature.");
    return found;
}

}  // namespace whowins::combinatorial

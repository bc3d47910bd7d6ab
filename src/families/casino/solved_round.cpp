#include <fmt/format.h>

#include <map>

#include "families/casino/chance_tree.hpp"
#include "families/casino/solved_blackjack.hpp"
#include "numbers/interval.hpp"
#include "numbers/show.hpp"

namespace whowins::blackjack {
namespace {

constexpr std::array ending_names{"17", "18", "19", "20", "21", "bust", "blackjack"};

Cell cell_of(const Advice& advice) {
    const auto move = static_cast<std::size_t>(advice.move);
    std::string text(1, "SHDPR"[move]);
    if (advice.otherwise != advice.move) text += "shdpr"[static_cast<std::size_t>(advice.otherwise)];
    return {text, std::array{Tone::red, Tone::green, Tone::blue, Tone::yellow, Tone::grey}[move]};
}

}  // namespace

SolvedRound::SolvedRound(const Blackjack& game, const Shoe& shoe, Precision precision, Watch& watch)
    : game_(game),
      shoe_(shoe),
      stake_(game.stake, precision == Precision::bounded),
      watch_(watch),
      round_(analyse_round(game.rules, shoe, {stake_, precision, game.distribution}, watch)) {
    for (const Column& column : round_.columns) {
        if (game.dealer_table)
            dealer_endings_.push_back(
                dealer_endings(game.rules, shoe.without(column.upcard), column.upcard, watch));
    }
    for (const Rank rank : ranks) {
        if (!game.removal || shoe.cards.counts[rank] == 0) continue;
        removal_.emplace_back(
            rank,
            analyse_round(game.rules, shoe.without(rank), {stake_, precision}, watch).value - round_.value);
    }
}

Answer SolvedRound::answer() const {
    Facts::List chart;
    Facts::List exceptions;
    Facts::List dealer_cards;
    for (const Column& column : round_.columns) {
        const std::string dealer = name_of(column.upcard);
        dealer_cards.emplace_back()
            .add("dealer", dealer)
            .add("probability", column.probability)
            .add("value", stake_.times(column.value));
        if (game_.dealer_table) {
            Facts totals;
            for (std::size_t ending = 0; ending < ending_names.size(); ++ending) {
                const Number chance = dealer_endings_[dealer_cards.size() - 1][ending];
                totals.add(ending_names[ending],
                           round_.value.is_exact() || chance == 0 ? chance : as_bounded(chance));
            }
            dealer_cards.back().add("totals", std::move(totals));
        }
        for (std::size_t row = 0; row < chart_rows; ++row) {
            const std::optional<Advice>& advice = column.advice[row];
            if (!advice) continue;
            chart.emplace_back()
                .add("hand", name_of_row(row))
                .add("dealer", dealer)
                .add("move", name_of(advice->move));
            if (advice->otherwise != advice->move) chart.back().add("otherwise", name_of(advice->otherwise));
        }
        for (const auto& [hand, move, usual] : column.exceptions)
            exceptions.emplace_back()
                .add("hand", hand.name())
                .add("dealer", dealer)
                .add("move", name_of(move))
                .add("instead_of", name_of(usual));
    }
    Answer answer{"blackjack", {"Player"}, {stake_.times(round_.value)}};
    answer.facts.add("house_edge", -round_.value);
    if (round_.distribution) add_distribution(*round_.distribution, stake_, true, answer.facts);
    if (game_.rules.split_hands > 1) answer.facts.add("convention", "CDZ-");
    answer.facts.add("dealer_cards", std::move(dealer_cards))
        .add("chart", std::move(chart))
        .add("exceptions", std::move(exceptions));
    Facts::List removal;
    for (const auto& [rank, effect] : removal_)
        removal.emplace_back().add("card", name_of(rank)).add("effect", stake_.times(effect));
    if (game_.removal) answer.facts.add("removal", std::move(removal));
    return answer;
}

Table SolvedRound::chart() const {
    Table table{{"hand"},
                {},
                "l",
                true,
                "S: stand. H: hit. P: split. D: double. R: surrender. The small letter is the move where "
                "that is not allowed."};
    for (const Column& column : round_.columns) table.header.push_back(name_of(column.upcard));
    for (std::size_t row = 0; row < chart_rows; ++row) {
        const std::string name = name_of_row(row);
        if (name == "soft 13" || name == "2,2") table.rows.emplace_back();
        std::vector<Cell>& cells = table.rows.emplace_back(1, name);
        for (const Column& column : round_.columns)
            cells.push_back(column.advice[row] ? cell_of(*column.advice[row]) : "-");
    }
    return table;
}

Table SolvedRound::dealer_table() const {
    Table table{{"dealer"},
                {},
                "lr",
                true,
                "How the dealer ends, in percent, before any peek and with only the face-up card gone:"};
    table.header.insert(table.header.end(), ending_names.begin(), ending_names.end());
    for (std::size_t at = 0; at < round_.columns.size(); ++at) {
        std::vector<Cell>& cells = table.rows.emplace_back(1, name_of(round_.columns[at].upcard));
        for (const Rational& chance : dealer_endings_[at])
            cells.emplace_back(fmt::format("{:.4f}", 100 * chance.to_double()));
    }
    return table;
}

std::string SolvedRound::exceptions_in_words() const {
    Strings first_hands;
    std::size_t longer = 0;
    for (const Column& column : round_.columns) {
        for (const Exception& exception : column.exceptions) {
            if (exception.hand.size > 2) {
                ++longer;
            } else {
                first_hands.push_back(fmt::format("{} {} against {}", name_of(exception.move),
                                                  exception.hand.name(), name_of(column.upcard)));
            }
        }
    }
    if (first_hands.empty() && longer == 0) return "No hand is best played otherwise than its total.";
    const std::string first = first_hands.empty()
                                  ? "No hand of two cards is best played otherwise than its total."
                                  : "Against the chart, it is better to " + join(first_hands, "; ") + ".";
    return longer == 0 ? first
                       : fmt::format("{} The worked solution lists {} of three or more cards.", first,
                                     counted(longer, "exception"));
}

Document SolvedRound::summary() const {
    Document document;
    document.say(fmt::format("Blackjack: a round with {}. {}", shoe_in_words(game_, shoe_),
                             rules_in_words(game_.rules)));
    const bool house_gains = round_.value.constant() <= 0;
    document.say(fmt::format("With the best play, a round is worth {}. The {} edge is {}.",
                             stake_.in_words(stake_.times(round_.value)), house_gains ? "house" : "player's",
                             casino::as_percent(house_gains ? -round_.value : round_.value)));
    if (round_.distribution) say_distribution(*round_.distribution, stake_, document);
    document.add(chart());
    document.say(exceptions_in_words());
    if (game_.dealer_table) document.add(dealer_table());
    if (game_.removal) {
        Table table{{"card removed", "effect on the value", "of the stake"}, {}, "lr"};
        for (const auto& [rank, effect] : removal_)
            table.rows.push_back(
                {name_of(rank), stake_.brief(stake_.times(effect)), casino::as_percent(effect)});
        document.add(std::move(table));
    }
    Strings notes;
    if (game_.rules.split_hands > 1) notes.push_back(convention_in_words());
    if (const double bound = stake_.times(round_.value).error_bound(); bound > 0)
        notes.push_back(fmt::format("The value is proved to within {}.", show_bound(bound)));
    if (!notes.empty()) document.say(join(notes, " "));
    return document;
}

Document SolvedRound::explanation() const {
    Document document;
    document.heading("By the dealer's card");
    document.say(
        "Each value is the average, over the player's first two cards, of the best move's value. The "
        "dealer's blackjacks are counted in.");
    casino::ChanceTree tree{.value = stake_.times(round_.value)};
    Table table{{"dealer", "total", "move", "hands"}};
    for (const Column& column : round_.columns) {
        tree.branches.push_back({"the dealer shows " + name_of(column.upcard), "", "best play",
                                 column.probability, stake_.times(column.value)});
        std::map<std::pair<std::string, Move>, Strings> groups;
        for (const auto& [hand, move, usual] : column.exceptions)
            groups[{hand.total_in_words(), move}].push_back(hand.name());
        for (const auto& [group, hands] : groups) {
            Cell* line = nullptr;
            for (const std::string& hand : hands) {
                if (line != nullptr && line->text.size() + hand.size() < 48) {
                    line->text += "  " + hand;
                    continue;
                }
                table.rows.push_back(line == nullptr ? std::vector<Cell>{name_of(column.upcard), group.first,
                                                                         name_of(group.second), hand}
                                                     : std::vector<Cell>{"", "", "", hand});
                line = &table.rows.back().back();
            }
        }
    }
    explain(tree, stake_, document);
    if (table.rows.empty()) return document;
    document.heading("Hands that differ from their total");
    document.add(std::move(table));
    return document;
}

Figure SolvedRound::figure(bool /*as_graph*/) const {
    Table table = chart();
    table.caption = fmt::format("The best move against each of the dealer's cards, with {}. {} {}",
                                shoe_in_words(game_, shoe_), rules_in_words(game_.rules), table.caption);
    return table;
}

}  // namespace whowins::blackjack

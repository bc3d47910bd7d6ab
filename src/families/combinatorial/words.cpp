// A combinatorial value in words and in a picture.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "families/combinatorial/notation.hpp"
#include "families/combinatorial/solved_value.hpp"
#include "numbers/show.hpp"

namespace whowins::combinatorial {
namespace {

constexpr std::size_t most_shown_moves = 30;
constexpr std::size_t most_shown_steps = 60;
constexpr std::size_t most_worked_positions = 40;
// About a screen of text.
constexpr std::size_t most_shown_characters = 1500;

/// "{0, * | 0}", with each value once.
std::string show_options(const Forms& forms, const Sides& options) {
    std::array<Strings, 2> shown;
    for (const int side : {left, right}) {
        for (const FormId option : std::set(options[side].begin(), options[side].end()))
            shown[side].push_back(show_form(forms, option));
    }
    return shorten(fmt::format("{{{} | {}}}", join(shown[left]), join(shown[right])), most_shown_characters);
}

std::string possessive(const std::string& name) { return name + (name.ends_with('s') ? "'" : "'s"); }

bool is_switch(const Forms& forms, const Form& form) {
    return !form.named && std::ranges::all_of(form.options, [&](const std::vector<FormId>& options) {
        return options.size() == 1 && forms[options[0]].is_number();
    });
}

Plot::Series trace(std::string name, Tone tone, const Wall& wall, const Rational& top, bool dashed) {
    Plot::Series series{std::move(name), tone, true, {}, dashed};
    for (const auto& [tax, stop] : wall.corners) {
        if (tax < top) series.points.push_back({stop.to_double(), tax.to_double()});
    }
    series.points.push_back({wall.at(top).to_double(), top.to_double()});
    return series;
}

}  // namespace

std::string SolvedValue::value_in_words() const {
    const std::string form = show_form(forms_, values_[0], most_shown_characters);
    if (graph_.is_impartial()) {
        return fmt::format(
            "Its Grundy value is {}: in any sum of games, it plays like {}.", values_[0],
            values_[0] == 0 ? "an empty heap of Nim" : fmt::format("a Nim heap of that size, {}", form));
    }
    if (form == "{...}") {
        return write_form(forms_, values_[0])
                   ? "Its canonical form is too long to show here; the JSON has it."
                   : fmt::format("Its canonical form takes more than {} characters.",
                                 with_commas(most_form_characters));
    }
    if (!is_switch(forms_, form_at(0)))
        return fmt::format("Its value is {}{}.", form_at(0).is_number() ? "the number " : "", form);
    return fmt::format("Its value is {}, the switch {}{}.", form,
                       thermograph_.mean == 0 ? "±" : show_brief(thermograph_.mean) + " ± ",
                       show_brief(thermograph_.temperature));
}

std::string SolvedValue::outcome_in_words() const {
    const std::array<bool, 2>& starter_wins = form_at(0).starter_wins;
    const std::string winner =
        starter_wins[left] == starter_wins[right]
            ? fmt::format("Whoever starts {}", starter_wins[left] ? "wins" : "loses")
            : fmt::format("{} wins whoever starts", player(starter_wins[left] ? left : right));
    const int mover = play_.first_mover();
    const auto best =
        std::ranges::find_if(first_moves_[mover], [&](const FirstMove& move) { return wins(move, mover); });
    return fmt::format("{} (class {}). {} is to move, and {}.", winner, outcome_class(form_at(0)),
                       player(mover),
                       best == first_moves_[mover].end() ? "loses" : "wins with " + best->name);
}

std::string SolvedValue::heat_in_words() const {
    const std::string mean = show_brief(thermograph_.mean);
    if (form_at(0).is_number())
        return fmt::format("A number is cold: moving in it only costs. Its temperature is {}.",
                           show_brief(thermograph_.temperature));
    if (thermograph_.temperature == 0) {
        return fmt::format("It is {}, so its mean is {} and its temperature 0.",
                           thermograph_.mean == 0 ? "an infinitesimal" : "a number plus an infinitesimal",
                           mean);
    }
    return fmt::format(
        "Play stops at {} if {} starts, and at {} if {} does. The mean is {}, and the temperature {}.",
        show_brief(form_at(0).stops[left]), player(left), show_brief(form_at(0).stops[right]), player(right),
        mean, show_brief(thermograph_.temperature));
}

Table SolvedValue::table_of_moves(int side) const {
    const std::vector<FirstMove>& moves = first_moves_[side];
    Table table{.header = {possessive(player(side)) + " move",
                           graph_.is_impartial() ? "Grundy value" : "value", "result"},
                .alignment = graph_.is_impartial() ? "lrl" : "l"};
    for (const FirstMove& move : std::span(moves).first(std::min(moves.size(), most_shown_moves))) {
        const FormId value = values_[move.position];
        table.rows.push_back({move.name,
                              graph_.is_impartial() ? std::to_string(value) : show_form(forms_, value),
                              wins(move, side) ? Cell("wins", Tone::green) : Cell("loses")});
    }
    if (moves.size() > most_shown_moves)
        table.rows.push_back({fmt::format("and {} more", with_commas(moves.size() - most_shown_moves))});
    return table;
}

Document SolvedValue::summary() const {
    Document document;
    const bool is_named_so = player(left) == "Left" && player(right) == "Right";
    document.say(fmt::format(
        "{}: {} game of {}{}.{}", question_.title, graph_.is_impartial() ? "an impartial" : "a partizan",
        counted(graph_.size(), "position"), start_in_words_.empty() ? "" : ", from " + start_in_words_,
        graph_.is_impartial() || is_named_so
            ? ""
            : fmt::format(" Left is {}, and Right is {}.", player(left), player(right))));
    document.say(value_in_words() + " " + outcome_in_words());
    if (!graph_.is_impartial()) document.say(heat_in_words());
    if (!first_moves_[play_.first_mover()].empty()) document.add(table_of_moves(play_.first_mover()));
    if (!question_.lists_positions) return document;
    Table table;
    list_rows([&](const Strings& row) {
        if (table.header.empty()) {
            table.header = row;
            return;
        }
        std::vector<Cell>& cells = table.rows.emplace_back(row.begin(), row.end());
        std::string& form = cells[play_.game().variables().size()].text;
        form = form.empty() ? "{...}" : with_arrows(shorten(form, 60));
    });
    document.add(std::move(table));
    return document;
}

Document SolvedValue::explanation() const {
    Document document;
    graph_.is_impartial() ? explain_mex(document) : explain_simplifying(document);
    if (graph_.size() > 1 && graph_.size() <= most_worked_positions) explain_from_the_end(document);
    return document;
}

void SolvedValue::explain_mex(Document& document) const {
    document.heading("The least excluded value");
    std::set<FormId> values;
    for (const Index option : graph_.options(0, left)) values.insert(values_[option]);
    Strings shown;
    for (const FormId value : values) shown.push_back(std::to_string(value));
    document.say(fmt::format(
        "Both players always have the same moves. A position's Grundy value is the least whole number, from "
        "0, that "
        "none of its moves leads to. {} So it is {}. A move wins just when it leads to 0.",
        shown.empty() ? "Here there is no move."
                      : fmt::format("Here they lead to {}.", in_words(shown, "and", most_shown_steps)),
        values_[0]));
}

void SolvedValue::explain_simplifying(Document& document) const {
    document.heading("The options");
    document.say("The value depends on what each player could do if it were their turn.");
    const int other = 1 - play_.first_mover();
    if (!first_moves_[other].empty()) document.add(table_of_moves(other));
    document.say(fmt::format("With the options of {} before the bar and those of {} after it, the game is:",
                             player(left), player(right)));
    document.show({"G = " + show_options(forms_, values_of_options(0))});
    document.heading("Simplifying");
    if (steps_.empty()) document.say("No option is dominated or reversible, so this is the canonical form.");
    for (const auto& [kind, side, option, reason] :
         std::span(steps_).first(std::min(steps_.size(), most_shown_steps))) {
        const std::string chosen = show_form(forms_, option);
        const std::string cause = show_form(forms_, reason);
        if (kind == Simplification::Kind::dominated) {
            document.say(fmt::format("{} option {} is dominated, since {} is {}. Drop it.",
                                     possessive(player(side)), chosen, cause,
                                     side == left ? "greater" : "less"));
            continue;
        }
        Strings beyond;
        for (const FormId next : forms_[reason].options[side]) beyond.push_back(show_form(forms_, next));
        document.say(
            fmt::format("{0} option {1} is reversible, since {2} can reply to {3}, which is {4} G. Replace "
                        "it by {0} options from there: {5}.",
                        possessive(player(side)), chosen, player(1 - side), cause, side == left ? "≤" : "≥",
                        beyond.empty() ? "there are none" : in_words(beyond)));
    }
    if (steps_.size() > most_shown_steps)
        document.say(fmt::format("After {} of these kinds, it is canonical.",
                                 counted(steps_.size() - most_shown_steps, "more step")));
    const std::string canonical = "G = " + show_options(forms_, form_at(0).options);
    if (form_at(0).named) {
        document.show({canonical + " = " + show_form(forms_, values_[0])});
    } else if (!steps_.empty()) {
        document.show({canonical});
    }
    if (thermograph_.temperature <= 0) return;
    document.heading("Cooling");
    const Rational& tax = thermograph_.temperature;
    document.say(fmt::format(
        "Charge a tax for every move. At a tax of {0}, {1} best move leads to {2}, and {3} to {4}. Once each "
        "has paid for that move, both come to {5}, so neither is keen to start. The least such tax is the "
        "temperature, and what they come to is the mean.",
        show_brief(tax), possessive(player(left)), show_brief(thermograph_.mean + tax),
        possessive(player(right)), show_brief(thermograph_.mean - tax), show_brief(thermograph_.mean)));
}

void SolvedValue::explain_from_the_end(Document& document) const {
    document.heading("Every position, from the end");
    Table table{.header = {"position", "options", graph_.is_impartial() ? "Grundy value" : "value"}};
    for (const Index position : graph_.from_the_end()) {
        const Sides options = values_of_options(position);
        Strings numbers;
        for (const FormId value : std::set(options[left].begin(), options[left].end()))
            numbers.push_back(std::to_string(value));
        table.rows.push_back(
            {shorten(play_.game().describe(graph_.key(position)), 70),
             graph_.is_impartial() ? "{" + join(numbers) + "}" : shorten(show_options(forms_, options), 70),
             graph_.is_impartial() ? std::to_string(values_[position])
                                   : show_form(forms_, values_[position])});
    }
    document.add(std::move(table));
}

Figure SolvedValue::figure(bool /*as_graph*/) const {
    const Rational& temperature = thermograph_.temperature;
    const bool is_hot = temperature > 0;
    const Rational top = is_hot ? temperature * Rational(3, 2) : 1;
    const Point foot{thermograph_.mean.to_double(), temperature.to_double()};
    Plot plot{.x_label = "stop",
              .y_label = "tax on each move",
              .series = {},
              .frame = Plot::Frame::plane,
              .x_falls = true};
    for (const int side : {left, right}) {
        if (!is_hot) continue;
        const Tone tone = side == left ? Tone::blue : Tone::red;
        plot.series.push_back(
            trace(player(side) + " starts", tone, thermograph_.walls[side], temperature, false));
        plot.series.push_back(trace("", tone, thermograph_.best_options[side], top, true));
    }
    plot.series.push_back({"", Tone::strong, true, {foot, {foot.x, top.to_double()}}});
    plot.labels.push_back({foot, fmt::format("mean {}, temperature {}", show_brief(thermograph_.mean),
                                             show_brief(temperature))});
    plot.caption = fmt::format(
        "The thermograph of {}. {}",
        show_form(forms_, values_[0]) == "{...}" ? question_.title : show_form(forms_, values_[0]),
        is_hot ? "Each wall shows where play stops if that player starts and every move is taxed. A dashed "
                 "line is what "
                 "their best move leads to, before its own tax."
               : "No tax changes where play stops, so there is only a mast.");
    return plot;
}

}  // namespace whowins::combinatorial

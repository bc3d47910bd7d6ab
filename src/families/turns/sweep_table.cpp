#include "families/turns/sweep_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <span>

#include "families/turns/words.hpp"
#include "numbers/show.hpp"
#include "whowins/error.hpp"

namespace whowins::turns {
namespace {

struct Column {
    std::string heading;
    std::function<Facts(const Answer&)> read;  ///< Empty facts where a row has nothing to say.
    char alignment = 'r';
};

Column column_of(std::string heading, const Strings& keys, char alignment = 'r') {
    return {std::move(heading),
            [keys](const Answer& answer) {
                const Facts* facts = &answer.facts;
                for (const std::string& key : keys) {
                    if (!facts->has(key)) return Facts();
                    facts = &(*facts)[key];
                }
                return *facts;
            },
            alignment};
}

/// The columns in which some row has something.
std::vector<Column> columns_of(const SweepTable& table) {
    std::vector<Column> columns;
    for (const std::string& name : table.swept) columns.push_back(column_of(name, {"parameters", name}));
    const Answer& first = table.answers[0];
    for (std::size_t player = 0; player < first.value.size(); ++player)
        columns.push_back({"value to " + first.players[player],
                           [player](const Answer& answer) { return Facts(answer.value[player]); }});
    const auto result = [](const Answer& answer) {
        if (!answer.facts.has("outcome")) return Facts();
        const auto winner = std::ranges::find(answer.value, Number(1));
        if (winner != answer.value.end())
            return Facts(answer.players[winner - answer.value.begin()] + " wins");
        return answer.facts["outcome"];
    };
    columns.insert(
        columns.end(),
        {{"result", result, 'l'},
         column_of("moves to end", {"moves_to_end"}),
         {"move", [](const Answer& answer) { return answer.move ? Facts(*answer.move) : Facts(); }, 'l'},
         column_of("Grundy value", {"grundy"}),
         column_of("class", {"outcome_class"}, 'l'),
         column_of("mean", {"mean"}),
         column_of("temperature", {"temperature"}),
         column_of("form", {"form"}, 'l'),
         column_of("positions", {"positions"}),
         column_of("most moves", {"branching", "max"}),
         column_of("mean moves", {"branching", "mean"}),
         column_of("least depth", {"depth", "min"}),
         column_of("most depth", {"depth", "max"}),
         column_of("complete games", {"plays"})});
    for (Column& column : std::span(columns).subspan(table.swept.size()))
        column.heading = heading_apart_from(table.swept, column.heading);
    std::erase_if(columns, [&](const Column& column) {
        return std::ranges::all_of(
            table.answers, [&](const Answer& answer) { return column.read(answer).content.index() == 0; });
    });
    return columns;
}

std::string cell_of(const Facts& facts, bool in_full) {
    if (const auto* count = std::get_if<std::int64_t>(&facts.content))
        return in_full ? std::to_string(*count) : with_commas(*count);
    const auto* text = std::get_if<std::string>(&facts.content);
    if (text == nullptr) return "";
    return !in_full && std::ranges::all_of(*text, is_digit) ? show_whole(mpz_class(*text)) : *text;
}

/// A cell for each answer. `in_full` gives every digit.
Strings cells_of(const Column& column, const std::vector<Answer>& answers, bool in_full) {
    Strings cells;
    std::vector<Payoffs> numbers;
    for (const Answer& answer : answers) {
        const Facts facts = column.read(answer);
        if (const auto* number = std::get_if<Number>(&facts.content)) {
            numbers.push_back({*number});
        } else {
            cells.push_back(cell_of(facts, in_full));
        }
    }
    if (numbers.empty()) return cells;
    assert(cells.empty() && "a column of numbers has one in every row");
    if (!in_full) return column_in_brief(numbers);
    const bool is_exact =
        std::ranges::all_of(numbers, [](const Payoffs& number) { return number[0].is_exact(); });
    for (const Payoffs& number : numbers)
        cells.push_back(is_exact ? number[0].text() : decimal_in_full(number[0]));
    return cells;
}

/// Whether two players share a fixed sum, so that one curve tells all.
bool is_constant_sum(const std::vector<Answer>& answers) {
    const auto sums_to = [&](int total) {
        return std::ranges::all_of(answers, [&](const Answer& answer) {
            const Number sum = answer.value[0] + answer.value[1];
            return sum.low() <= total && sum.high() >= total;
        });
    };
    return answers[0].value.size() == 2 && (sums_to(0) || sums_to(1));
}

}  // namespace

Document SweepTable::summary() const {
    Table table;
    table.rows.resize(answers.size());
    for (const Column& column : columns_of(*this)) {
        table.header.push_back(column.heading);
        table.alignment += column.alignment;
        const Strings cells = cells_of(column, answers, false);
        for (std::size_t row = 0; row < cells.size(); ++row) table.rows[row].emplace_back(cells[row]);
    }
    Document document;
    document.add(std::move(table));
    const auto note = [&](std::string_view key, std::string_view remark) {
        const auto rows =
            std::ranges::count_if(answers, [&](const Answer& answer) { return answer.facts.has(key); });
        if (rows > 0) document.say(fmt::format("In {}, {}.", counted(rows, "row"), remark));
    };
    note("earned", "the first moves earned something; values count only what is still to be earned");
    note("tie", "a tie between best moves matters to the others; the first as written is played");
    note("other_equilibria_possible", "other equilibria may exist");
    const auto bounded =
        std::ranges::count_if(answers, [](const Answer& answer) { return answer.error_bound() > 0; });
    document.say(bounded == 0
                     ? "Every row is exact."
                     : fmt::format("In {} the value is a decimal with a proved bound, which the JSON gives.",
                                   counted(bounded, "row")));
    return document;
}

void SweepTable::list_rows(const std::function<void(const Strings&)>& take_row) const {
    std::vector<Strings> rows(1 + answers.size());
    for (const Column& column : columns_of(*this)) {
        rows[0].push_back(column.heading);
        Strings cells = cells_of(column, answers, true);
        for (std::size_t row = 0; row < cells.size(); ++row) rows[1 + row].push_back(std::move(cells[row]));
    }
    for (const Strings& row : rows) take_row(row);
}

Plot SweepTable::plot(const std::string& title) const {
    constexpr std::array tones{Tone::blue, Tone::red, Tone::green, Tone::yellow, Tone::grey, Tone::plain};
    const Answer& first = answers[0];
    if (first.value.empty())
        throw Error(ErrorCode::bad_input, "statistics have no diagram", {}, {}, Cause::no_picture);
    // A grid has a curve for each setting of the other parameters, and so room for one player only.
    const std::size_t players = swept.size() > 1 || is_constant_sum(answers) ? 1 : first.players.size();
    Plot plot{swept.back(), players == 1 ? "value to " + first.players[0] : "value", {}};
    plot.caption = fmt::format("{}: the value with best play, for each {}.", title, in_words(swept));
    for (std::size_t player = 0; player < players; ++player) {
        for (const Answer& answer : answers) {
            const auto setting = [&](const std::string& name) {
                return answer.facts["parameters"][name].as<std::string>();
            };
            Strings parts;
            for (const std::string& name : std::span(swept).first(swept.size() - 1))
                parts.push_back(name + "=" + setting(name));
            const std::string name = players > 1 ? first.players[player] : join(parts);
            if (plot.series.empty() || plot.series.back().name != name)
                plot.series.push_back({name, tones.at(plot.series.size() % tones.size()), false});
            plot.series.back().points.push_back(
                {std::stod(setting(swept.back())), answer.value[player].to_double()});
        }
    }
    // Lines tell curves apart where colours repeat or dots overlap.
    const std::size_t curves = plot.series.size();
    for (std::size_t index = 0; curves > 1 && index < curves; ++index)
        plot.series.push_back({"", plot.series[index].tone, true, plot.series[index].points});
    return plot;
}

}  // namespace whowins::turns

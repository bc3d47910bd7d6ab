#include "families/turns/sweep_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "families/turns/words.hpp"
#include "numbers/parse.hpp"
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
    const Strings& players = table.players();
    for (std::size_t player = 0; player < players.size(); ++player)
        columns.push_back({"value to " + players[player], [player](const Answer& answer) {
                               return player < answer.value.size() ? Facts(answer.value[player]) : Facts();
                           }});
    columns.push_back({"estimate", [](const Answer& answer) {
                           return answer.facts.has("estimate") ? answer.facts["estimate"].as<Facts::List>()[0]
                                                               : Facts();
                       }});
    const auto result = [](const Answer& answer) {
        if (!answer.facts.has("outcome")) return Facts();
        const auto winner = std::ranges::find(answer.value, Number(1));
        if (winner != answer.value.end())
            return Facts(answer.players[winner - answer.value.begin()] + " wins");
        return answer.facts["outcome"];
    };
    const auto indices = [](const Answer& answer) {
        constexpr std::size_t most_shown = 4;
        if (!answer.facts.has("indices")) return Facts();
        Strings changes;
        for (const Facts& index : answer.facts["indices"].as<Facts::List>())
            changes.push_back(fmt::format("{} from {}", index["to"].as<std::string>(),
                                          index["true_count"].as<std::string>()));
        return Facts(changes.size() > most_shown ? with_commas(changes.size()) + ", in the JSON"
                                                 : join(changes, "; "));
    };
    columns.insert(
        columns.end(),
        {{"result", result, 'l'},
         column_of("moves to end", {"moves_to_end"}),
         {"move", [](const Answer& answer) { return answer.move ? Facts(*answer.move) : Facts(); }, 'l'},
         column_of("variance", {"variance"}),
         {"indices", indices, 'l'},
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
    std::vector<std::size_t> rows;
    std::vector<Payoffs> numbers;
    for (const Answer& answer : answers) {
        const Facts facts = column.read(answer);
        if (const auto* number = std::get_if<Number>(&facts.content)) {
            rows.push_back(cells.size());
            numbers.push_back({*number});
        }
        cells.push_back(cell_of(facts, in_full));
    }
    const bool is_exact =
        std::ranges::all_of(numbers, [](const Payoffs& number) { return number[0].is_exact(); });
    const Strings brief = in_full ? Strings() : column_in_brief(numbers);
    for (std::size_t at = 0; at < rows.size(); ++at)
        cells[rows[at]] = !in_full   ? brief[at]
                          : is_exact ? numbers[at][0].text()
                                     : decimal_in_full(numbers[at][0]);
    return cells;
}

std::string setting_of(const Answer& answer, const std::string& name) {
    return answer.facts["parameters"][name].as<std::string>();
}

/// The first parameter runs upward and the second to the right, each through its values in their order.
Plot heat_map(const SweepTable& table, const std::string& title) {
    constexpr std::size_t most_ticks = 16;
    std::array<Strings, 2> settings;
    Plot plot{table.swept[1], table.swept[0], {}};
    for (const Answer& answer : table.answers) {
        std::array<double, 2> place{};
        for (const std::size_t axis : {0, 1}) {
            const std::string setting = setting_of(answer, table.swept[axis]);
            if (std::ranges::count(settings[axis], setting) == 0) settings[axis].push_back(setting);
            place[axis] =
                static_cast<double>(std::ranges::find(settings[axis], setting) - settings[axis].begin());
        }
        plot.tiles.push_back(
            {{place[1], place[0]}, answer.value[0].to_double(), show_decimal(answer.value[0].constant(), 3)});
    }
    const auto [palest, darkest] = std::ranges::minmax(plot.tiles, {}, &Plot::Tile::heat);
    for (Plot::Tile& tile : plot.tiles)
        tile.heat = darkest.heat > palest.heat ? (tile.heat - palest.heat) / (darkest.heat - palest.heat) : 0;
    for (const std::size_t axis : {0, 1}) {
        for (std::size_t at = 0; at < settings[axis].size();
             at += 1 + (settings[axis].size() - 1) / most_ticks)
            (axis == 0 ? plot.y_ticks : plot.x_ticks)
                .push_back({static_cast<double>(at), settings[axis][at]});
    }
    plot.caption =
        fmt::format("{}: the value to {} with best play, from {} at the palest to {} at the darkest.", title,
                    table.players()[0], palest.text, darkest.text);
    return plot;
}

/// Whether two players share a fixed sum, so that one curve tells all.
bool is_constant_sum(const std::vector<Answer>& answers) {
    const auto sums_to = [&](int total) {
        return std::ranges::all_of(answers, [&](const Answer& answer) {
            if (answer.value.size() != 2) return false;
            const Number sum = answer.value[0] + answer.value[1];
            return sum.low() <= total && sum.high() >= total;
        });
    };
    return sums_to(0) || sums_to(1);
}

}  // namespace

const Strings& SweepTable::players() const {
    return std::ranges::max_element(answers, {}, [](const Answer& answer) { return answer.players.size(); })
        ->players;
}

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
    document.say(answers[0].facts.has("estimate") ? "Every row is an estimate."
                 : bounded == 0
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
    if (answers[0].value.empty())
        throw Error(ErrorCode::bad_input, "only a sweep of values has a diagram",
                    "leave out --diagram, or give each parameter one value", {}, Cause::no_picture);
    if (swept.size() == 2) return heat_map(*this, title);
    // A larger grid has a curve for each setting of the other parameters, and so room for one player only.
    const Strings& names = players();
    const std::size_t drawn = swept.size() > 1 || is_constant_sum(answers) ? 1 : names.size();
    Plot plot{swept.back(), drawn == 1 ? "value to " + names[0] : "value", {}};
    plot.caption = fmt::format("{}: the value with best play, for each {}.", title, in_words(swept));
    plot.has_grid = true;
    for (std::size_t player = 0; player < drawn; ++player) {
        for (const Answer& answer : answers) {
            Strings parts;
            for (const std::string& name : std::span(swept).first(swept.size() - 1))
                parts.push_back(name + "=" + setting_of(answer, name));
            const std::string name = drawn > 1 ? names[player] : join(parts);
            if (plot.series.empty() || plot.series.back().name != name)
                plot.series.push_back({name, tones.at(plot.series.size() % tones.size()), false});
            // An infinite shoe has no place on the axis.
            const std::optional<Rational> across = parse_rational(setting_of(answer, swept.back()));
            if (across && player < answer.value.size())
                plot.series.back().points.push_back({across->to_double(), answer.value[player].to_double()});
        }
    }
    if (plot.points().empty())
        throw Error(ErrorCode::bad_input,
                    fmt::format("a diagram needs values of '{}' that are numbers", swept.back()), {}, {},
                    Cause::no_picture);
    // Lines tell curves apart where colours repeat or dots overlap.
    const std::size_t curves = plot.series.size();
    for (std::size_t index = 0; curves > 1 && index < curves; ++index)
        plot.series.push_back({"", plot.series[index].tone, true, plot.series[index].points});
    return plot;
}

}  // namespace whowins::turns

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "families/matrix/solved_matrix.hpp"
#include "numbers/interval.hpp"
#include "numbers/parse.hpp"
#include "numbers/show.hpp"

namespace whowins::matrix {
namespace {

// All of up to `most`, or else the first and last few, with `gap` between them.
constexpr std::size_t gap = SIZE_MAX;
std::vector<std::size_t> ends_of(std::size_t count, std::size_t most) {
    if (count > most) return {0, 1, 2, gap, count - 3, count - 2, count - 1};
    std::vector<std::size_t> all(count);
    std::iota(all.begin(), all.end(), 0);
    return all;
}

// The game as it was read, so that a misreading can be seen. Money and percentages were typed as decimals,
// so a table of tenths or hundredths is shown so.
Table as_read(const StrategicGame& game, bool is_zero_sum) {
    constexpr std::size_t most_rows = 12;
    constexpr std::size_t most_columns = 8;
    constexpr std::size_t longest_name = 24;
    const std::vector<std::size_t> rows = ends_of(game.strategies[0].size(), most_rows);
    const std::vector<std::size_t> columns = ends_of(game.strategies[1].size(), most_columns);
    const auto payoffs = [&](std::size_t row, std::size_t column) {
        return std::span(game.payoffs).subspan(2 * (column * game.stride(1) + row), is_zero_sum ? 1 : 2);
    };
    bool all_end = true;
    bool has_tenths = false;
    for (const std::size_t row : rows) {
        for (const std::size_t column : columns) {
            if (row == gap || column == gap) continue;
            for (const Rational& payoff : payoffs(row, column)) {
                const bool is_ordinary = payoff == 0 || std::isnormal(payoff.to_double());
                all_end = all_end && is_ordinary && parse_rational(show_decimal(payoff, 12)) == payoff;
                has_tenths = has_tenths || payoff.denominator() % 5 == 0;
            }
        }
    }
    const auto name = [&](std::size_t player, std::size_t strategy) {
        return strategy == gap ? "..." : shorten(game.name(player, strategy), longest_name);
    };
    Table table{{""}, {}, "lr", true};
    for (const std::size_t column : columns) table.header.push_back(name(1, column));
    for (const std::size_t row : rows) {
        std::vector<Cell>& cells = table.rows.emplace_back(1, name(0, row));
        for (const std::size_t column : columns) {
            Strings parts;
            for (const Rational& payoff :
                 row == gap || column == gap ? std::span<const Rational>() : payoffs(row, column))
                parts.push_back(all_end && has_tenths ? show_decimal(payoff, 12) : show_brief(payoff));
            cells.emplace_back(parts.empty() ? "..." : join(parts));
        }
    }
    return table;
}

}  // namespace

SolvedMatrix::SolvedMatrix(std::string name, StrategicGame game, const Options& options, Watch& watch)
    : name_(std::move(name)),
      game_(std::move(game)),
      in_decimals_(options.precision == Precision::bounded),
      watch_(watch),
      result_(solve(game_, options.equilibria, watch)) {}

Number SolvedMatrix::as_asked(const Rational& number) const {
    return in_decimals_ ? as_bounded(number) : number;
}

std::vector<Number> SolvedMatrix::as_asked(const std::vector<Rational>& numbers) const {
    std::vector<Number> all;
    all.reserve(numbers.size());
    for (const Rational& number : numbers) all.push_back(as_asked(number));
    return all;
}

Answer SolvedMatrix::answer() const {
    Answer answer{"matrix", game_.players, as_asked(result_.value)};
    Facts& facts = answer.facts;
    Facts::List size;
    for (const Strings& own : game_.strategies) size.emplace_back(own.size());
    facts.add("size", std::move(size))
        .add("scope", result_.scope == Scope::one        ? "one"
                      : result_.scope == Scope::all_pure ? "all_pure"
                                                         : "all_extreme");
    const auto has_label = [](const Strings& own) {
        return std::any_of(own.begin(), own.end(), [](const std::string& label) { return !label.empty(); });
    };
    if (std::any_of(game_.strategies.begin(), game_.strategies.end(), has_label))
        facts.add("labels", game_.strategies);
    if (const auto& saddles = result_.saddles) {
        Facts::List points;
        for (const std::uint32_t row : saddles->rows) {
            for (const std::uint32_t column : saddles->columns)
                points.emplace_back(Facts::List{row + 1, column + 1});
        }
        facts.add("saddle_points", std::move(points))
            .add("maximin", saddles->maximin)
            .add("minimax", saddles->minimax);
    }
    Facts::List equilibria;
    for (const Equilibrium& equilibrium : result_.equilibria) {
        Facts::List strategies;
        for (std::size_t player = 0; player < game_.players.size(); ++player) {
            Facts::List probabilities(game_.strategies[player].size(), Number());
            for (const auto& [strategy, probability] : equilibrium.profile[player])
                probabilities[strategy] = as_asked(probability);
            strategies.emplace_back(std::move(probabilities));
        }
        equilibria.emplace_back()
            .add("strategies", std::move(strategies))
            .add("value", as_asked(equilibrium.value));
        if (result_.scope == Scope::all_extreme)
            equilibria.back().add("connected_set", equilibrium.component + 1);
        watch_.advance();
    }
    facts.add("equilibria", std::move(equilibria));
    return answer;
}

std::string SolvedMatrix::in_words(std::size_t player, const Mix& mix) const {
    constexpr std::size_t most = 12;
    if (mix.size() == 1) return game_.name(player, mix[0].first);
    Strings parts;
    for (const auto& [strategy, probability] : std::span(mix).first(std::min(mix.size(), most)))
        parts.push_back(show_brief(as_asked(probability)) + " " + game_.name(player, strategy));
    if (mix.size() > most)
        parts.push_back(fmt::format("{} more (the JSON lists them)", with_commas(mix.size() - most)));
    return join(parts, " + ");
}

void SolvedMatrix::summarise_value(Document& document) const {
    const Saddles& saddles = *result_.saddles;
    const Strings& players = game_.players;
    document.say(
        fmt::format("The value is {} to {}{}.", show(as_asked(result_.value[0])), players[0],
                    *result_.constant_sum == 0
                        ? ""
                        : fmt::format(", and {} to {}", show(as_asked(result_.value[1])), players[1])));
    if (saddles.rows.empty()) {
        return document.say(
            fmt::format("There is no saddle point: without mixing, {} is sure of {} (the maximin), and {} "
                        "can hold that player to {} (the minimax). So both must mix.",
                        players[0], show_brief(saddles.maximin), players[1], show_brief(saddles.minimax)));
    }
    constexpr std::size_t most_points = 12;
    const std::size_t count = saddles.rows.size() * saddles.columns.size();
    Strings points;
    for (std::size_t at = 0; at < std::min<std::size_t>(count, most_points); ++at) {
        points.push_back(fmt::format("({}, {})", game_.name(0, saddles.rows[at / saddles.columns.size()]),
                                     game_.name(1, saddles.columns[at % saddles.columns.size()])));
    }
    if (count > points.size()) points.push_back(with_commas(count - points.size()) + " more");
    document.say(
        fmt::format("There {} {}: {}. Maximin and minimax are both {}, so neither player needs to mix.",
                    count == 1 ? "is" : "are", counted(count, "saddle point"),
                    whowins::in_words(points, "and", most_points + 1), show_brief(saddles.maximin)));
}

void SolvedMatrix::list_equilibria(Document& document) const {
    constexpr std::size_t most = 100;
    const std::vector<Equilibrium>& all = result_.equilibria;
    const bool is_pure = result_.scope == Scope::all_pure;
    const std::size_t sets = is_pure ? all.size() : all.back().component + 1;
    const char* kind = is_pure ? "pure " : sets < all.size() ? "extreme " : "";
    document.say(fmt::format(
        "There {} {} {}{}{}", all.size() > 1 ? "are" : "is", all.empty() ? "no" : with_commas(all.size()),
        kind, all.size() > 1 ? "equilibria" : "equilibrium",
        is_pure              ? ". Mixed equilibria were not sought."
        : sets == all.size() ? "."
                             : fmt::format(", in {}. Between two in which one player's strategy is the same, "
                                           "every mixture is an equilibrium too.",
                                           counted(sets, "connected set"))));
    Table table{{}, {}, "rl"};
    for (std::size_t at = 0; at < std::min(all.size(), most); ++at) {
        if (at > 0) table.rows.emplace_back();
        if (sets < all.size() && (at == 0 || all[at].component != all[at - 1].component))
            table.rows.push_back({"", {fmt::format("Set {}", all[at].component + 1), Tone::strong}});
        for (std::size_t player = 0; player < game_.players.size(); ++player) {
            table.rows.push_back({player == 0 ? fmt::format("{}.", at + 1) : "",
                                  shorten(game_.players[player]),
                                  "gets " + show_brief(as_asked(all[at].value[player])),
                                  "by playing " + in_words(player, all[at].profile[player])});
        }
    }
    if (all.size() > most) table.caption = fmt::format("The first {}; the JSON lists them all:", most);
    if (!all.empty()) document.add(std::move(table));
}

Document SolvedMatrix::summary() const {
    Strings size;
    for (const Strings& own : game_.strategies) size.push_back(std::to_string(own.size()));
    const std::optional<Rational>& sum = result_.constant_sum;
    Document document;
    document.say(fmt::format("{}: a {} {}.", game_.title.empty() ? name_ : shorten(game_.title, 120),
                             join(size, " × "),
                             !sum        ? "game for " + whowins::in_words(game_.players)
                             : *sum == 0 ? "zero-sum game, with payoffs to " + game_.players[0]
                                         : "game whose payoffs always add to " + show_brief(*sum)));
    if (game_.players.size() == 2) document.add(as_read(game_, sum == Rational(0)));
    if (sum) summarise_value(document);
    if (result_.scope != Scope::one) list_equilibria(document);
    for (std::size_t player = 0; result_.scope == Scope::one && result_.saddles->rows.empty() && player < 2;
         ++player) {
        document.say(fmt::format("{} plays {}.", game_.players[player],
                                 in_words(player, result_.equilibria[0].profile[player])));
    }
    if (!result_.equilibria.empty()) document.say("Checked by exact best responses.");
    return document;
}

}  // namespace whowins::matrix

#include "families/matrix/matrix_findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "numbers/interval.hpp"
#include "numbers/parse.hpp"
#include "numbers/show.hpp"

namespace whowins::matrix {
namespace {

constexpr std::size_t most_grid_rows = 12;
constexpr std::size_t most_grid_columns = 8;
constexpr std::size_t most_grids = 4;

// All of up to `most`, or else the first and last few, with `gap` between them.
constexpr std::size_t gap = SIZE_MAX;
std::vector<std::size_t> ends_of(std::size_t count, std::size_t most) {
    if (count > most) return {0, 1, 2, gap, count - 3, count - 2, count - 1};
    std::vector<std::size_t> all(count);
    std::iota(all.begin(), all.end(), 0);
    return all;
}

}  // namespace

Payoffs payoffs_in(const StrategicGame& game, std::size_t cell) {
    const auto own = std::span(game.payoffs).subspan(cell * game.players.size(), game.players.size());
    return {own.begin(), own.end()};
}

std::vector<std::size_t> cells_in_order(const StrategicGame& game) {
    std::vector<std::size_t> cells{0};
    for (std::size_t player = 0; player < game.players.size(); ++player) {
        const std::size_t stride = game.stride(player);
        for (const std::size_t earlier : std::exchange(cells, {})) {
            for (std::size_t strategy = 0; strategy < game.strategies[player].size(); ++strategy)
                cells.push_back(earlier + strategy * stride);
        }
    }
    return cells;
}

std::string sum_in_words(const std::vector<std::pair<Rational, std::string>>& terms) {
    std::string sum;
    for (const auto& [factor, unknown] : terms) {
        if (factor == 0) continue;
        const Rational size = factor.sign() * factor;
        sum += sum.empty() ? (factor < 0 ? "-" : "") : factor < 0 ? " - " : " + ";
        sum += unknown.empty() ? show_brief(size) : size == 1 ? unknown : show_brief(size) + " " + unknown;
    }
    return sum.empty() ? "0" : sum;
}

void refuse_picture(const std::string& need) {
    throw Error(ErrorCode::bad_input, "--diagram needs " + need,
                "--explain shows the work for any small game", {}, Cause::no_picture);
}

MatrixFindings::MatrixFindings(Question question)
    : name_(std::move(question.name)),
      game_(std::move(question.game)),
      concept_(question.options.solution_concept),
      in_decimals_(question.options.precision == Precision::bounded),
      watch_(question.watch) {}

Number MatrixFindings::as_asked(const Rational& number) const {
    return in_decimals_ ? as_bounded(number) : number;
}

std::vector<Number> MatrixFindings::as_asked(const Payoffs& numbers) const {
    std::vector<Number> all;
    all.reserve(numbers.size());
    for (const Rational& number : numbers) all.push_back(as_asked(number));
    return all;
}

Answer MatrixFindings::begin_answer(const Payoffs& value, const char* scope) const {
    Answer answer{"matrix", game_.players, as_asked(value)};
    if (concept_ != Concept::usual) answer.facts.add("concept", concept_name(concept_));
    Facts::List size;
    for (const Strings& own : game_.strategies) size.emplace_back(own.size());
    answer.facts.add("size", std::move(size));
    if (scope != nullptr) answer.facts.add("scope", scope);
    if (std::ranges::any_of(game_.strategies, [](const Strings& own) { return own != Strings(own.size()); }))
        answer.facts.add("labels", game_.strategies);
    return answer;
}

Facts MatrixFindings::cell_facts(std::size_t cell) const {
    Facts::List strategies;
    for (const Mix& mix : game_.profile_of(cell)) strategies.emplace_back(mix[0].first + 1);
    return strategies;
}

Facts MatrixFindings::mix_facts(std::size_t player, const Mix& mix) const {
    Facts::List probabilities(game_.strategies[player].size(), Number());
    for (const auto& [strategy, probability] : mix) probabilities[strategy] = as_asked(probability);
    return probabilities;
}

Facts MatrixFindings::profile_facts(const Profile& profile) const {
    Facts::List mixes;
    for (std::size_t player = 0; player < profile.size(); ++player)
        mixes.push_back(mix_facts(player, profile[player]));
    return mixes;
}

Facts MatrixFindings::lottery_facts(const Lottery& lottery) const {
    Facts::List draws;
    for (const auto& [cell, probability] : lottery)
        draws.emplace_back().add("cell", cell_facts(cell)).add("probability", as_asked(probability));
    return draws;
}

Facts MatrixFindings::points_facts(const std::vector<Payoffs>& points) const {
    Facts::List listed;
    for (const Payoffs& point : points) listed.emplace_back(as_asked(point));
    return listed;
}

std::string MatrixFindings::opening(const std::string& kind) const {
    Strings size;
    for (const Strings& own : game_.strategies) size.push_back(std::to_string(own.size()));
    return fmt::format("{}: a {} {}.", game_.title.empty() ? name_ : shorten(game_.title, 120),
                       join(size, " × "), kind);
}

Table MatrixFindings::grid(const std::function<Cell(std::size_t)>& cell_at) const {
    constexpr std::size_t longest_name = 24;
    const auto name = [&](std::size_t player, std::size_t strategy) {
        return strategy == gap ? "..." : shorten(game_.name(player, strategy), longest_name);
    };
    const std::vector<std::size_t> columns = ends_of(game_.strategies[1].size(), most_grid_columns);
    Table table{{""}, {}, "lr", true};
    for (const std::size_t column : columns) table.header.push_back(name(1, column));
    for (const std::size_t row : ends_of(game_.strategies[0].size(), most_grid_rows)) {
        std::vector<Cell>& cells = table.rows.emplace_back(1, name(0, row));
        for (const std::size_t column : columns)
            cells.push_back(row == gap || column == gap ? Cell("...")
                                                        : cell_at(row + column * game_.stride(1)));
    }
    return table;
}

// The game is shown as it was read, so that a misreading can be seen.
bool MatrixFindings::shows_whole_game() const {
    const std::vector<Strings>& lists = game_.strategies;
    return (lists.size() == 2 || (lists.size() == 3 && lists[2].size() <= most_grids)) &&
           lists[0].size() <= most_grid_rows && lists[1].size() <= most_grid_columns;
}

Document MatrixFindings::begin_summary(const std::string& kind) const {
    const std::optional<Rational> sum = kind.empty() ? game_.constant_sum() : std::nullopt;
    const std::size_t players = game_.players.size();
    Document document;
    document.say(opening(!kind.empty() ? kind
                         : !sum        ? "game for " + whowins::in_words(game_.players)
                         : *sum == 0   ? "zero-sum game, with payoffs to " + game_.players[0]
                                       : "game whose payoffs always add to " + show_brief(*sum)));
    const std::size_t blocks = players == 2 ? 1 : players == 3 ? game_.strategies[2].size() : 0;
    for (std::size_t block = 0; block < blocks && blocks <= most_grids; ++block) {
        const auto payoffs = [&](std::size_t cell) {
            return std::span(game_.payoffs)
                .subspan(players * (block * game_.stride(2) + cell), sum == Rational(0) ? 1 : players);
        };
        // Money and percentages were typed as decimals, so a table of tenths or hundredths is shown so.
        bool all_end = true;
        bool has_tenths = false;
        Table table = grid([&](std::size_t cell) {
            Strings parts;
            for (const Rational& payoff : payoffs(cell)) {
                const bool is_ordinary = payoff == 0 || std::isnormal(payoff.to_double());
                all_end = all_end && is_ordinary && parse_rational(show_decimal(payoff, 12)) == payoff;
                has_tenths = has_tenths || payoff.denominator() % 5 == 0;
                parts.push_back(show_brief(payoff));
            }
            return join(parts);
        });
        if (all_end && has_tenths) {
            table = grid([&](std::size_t cell) {
                Strings parts;
                for (const Rational& payoff : payoffs(cell)) parts.push_back(show_decimal(payoff, 12));
                return join(parts);
            });
        }
        if (players == 3)
            table.caption = fmt::format("If {} plays {}:", game_.players[2], game_.name(2, block));
        table.is_given = true;
        document.add(std::move(table));
    }
    return document;
}

std::string MatrixFindings::in_words(std::size_t player, const Mix& mix) const {
    constexpr std::size_t most = 12;
    if (mix.size() == 1) return game_.name(player, mix[0].first);
    Strings parts;
    for (const auto& [strategy, probability] : std::span(mix).first(std::min(mix.size(), most)))
        parts.push_back(show_brief(as_asked(probability)) + " " + game_.name(player, strategy));
    if (mix.size() > most)
        parts.push_back(fmt::format("{} more (the JSON lists them)", with_commas(mix.size() - most)));
    return join(parts, " + ");
}

std::string MatrixFindings::cell_in_words(std::size_t cell) const {
    Strings names;
    for (const Mix& mix : game_.profile_of(cell)) names.push_back(game_.name(names.size(), mix[0].first));
    return "(" + join(names) + ")";
}

std::string MatrixFindings::point_in_words(const Payoffs& payoffs) const {
    return show_brief(as_asked(payoffs));
}

std::string MatrixFindings::points_in_words(const std::vector<Payoffs>& points) const {
    Strings parts;
    for (const Payoffs& point : points) parts.push_back(point_in_words(point));
    return whowins::in_words(parts);
}

std::string MatrixFindings::shares_in_words(const Payoffs& payoffs) const {
    Strings parts;
    for (const Rational& payoff : payoffs)
        parts.push_back(show(as_asked(payoff)) + " to " + game_.players[parts.size()]);
    return whowins::in_words(parts);
}

Table MatrixFindings::lottery_table(const Lottery& lottery) const {
    constexpr std::size_t most = 40;
    Table table{{"cell", "probability", "payoffs"}, {}, "lrl"};
    for (const auto& [cell, probability] : std::span(lottery).first(std::min(lottery.size(), most)))
        table.rows.push_back({cell_in_words(cell), show_brief(as_asked(probability)),
                              point_in_words(payoffs_in(game_, cell))});
    if (lottery.size() > most)
        table.caption = fmt::format("The first {} cells; the JSON lists them all:", most);
    return table;
}

}  // namespace whowins::matrix

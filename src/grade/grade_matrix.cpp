#include <fmt/format.h>

#include <algorithm>

#include "check/equilibrium.hpp"
#include "check/failure.hpp"
#include "grade/graded.hpp"
#include "lp/equilibria.hpp"
#include "numbers/show.hpp"

namespace whowins::grade {
namespace {

// What each of a player's strategies gets against the others' mixes.
std::vector<Rational> value_strategies(const StrategicGame& game, const Profile& profile, std::size_t player,
                                       Watch& watch) {
    std::vector<std::pair<std::size_t, Rational>> cells{{0, 1}};
    for (std::size_t other = 0; other < profile.size(); ++other) {
        if (other == player) continue;
        for (const auto& [cell, chance] : std::exchange(cells, {})) {
            for (const auto& [strategy, probability] : profile[other])
                cells.emplace_back(cell + strategy * game.stride(other), chance * probability);
        }
    }
    std::vector<Rational> values(game.strategies[player].size());
    for (std::size_t strategy = 0, stride = game.stride(player); strategy < values.size(); ++strategy) {
        for (const auto& [cell, chance] : cells)
            values[strategy] += chance * game.payoff(cell + strategy * stride, player);
        watch.advance();
    }
    return values;
}

// Gives the first best reply, and what it gets.
std::pair<std::uint32_t, Rational> add_replies(const StrategicGame& game, const Profile& profile,
                                               std::size_t player, Marks& marks, Watch& watch) {
    constexpr std::size_t most_shown = 100;
    const std::vector<Rational> values = value_strategies(game, profile, player, watch);
    const auto best = std::max_element(values.begin(), values.end());
    Table table{{"strategy", "gets", ""}, {}, "lrl"};
    Strings names;
    Facts::List numbers;
    for (std::size_t strategy = 0; strategy < values.size(); ++strategy) {
        const bool is_best = values[strategy] == *best;
        if (strategy < most_shown)
            table.rows.push_back({game.name(player, strategy),
                                  show_brief(values[strategy]),
                                  {is_best ? "best" : "", Tone::green}});
        if (!is_best) continue;
        names.push_back(game.name(player, strategy));
        numbers.emplace_back(strategy + 1);
    }
    if (values.size() > most_shown)
        table.caption = fmt::format("The first {} of {}.", most_shown, with_commas(values.size()));
    marks.replies[player] = in_words(names, "or");
    marks.reply_keys[player] = std::move(numbers);
    marks.working.heading(game.players[player] + "'s replies");
    marks.working.add(std::move(table));
    return {static_cast<std::uint32_t>(best - values.begin()), *best};
}

}  // namespace

std::unique_ptr<Findings> grade_matrix(const std::string& title, const StrategicGame& game, Profile profile,
                                       Watch& watch) {
    const std::size_t players = game.players.size();
    std::vector<bool> is_given;
    Strings sizes;
    for (std::size_t player = 0; player < players; ++player) {
        is_given.push_back(!profile[player].empty());
        sizes.push_back(with_commas(game.strategies[player].size()));
    }
    Marks marks{.player = find_graded(game.players, is_given, game.constant_sum().has_value()),
                .replies = Strings(players),
                .reply_keys = Facts::List(players, Facts::List())};
    std::vector<Rational> at_best(players);
    for (std::size_t player = 0; player < players; ++player) {
        if (player == marks.player) continue;
        const auto [reply, value] = add_replies(game, profile, player, marks, watch);
        at_best[player] = value;
        if (marks.player) profile[player] = {{reply, 1}};
    }
    check::Grade grade = check::grade(game, profile);
    for (std::size_t player = 0; player < players; ++player) {
        if (player != marks.player && grade.value[player] + grade.gain[player] != at_best[player])
            check::fail("two computations of a best reply differ");
    }
    if (const auto own = marks.player)
        grade.gain[*own] =
            check::confirm_equilibrium(game, lp::solve_zero_sum(game.own_matrix(0), watch).optimal)[*own] -
            grade.value[*own];
    marks.value.assign(grade.value.begin(), grade.value.end());
    marks.gain.assign(grade.gain.begin(), grade.gain.end());
    return std::make_unique<Graded>(
        fmt::format("{}: a {} game for {}.", title, join(sizes, " × "), in_words(game.players)), game.players,
        std::move(marks));
}

}  // namespace whowins::grade

// Which strategies are left can depend on the order in which weakly dominated ones are dropped. Dropping all
// of them at once, round by round, at least treats the players alike.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "families/matrix/solved_matrix.hpp"

namespace whowins::matrix {
namespace {

using Kept = std::vector<std::size_t>;

struct WeakRounds {
    struct Drop {
        std::size_t strategy;
        std::size_t by;
    };

    std::vector<std::array<std::vector<Drop>, 2>> rounds;
    std::array<Kept, 2> left;
};

bool weakly_beats(const Matrix& own, std::size_t one, std::size_t other, const Kept& replies) {
    return std::ranges::all_of(replies,
                               [&](std::size_t reply) { return own(one, reply) >= own(other, reply); }) &&
           std::ranges::any_of(replies,
                               [&](std::size_t reply) { return own(one, reply) > own(other, reply); });
}

WeakRounds drop_weakly(const StrategicGame& game, Watch& watch) {
    const std::array own{game.own_matrix(0), game.own_matrix(1)};
    WeakRounds found{{}, {Kept(own[0].rows), Kept(own[1].rows)}};
    for (Kept& kept : found.left) std::iota(kept.begin(), kept.end(), 0);
    while (true) {
        std::array<std::vector<WeakRounds::Drop>, 2> round;
        std::array<Kept, 2> staying;
        for (const std::size_t player : {0, 1}) {
            for (const std::size_t strategy : found.left[player]) {
                const auto better = std::ranges::find_if(found.left[player], [&](std::size_t rival) {
                    return rival != strategy &&
                           weakly_beats(own[player], rival, strategy, found.left[1 - player]);
                });
                if (better == found.left[player].end()) {
                    staying[player].push_back(strategy);
                } else {
                    round[player].push_back({strategy, *better});
                }
                watch.advance();
            }
        }
        if (staying == found.left) return found;
        found.rounds.push_back(std::move(round));
        found.left = std::move(staying);
    }
}

}  // namespace

Facts::Record SolvedMatrix::keys_of_working() const {
    if (game_.players.size() != 2) return {};
    const WeakRounds found = drop_weakly(game_, watch_);
    Facts::List rounds;
    for (const auto& round : found.rounds) {
        std::vector<Facts::List> dropped(2);
        for (const std::size_t player : {0, 1}) {
            for (const WeakRounds::Drop& drop : round[player])
                dropped[player].emplace_back(drop.strategy + 1);
        }
        rounds.emplace_back(dropped);
    }
    std::vector<Facts::List> left(2);
    for (const std::size_t player : {0, 1}) {
        for (const std::size_t strategy : found.left[player]) left[player].emplace_back(strategy + 1);
    }
    return {{"weak_dominance", Facts().add("rounds", std::move(rounds)).add("left", left)}};
}

void SolvedMatrix::explain_weak_dominance(Document& document) const {
    const WeakRounds found = drop_weakly(game_, watch_);
    if (found.rounds.empty()) return document.say("No strategy is weakly dominated by another.");
    document.heading("Weak dominance");
    document.say(
        "A strategy is weakly dominated if another never does worse, and sometimes better. Here each round "
        "drops all such "
        "strategies at once. The order matters: another may leave other strategies, and equilibria can be "
        "lost.");
    Table table{{"round", "player", "drops", "for"}, {}, "rl"};
    for (std::size_t round = 0; round < found.rounds.size(); ++round) {
        std::string number = std::to_string(round + 1);
        for (const std::size_t player : {0, 1}) {
            for (const auto [strategy, by] : found.rounds[round][player])
                table.rows.push_back({std::exchange(number, ""), game_.players[player],
                                      game_.name(player, strategy), game_.name(player, by)});
        }
    }
    document.add(std::move(table));
    std::array<Strings, 2> left;
    for (const std::size_t player : {0, 1}) {
        for (const std::size_t strategy : found.left[player])
            left[player].push_back(game_.name(player, strategy));
    }
    document.say(fmt::format("That leaves {} with {}, and {} with {}.", game_.players[0],
                             whowins::in_words(left[0]), game_.players[1], whowins::in_words(left[1])));
}

}  // namespace whowins::matrix

// Random small games in which play can stall, against every pair of stationary strategies.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <optional>
#include <random>
#include <set>

#include "families/turns/analysis.hpp"
#include "numbers/linear_system.hpp"
#include "rules/rules_game.hpp"
#include "whowins/solve.hpp"

namespace whowins {
namespace {

enum class Kind { solo_prize, duel, solo_costs };

struct Branch {
    int weight;
    int room;  // Or below 0: -1 wins, -2 loses, -3 draws.
    bool again;
    int cost;
};

/// Rooms with two moves each. Both players have the same moves, so the engine may mirror.
struct Maze {
    Maze(Kind kind, unsigned seed) : kind(kind), players(kind == Kind::duel ? 2 : 1) {
        std::mt19937 random(seed);
        const auto below = [&](int count) { return static_cast<int>(random() % count); };
        rooms = 2 + below(kind == Kind::duel ? 3 : 5);
        moves.resize(2 * rooms);
        for (std::vector<Branch>& move : moves) {
            for (int count = below(3) == 0 ? 2 + below(2) : 1; count > 0; --count) {
                const bool ends = below(count > 1 ? 2 : 6) == 0;
                move.push_back({1 + below(4), ends ? -1 - below(players + 1) : below(rooms), below(3) == 0,
                                kind == Kind::solo_costs ? below(4) : 0});
            }
        }
    }

    [[nodiscard]] std::string rules() const {
        std::string text =
            fmt::format("players {}\nstate at: 0..{} = 0\n", players == 1 ? "A" : "A, B", rooms - 1);
        for (std::size_t index = 0; index < moves.size(); ++index) {
            Strings weights;
            std::string body;
            for (const Branch& branch : moves[index]) {
                const std::string ending = kind == Kind::solo_costs ? "end"
                                           : branch.room == -1      ? "win"
                                           : branch.room == -2      ? "lose"
                                                                    : "draw";
                body += fmt::format(
                    "    if w == {}: {}{}\n", weights.size(),
                    kind == Kind::solo_costs ? fmt::format("earn({}); ", -branch.cost) : "",
                    branch.room < 0 ? ending
                                    : fmt::format("at = {}{}", branch.room, branch.again ? "; again" : ""));
                weights.push_back(std::to_string(branch.weight));
            }
            text += fmt::format("move m{} if at == {}:\n    let w = weighted([{}])\n{}", index, index / 2,
                                join(weights), body);
        }
        return text;
    }

    // Bit `room + rooms * player` of `profile` picks the move. For a duel A's payoff counts from a draw;
    // nothing means that costs go on forever.
    [[nodiscard]] std::optional<mpq_class> payoff(unsigned profile) const {
        const int size = rooms * players;
        std::vector<std::vector<mpq_class>> rows(size, std::vector<mpq_class>(size + 1));
        std::vector<std::vector<bool>> reaches(size, std::vector<bool>(size + 1));
        for (int from = 0; from < size; ++from) {
            const std::vector<Branch>& move = moves[2 * (from % rooms) + (profile >> from & 1)];
            int total = 0;
            for (const Branch& branch : move) total += branch.weight;
            for (const Branch& branch : move) {
                const mpq_class chance = mpq_class(branch.weight) / total;
                const int mover = from / rooms;
                const int to = branch.room < 0
                                   ? size
                                   : branch.room + rooms * ((mover + (branch.again ? 0 : 1)) % players);
                reaches[from][to] = reaches[from][from] = true;
                if (to < size) rows[from][to] -= chance;
                rows[from][size] += chance * (prize(branch.room, mover) - branch.cost);
            }
        }
        for (int via = 0; via < size; ++via) {
            for (int from = 0; from < size; ++from) {
                for (int to = 0; to <= size; ++to)
                    reaches[from][to] = reaches[from][to] || (reaches[from][via] && reaches[via][to]);
            }
        }
        for (int from = 0; from < size; ++from) {
            bool circles = !reaches[from][size];
            for (int to = 0; to < size; ++to) circles = circles && (!reaches[from][to] || reaches[to][from]);
            if (circles && reaches[0][from] && rows[from][size] != 0) return std::nullopt;
            if (circles) rows[from].assign(size + 1, 0);
            rows[from][from] += 1;
        }
        for (int pivot = size - 1; pivot > 0; --pivot) {
            for (int row = 0; row < pivot; ++row) {
                const mpq_class factor = rows[row][pivot] / rows[pivot][pivot];
                for (int column = 0; column <= size && factor != 0; ++column)
                    rows[row][column] -= factor * rows[pivot][column];
            }
        }
        return rows[0][size] / rows[0][0] + (kind == Kind::duel ? mpq_class(1, 2) : 0);
    }

    [[nodiscard]] mpq_class prize(int room, int mover) const {
        if (kind == Kind::solo_prize) return room == -1 ? 1 : 0;
        if (kind == Kind::solo_costs || (room != -1 && room != -2)) return 0;
        return {(room == -1) == (mover == 0) ? 1 : -1, 2};
    }

    [[nodiscard]] std::optional<mpq_class> guaranteed(unsigned strategy) const {
        std::optional<mpq_class> least = payoff(strategy);
        for (unsigned reply = 1; players == 2 && reply < 1U << rooms; ++reply)
            least = std::min(least, payoff(strategy | reply << rooms));
        return least;
    }

    Kind kind;
    int players;
    int rooms;
    std::vector<std::vector<Branch>> moves;
};

unsigned strategy_played(const turns::Analysis& analysis) {
    unsigned strategy = 0;
    std::set<Key> seen{*analysis.root()};
    for (std::vector<Key> waiting{*analysis.root()}; !waiting.empty();) {
        const turns::Choice choice = analysis.choice(waiting.back());
        waiting.pop_back();
        const int move = std::stoi(choice.played_move().name.substr(1));
        if (choice.mover == 0) strategy |= move % 2 << move / 2;
        for (const Move<Key>& any : choice.turn.moves) {
            for (const Outcome<Key>& outcome : any.outcomes) {
                if (!outcome.ending && seen.insert(outcome.next).second) waiting.push_back(outcome.next);
            }
        }
    }
    return strategy;
}

void check_against_enumeration(Kind kind, unsigned seeds) {
    unsigned iterated_in_layers = 0;
    for (unsigned seed = 0; seed < seeds; ++seed) {
        const Maze maze(kind, seed);
        SCOPED_TRACE(maze.rules());
        std::optional<mpq_class> best;
        for (unsigned strategy = 0; strategy < 1U << maze.rooms; ++strategy)
            best = std::max(best, maze.guaranteed(strategy));
        Watch watch;
        const auto game = std::make_shared<rules::RulesGame>(
            rules::compile(std::make_shared<Source>("maze", maze.rules()), {}, watch), watch);
        for (const auto& [precision, in_layers] : {std::pair(Precision::exact, false),
                                                   {Precision::bounded, false},
                                                   {Precision::exact, true},
                                                   {Precision::bounded, true}}) {
            const engine::Tuning tuning{.sample_positions = in_layers ? 1U : 100U, .mirror = seed % 4 != 0};
            if (!best) {
                EXPECT_THROW(turns::Analysis(game, precision, watch, tuning), Error);
                continue;
            }
            const turns::Analysis analysis(game, precision, watch, tuning);
            iterated_in_layers += analysis.traits().method == "iteration, a layer at a time" ? 1 : 0;
            const Number value = analysis.value(analysis.start())[0];
            const Rational truth(best->get_num(), best->get_den());
            ASSERT_TRUE(value.low() <= truth && truth <= value.high())
                << value.text() << " is not " << truth.text();
            ASSERT_LE(value.error_bound(),
                      precision == Precision::exact ? 0 : 1e-9 * std::max(1.0, std::abs(value.to_double())));
            ASSERT_TRUE(value.is_exact() || kind == Kind::solo_costs || (truth != 0 && truth != 1))
                << "a certainty is not exact";
            ASSERT_TRUE(maze.guaranteed(strategy_played(analysis)) == best)
                << "the moves played do not collect the value";
        }
    }
    EXPECT_GT(iterated_in_layers, 0U);
}

TEST(Cycles, OnePlayerForThePrize) { check_against_enumeration(Kind::solo_prize, 400); }
TEST(Cycles, TwoPlayersForThePrize) { check_against_enumeration(Kind::duel, 300); }
TEST(Cycles, OnePlayerWithCosts) { check_against_enumeration(Kind::solo_costs, 400); }

Number fact(const Answer& answer, std::string_view key) { return answer.facts[key].as<Number>(); }

TEST(SharedCycles, TheTruelHasItsTextbookValues) {
    const Answer answer = solve(load("truel")).answer();
    EXPECT_TRUE(answer.value == (std::vector<Number>{Rational(25, 63), Rational(8, 21), Rational(2, 9)}));
    EXPECT_EQ(answer.move, "miss");
}

TEST(SharedCycles, AnEquilibriumIsFoundWhereChanceMustEndTheCycle) {
    // Each takes the better odds, so A wins with 1/2 + 1/16 + ... = 4/7.
    const GameFile race{"race.game",
                        "players A, B, C\nmove shoot(p in [1/4, 1/2]):\n    if chance(p): win\n"};
    for (const Precision precision : {Precision::exact, Precision::bounded}) {
        const Answer answer = solve(race, {precision}).answer();
        EXPECT_TRUE(answer.value[0].low() <= Rational(4, 7) && Rational(4, 7) <= answer.value[0].high());
        EXPECT_EQ(answer.move, "shoot(1/2)");
        EXPECT_TRUE(answer.facts.has("other_equilibria_possible"));
    }
}

TEST(SharedCycles, ALoneChooserWaitsWhenAShareOfADrawIsBetter) {
    GameFile file{"wait.game",
                  "players A, B, C\nparam p = 1/4\nmove wait: again\nmove gamble:\n    if chance(p): win\n   "
                  " win(B)\n"};
    EXPECT_TRUE(solve(file).answer().value == std::vector<Number>(3, Rational(1, 3)));
    file.parameters = {{"p", "1/2"}};
    EXPECT_EQ(solve(file).answer().move, "gamble");
}

TEST(BadCycles, AreShownAsMoves) {
    for (const auto& [rules, code] : std::vector<std::pair<std::string, ErrorCode>>{
             {"players A\nmove spin: earn(1)\nmove stop: end\n", ErrorCode::bad_input},
             {"players A\nmove spin: earn(-1)\n", ErrorCode::bad_input},
             {"players A, B, C\nmove spin: pass\nmove stop: win(other)\n", ErrorCode::unsupported}}) {
        try {
            static_cast<void>(solve({"bad.game", rules}));
            ADD_FAILURE() << rules;
        } catch (const Error& error) {
            EXPECT_EQ(error.code, code) << rules;
            EXPECT_NE(error.text().find("the cycle: spin"), std::string::npos) << error.text();
        }
    }
}

TEST(Forecast, CrapsLastsThePublishedNumberOfRolls) {
    EXPECT_EQ(fact(solve(load("craps")).answer(), "expected_moves"), Rational(557, 165));
}

TEST(Forecast, AFairWalkLastsTheProductOfItsDistances) {
    const Answer answer =
        solve(load("gamblers-ruin", {{"p", "1/2"}, {"limit", "1"}, {"start", "700"}, {"goal", "2000"}}))
            .answer();
    EXPECT_NEAR(answer.value[0].to_double(), 0.35, 1e-9);
    EXPECT_NEAR(fact(answer, "expected_moves").to_double(), 700 * 1300, 1e-3);
}

TEST(Forecast, EndlessPlayCountsAsADrawAndHasNoLength) {
    const std::string rules =
        "state stalled: bool = false\nmove go:\n    if stalled: return\n    let w = weighted([3, 1, 2])\n"
        "    if w == 0: win\n    if w == 1: lose\n    stalled = true\n";
    const Answer answer = solve({"stall.game", rules}).answer();
    EXPECT_EQ(answer.facts["chance_to_win"].as<Facts::List>()[1].as<Number>(), Rational(1, 6));
    EXPECT_EQ(fact(answer, "chance_of_draw"), Rational(1, 3));
    EXPECT_FALSE(answer.facts.has("expected_moves"));
}

TEST(Forecast, LayersCountTheMovesOfBestPlay) {
    // Each of 200 heads takes one move and each of the 200 tails another, however they fall.
    const std::string rules =
        "players A\nstate h: 0..200 = 0\nstate t: 0..200 = 0\nmove flip if h + t < 400:\n"
        "    if chance((200 - h) / (400 - h - t)): h += 1\n    else: t += 1\nstuck: win\n";
    EXPECT_NEAR(fact(solve({"flips.game", rules}).answer(), "expected_moves").to_double(), 400, 1e-7);
}

TEST(LinearSystems, SparseAndDenseRecoverAKnownSolution) {
    std::mt19937 random(7);
    Watch watch;
    for (const std::uint32_t entries : {1, 3, 40}) {
        std::vector<SparseRow> rows(80);
        std::vector<Rational> truth;
        while (truth.size() < rows.size())
            truth.emplace_back(static_cast<int>(random() % 199) - 99, 1 + random() % 9);
        std::vector<Rational> right(rows.size());
        for (std::uint32_t row = 0; row < rows.size(); ++row) {
            rows[row].emplace_back((row * 7 + 3) % 80, 1000);
            for (std::uint32_t entry = 0; entry < entries; ++entry)
                rows[row].emplace_back(random() % 80, Rational(random() % 19, 7));
            for (const auto& [column, coefficient] : rows[row]) right[row] += coefficient * truth[column];
        }
        EXPECT_TRUE(solve_sparse(rows, right, watch) == truth);
        rows[5] = rows[6];
        EXPECT_FALSE(solve_sparse(rows, right, watch));
    }
}

}  // namespace
}  // namespace whowins

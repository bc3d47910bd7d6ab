#include <gtest/gtest.h>

#include <random>
#include <set>

#include "check/equilibrium.hpp"
#include "families/matrix/solver.hpp"
#include "formats/strategic_files.hpp"
#include "lp/dominance.hpp"
#include "lp/equilibria.hpp"
#include "lp/program.hpp"
#include "numbers/parse.hpp"
#include "whowins/solve.hpp"

namespace whowins {
namespace {

template <class Payoff>
StrategicGame make_game(std::size_t rows, std::size_t columns, bool zero_sum, const Payoff& payoff) {
    StrategicGame game{"", {"Row", "Column"}, {Strings(rows), Strings(columns)}, {}};
    for (std::size_t cell = 0; cell < rows * columns; ++cell) {
        game.payoffs.push_back(payoff(cell % rows, cell / rows));
        game.payoffs.push_back(zero_sum ? -game.payoffs.back() : payoff(cell % rows, cell / rows));
    }
    return game;
}

// Every choice of as many conditions as there are unknowns: a strategy unplayed, or a reply that pays the
// best.
std::set<Mix> vertices_by_brute_force(const Matrix& replies, Watch& watch) {
    const auto size = static_cast<std::uint32_t>(replies.columns);
    std::set<Mix> found;
    for (unsigned chosen = 0; chosen < 1U << (size + replies.rows); ++chosen) {
        if (__builtin_popcount(chosen) != static_cast<int>(size)) continue;
        std::vector<SparseRow> rows(1);
        for (std::uint32_t at = 0; at < size; ++at) rows[0].emplace_back(at, 1);
        for (std::uint32_t label = 0; label < size + replies.rows; ++label) {
            if ((chosen >> label & 1) == 0) continue;
            rows.push_back({{std::min(label, size), -1}});
            for (std::uint32_t at = 0; label >= size && at < size; ++at)
                rows.back().emplace_back(at, replies(label - size, at));
        }
        std::vector<Rational> right(size + 1);
        right[0] = 1;
        const auto solved = solve_dense(rows, right, watch);
        bool feasible = solved && std::all_of(solved->begin(), solved->end() - 1,
                                              [](const Rational& p) { return p >= 0; });
        for (std::size_t reply = 0; feasible && reply < replies.rows; ++reply) {
            Rational payoff;
            for (std::uint32_t at = 0; at < size; ++at) payoff += replies(reply, at) * (*solved)[at];
            feasible = payoff <= solved->back();
        }
        if (feasible) found.insert(lp::mix_of({solved->begin(), solved->end() - 1}));
    }
    return found;
}

TEST(ExtremeEquilibria, AgreeWithBruteForceOnGamesWithManyTies) {
    std::mt19937 random(11);
    Watch watch({.threads = 1});
    for (int round = 0; round < 400; ++round) {
        // Each scale needs another width of arithmetic.
        const Rational scale = power_of_ten(std::array{0, 0, 6, 11, 20, 200}[round % 6]);
        const StrategicGame game =
            make_game(1 + random() % 4, 1 + random() % 4, round % 5 == 0, [&](auto /*row*/, auto /*column*/) {
                return scale * (random() % 3) + (random() % 9 == 0 ? 1 : 0);
            });
        std::multiset<Profile> expected;
        const std::set<Mix> columns = vertices_by_brute_force(game.own_matrix(0), watch);
        for (const Mix& row : vertices_by_brute_force(game.own_matrix(1), watch)) {
            for (const Mix& column : columns) {
                if (check::grade(game, {row, column}).gain == std::vector<Rational>(2))
                    expected.insert({row, column});
            }
        }
        std::multiset<Profile> found;
        for (const lp::Extreme& extreme : lp::extreme_equilibria(game, watch)) found.insert(extreme.profile);
        ASSERT_TRUE(found == expected) << formats::write_nfg(game);
    }
}

TEST(ExtremeEquilibria, ACoordinationGameHasOneForEachSetOfStrategies) {
    Watch watch;
    const auto found = lp::extreme_equilibria(
        make_game(7, 7, false, [](auto row, auto column) { return Rational(row == column ? 1 : 0); }), watch);
    EXPECT_EQ(found.size(), 127);
    EXPECT_EQ(found.back().component, 126);
}

TEST(Minimax, PivotsExactlyWhereFloatingPointFails) {
    std::mt19937 random(12);
    Watch watch;
    std::size_t pivots = 0;
    for (int round = 0; round < 60; ++round) {
        const StrategicGame game =
            make_game(2 + random() % 12, 2 + random() % 12, true, [&](std::size_t row, std::size_t column) {
                const Rational hilbert = Rational(1, static_cast<std::int64_t>(row + column + 1)) *
                                         (row % 2 == column % 2 ? 1 : -1);
                return round % 2 == 0 ? power_of_ten(30) * (random() % 2) + random() % 100 : hilbert;
            });
        const lp::Minimax found = lp::solve_zero_sum(game.own_matrix(0), watch);
        EXPECT_TRUE(check::confirm_equilibrium(game, found.optimal)[0] == found.value);
        pivots += found.exact_pivots;
    }
    EXPECT_GT(pivots, 20);
}

TEST(LinearPrograms, AnyBasisLeadsToPricesThatProveTheOptimum) {
    std::mt19937 random(13);
    Watch watch;
    for (int round = 0; round < 200; ++round) {
        lp::Program program{std::vector<SparseRow>(5), std::vector<Rational>(5, 2),
                            std::vector<Rational>(5, 1)};
        for (std::uint32_t at = 0; at < 25; ++at) program.rows[at / 5].emplace_back(at % 5, 1 + random() % 3);
        std::vector<lp::Index> order{0, 1, 2, 3, 4};
        std::shuffle(order.begin(), order.end(), random);
        const lp::Optimum best = lp::optimise(
            program, {{order.begin(), order.begin() + round % 5}, {order.end() - round % 5, order.end()}},
            watch);
        Rational gap;
        for (std::size_t at = 0; at < 5; ++at) {
            Rational used;
            Rational charged;
            for (std::size_t other = 0; other < 5; ++other) {
                used += program.rows[at][other].second * best.primal[other];
                charged += program.rows[other][at].second * best.dual[other];
            }
            ASSERT_TRUE(used <= 2 && charged >= 1 && best.primal[at] >= 0 && best.dual[at] >= 0);
            gap += best.primal[at] - 2 * best.dual[at];
        }
        ASSERT_TRUE(gap == 0);
    }
}

StrategicGame read(const std::string& text) {
    Watch watch;
    Strings warnings;
    return formats::read_matrix(Source("table", text), {}, warnings, watch).game;
}

TEST(Check, CatchesAProfileThatIsNoEquilibrium) {
    const StrategicGame game = read("1 -1\n-1 1");
    EXPECT_THROW(check::confirm_equilibrium(game, {{{0, 1}}, {{0, 1}}}), Error);
    EXPECT_THROW(check::grade(game, {{{0, 2}}, {{0, 1}}}), Error);
}

TEST(Dominance, FindsAStrategyThatOnlyAMixtureBeats) {
    Watch watch;
    const auto removals = lp::remove_dominated(read("3 0\n0 3\n1 1"), true, watch).removals;
    ASSERT_EQ(removals.size(), 1);
    EXPECT_EQ(removals[0].strategy, 2);
    EXPECT_EQ(removals[0].by.size(), 2);
}

}  // namespace
}  // namespace whowins

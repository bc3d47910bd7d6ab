#include <gtest/gtest.h>

#include <random>
#include <set>

#include "check/equilibrium.hpp"
#include "families/matrix/solver.hpp"
#include "formats/strategic_files.hpp"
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
    return formats::read_matrix(Source("table", text), Comma::automatic, watch);
}

TEST(Check, CatchesAProfileThatIsNoEquilibrium) {
    const StrategicGame game = read("1 -1\n-1 1");
    EXPECT_THROW(check::confirm_equilibrium(game, {{{0, 1}}, {{0, 1}}}), Error);
    EXPECT_THROW(check::grade(game, {{{0, 2}}, {{0, 1}}}), Error);
}

TEST(Dominance, FindsAStrategyThatOnlyAMixtureBeats) {
    Watch watch;
    const auto removals = matrix::remove_dominated(read("3 0\n0 3\n1 1"), watch);
    ASSERT_EQ(removals.size(), 1);
    EXPECT_EQ(removals[0].strategy, 2);
    EXPECT_EQ(removals[0].by.size(), 2);
}

TEST(MatrixFiles, EachSpellingIsTheSameGame) {
    const std::vector<Rational> expected{Rational(3, 2), Rational(-3, 2), -2, 2, -1, 1, 1000, -1000};
    for (const char* text :
         {"1.5,-1\n-2,1000\n", "1.5\t−1\r\n-2\t1 000", "Game 2 of 3\n1.5 -1\n-2 1e3",
          "Game 2\n1.5 -1\n-2 1e3", "$1.50,-$1\n-$2,$1,000", "a,b\n3/2,-1\n-2,1000",
          ",1,2\n1,150%,-1\n2,-2,\"1,000\"", "Cats & dogs;;\n;l;r\nu;1,5;-1\nd;-2;1000\n",
          "| | l | r |\n|--|--:|--|\n| **u** | **1.5** | -1 |\n| d | -2 | 1000 |",
          "A = np.array([[1.5, -1],\n  [-2, 1000]])", "[1.5 -1\n -2 1000];", "[1.5 ...\n -1 % top\n -2 1000]",
          "[1.5, -1]\n[-2, 1000]", "l r\nu $1.50 -$1\nd $-2 $1,000", "Title,,\n,,\n,1.5,-1\n,-2,1000\n,,",
          "\\begin{bmatrix}\\tfrac{3}{2} & -1\\\\ -2 & \\mathbf{1000}\\end{bmatrix}"}) {
        EXPECT_TRUE(read(text).payoffs == expected) << text;
    }
    for (const char* text :
         {"3,3 0,5\n5,0 1,1", "(3, 3);(0, 5)\n(5, 0);(1, 1)", "[[(3,3),(0,5)],[(5,0),(1,1)]]",
          "3, 3  0, 5\n5, 0  1, 1", "\"3,3\",\"0,5\"\n\"5,0\",\"1,1\""}) {
        EXPECT_TRUE(read(text).payoffs == (std::vector<Rational>{3, 3, 5, 0, 0, 5, 1, 1})) << text;
    }
}

TEST(MatrixFiles, WhatOnlyResemblesASlipIsRead) {
    for (const char* text : {"1,2\n\n3,4\n\n5,6\n\n7,8", "1,2\n\n3,4\n5,6\n7,8", "#9,9\n1,2\n3,4\n5,6\n7,8",
                             ",a,b\nlow,1,2\nmid,3,4\nhigh,5,6\nmax,7,8"}) {
        EXPECT_TRUE(read(text).payoffs == read("1 2\n3 4\n5 6\n7 8").payoffs) << text;
    }
}

TEST(MatrixFiles, ANameInQuotesMayRunOverLines) {
    const StrategicGame game = read(",\"far\nleft\",right\n\"go \"\"up\"\"\nnow\",1,2\ndown,3,4");
    EXPECT_TRUE(game.payoffs == read("1 2\n3 4").payoffs);
    EXPECT_EQ(game.strategies, (std::vector<Strings>{{"go \"up\" now", "down"}, {"far left", "right"}}));
    EXPECT_TRUE(read("\"An open quote\n1,2\n3,4").payoffs == game.payoffs);
}

TEST(MatrixFiles, ASlipIsAnErrorOnItsLine) {
    for (const auto& [text, line] : std::vector<std::pair<std::string, std::size_t>>{
             {"1,2,3\n4,5\n7,8,9", 2},
             {"x,2,3\n4,5,6", 1},
             {",L,R\nU,3,3,0,5\nD,5,0,1,1", 1},
             {"Plan,a,b\n#1 seed,3,4\nwild,0,2", 2},
             {"½,¾\n1,0", 1},
             {"inf,-inf\n1,0", 1},
             {"3,0\n5,1\n\n3,5\n0,1", 4},
             {",a,b,minimum\nr,3,-2,-2\ns,-1,4,-1", 2},
             {",a,b\nr,3,-2\ns,-1,4\ncol max,3,4", 4},
             {"n/a,2,3\n4,5,6", 1},
             {"#DIV/0!,2,3\n4,5,6", 1},
             {",a,b\nu,1,2\nTotal,1,2", 3},
             {"1,2\n3,4\nend", 3},
             {"\\begin{pmatrix}1&2\\end{pmatrix}^T", 1},
             {"\\frac{1}{2}\\begin{pmatrix}1&2\\end{pmatrix}", 1},
             {"1,000,2,500\n3,000,1,500", 1},
             {"1,2\n,\n3,4", 2},
             {"1,2\n3,(4)", 2},
             {"1,2\n#N/A,4\n5,6", 2},
             {"1;2,5\n1.000;3", 2},
             {"1,2\n3,4\n5,6,7", 3}}) {
        try {
            read(text);
            ADD_FAILURE() << text;
        } catch (const Error& error) {
            EXPECT_EQ(error.place.line, line) << error.text();
        }
    }
}

TEST(MatrixFiles, WritingThenReadingChangesNothing) {
    StrategicGame game = read("(1/3, 2) (0, -1)\n(4, 4) (-7, 0.5)");
    game.strategies = {{"=1+1", "a \"b\", c"}, {"#1", "x;y"}};
    Watch watch;
    const StrategicGame back =
        read(formats::write_matrix(formats::read_nfg(Source("nfg", formats::write_nfg(game)), watch), watch));
    EXPECT_TRUE(back.payoffs == game.payoffs);
    EXPECT_EQ(back.strategies, game.strategies);
}

}  // namespace
}  // namespace whowins

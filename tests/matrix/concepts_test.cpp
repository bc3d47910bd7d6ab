// Each concept against its definition, on small random games with many ties.
#include <gmock/gmock.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

#include "support/games.hpp"

namespace whowins::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

Fractions value_of(const Answer& answer) {
    Fractions value;
    for (const Number& payoff : answer.value) value.push_back(payoff.constant());
    return value;
}

Fractions paid_by_lottery(const StrategicGame& game, const Fractions& lottery) {
    Fractions paid(game.players.size());
    for (std::size_t at = 0; at < game.payoffs.size(); ++at)
        paid[at % paid.size()] += lottery[at / paid.size()] * game.payoffs[at];
    return paid;
}

// What must not be negative: each cell's probability, and what each kind of disobedience loses.
std::vector<Fractions> obedience_rows(const StrategicGame& game, bool is_coarse) {
    std::vector<Fractions> rows;
    for (std::size_t cell = 0; cell < game.cells(); ++cell) rows.push_back(pure_mix(game.cells(), cell));
    for (const std::size_t player : {0, 1}) {
        const std::size_t count = game.strategies[player].size();
        const std::size_t stride = game.stride(player);
        for (std::size_t taken = 0; taken < count; ++taken) {
            std::vector<Fractions> losses(is_coarse ? 1 : count, Fractions(game.cells()));
            for (std::size_t cell = 0; cell < game.cells(); ++cell) {
                const std::size_t advice = cell / stride % count;
                losses[advice % losses.size()][cell] =
                    game.payoff(cell, player) - game.payoff(cell - advice * stride + taken * stride, player);
            }
            rows.insert(rows.end(), losses.begin(), losses.end());
        }
    }
    std::erase(rows, Fractions(game.cells()));
    return rows;
}

// The corners of the mixes at which no row is negative, by trying every choice of tight rows.
std::vector<Fractions> corners_by_brute_force(const std::vector<Fractions>& rows) {
    Watch watch;
    const auto size = static_cast<std::uint32_t>(rows[0].size());
    const auto sparse = [&](const Fractions& row) {
        SparseRow entries;
        for (std::uint32_t at = 0; at < size; ++at) entries.emplace_back(at, row[at]);
        return entries;
    };
    std::vector<Fractions> corners;
    for (unsigned chosen = 0; chosen < 1U << rows.size(); ++chosen) {
        if (std::popcount(chosen) + 1U != size) continue;
        std::vector<SparseRow> tight{sparse(Fractions(size, 1))};
        for (std::size_t row = 0; row < rows.size(); ++row) {
            if ((chosen >> row & 1) != 0) tight.push_back(sparse(rows[row]));
        }
        const std::optional<Fractions> point = solve_sparse(tight, pure_mix(size, 0), watch);
        const auto holds = [&](const Fractions& row) {
            return std::inner_product(row.begin(), row.end(), point->begin(), Rational()) >= 0;
        };
        if (point && std::ranges::all_of(rows, holds)) corners.push_back(*point);
    }
    return corners;
}

Rational farthest_along(const std::vector<Fractions>& points, int across, int up) {
    Rational most = across * points[0][0] + up * points[0][1];
    for (const Fractions& point : points) most = std::max(most, across * point[0] + up * point[1]);
    return most;
}

TEST(Concepts, CorrelatedPayoffsAreThoseOfThePolytopesCorners) {
    std::mt19937 random(1);
    for (unsigned round = 0; round < 24; ++round) {
        const bool is_coarse = round % 2 == 1;
        const StrategicGame game = random_table({2, round % 3 == 0 ? 3U : 2U}, 2 + round % 5, random);
        std::vector<Fractions> paid;
        for (const Fractions& corner : corners_by_brute_force(obedience_rows(game, is_coarse)))
            paid.push_back(paid_by_lottery(game, corner));
        const Answer answer = solved(game, asking_for(is_coarse ? Concept::coarse : Concept::correlated));
        const std::vector<Fractions> corners = table_of(answer.facts["corners"]);
        for (int direction = 0; direction < 81; ++direction)
            ASSERT_EQ(farthest_along(corners, direction % 9 - 4, direction / 9 - 4),
                      farthest_along(paid, direction % 9 - 4, direction / 9 - 4));
        EXPECT_EQ(table_of(answer.facts["ranges"])[1],
                  (Fractions{-farthest_along(paid, 0, -1), farthest_along(paid, 0, 1)}));
        // Along the edge with the greatest total, the fairest point.
        const Rational total = farthest_along(paid, 1, 1);
        std::erase_if(paid, [&](const Fractions& point) { return point[0] + point[1] < total; });
        const Rational first =
            std::clamp(total / 2, -farthest_along(paid, -1, 0), farthest_along(paid, 1, 0));
        EXPECT_EQ(value_of(answer), (Fractions{first, total - first}));
    }
}

TEST(Concepts, EfficientCellsAreThoseThatNoneBeats) {
    std::mt19937 random(2);
    for (unsigned round = 0; round < 40; ++round) {
        const StrategicGame game = random_table(
            round % 2 == 0 ? std::vector<std::size_t>{3, 4} : std::vector<std::size_t>{2, 3, 2}, 3, random);
        std::set<std::size_t> expected;
        for (std::size_t cell = 0; cell < game.cells(); ++cell) expected.insert(cell);
        for (std::size_t pair = 0; pair < game.cells() * game.cells(); ++pair) {
            const Fractions own = paid_by_lottery(game, pure_mix(game.cells(), pair % game.cells()));
            const Fractions other = paid_by_lottery(game, pure_mix(game.cells(), pair / game.cells()));
            if (own != other && std::ranges::equal(own, other, std::less_equal()))
                expected.erase(pair % game.cells());
        }
        const Answer answer = solved(game, asking_for(Concept::pareto));
        std::set<std::size_t> found;
        for (const Facts& entry : list_of(answer.facts["efficient"]))
            found.insert(cell_of(game, entry["cell"]));
        EXPECT_EQ(found, expected);
    }
}

TEST(Concepts, ACommitmentIsTheBestCornerOfAnyReplysRegion) {
    std::mt19937 random(3);
    for (unsigned round = 0; round < 40; ++round) {
        const StrategicGame game = random_table({3, 3}, 2 + round % 5, random);
        const std::size_t leader = round % 2;
        const bool is_pure = round % 5 == 0;
        const Matrix follows = game.own_matrix(1 - leader);
        std::tuple<Rational, Rational, int> best(-1, -1, 0);
        for (int reply = 0; reply < 3; ++reply) {
            std::vector<Fractions> rows = grid_of_mixes(3, 1);
            for (std::size_t other = 0; other < 3; ++other)
                rows.push_back({follows(reply, 0) - follows(other, 0), follows(reply, 1) - follows(other, 1),
                                follows(reply, 2) - follows(other, 2)});
            for (const Fractions& mix : corners_by_brute_force(rows)) {
                if (is_pure && std::ranges::count(mix, 1) == 0) continue;
                std::vector<Fractions> mixes(2, pure_mix(3, reply));
                mixes[leader] = mix;
                best = std::max(best, {expected_payoff(game, mixes, leader),
                                       expected_payoff(game, mixes, 1 - leader), -reply});
            }
        }
        Options options = asking_for(Concept::stackelberg);
        options.player = game.players[leader];
        options.equilibria = is_pure ? Equilibria::pure : Equilibria::usual;
        const Answer answer = solved(game, options);
        EXPECT_EQ(value_of(answer)[leader], std::get<0>(best));
        EXPECT_EQ(value_of(answer)[1 - leader], std::get<1>(best));
        EXPECT_EQ(table_of(answer.facts["strategies"])[1 - leader], pure_mix(3, -std::get<2>(best)));
    }
}

TEST(Concepts, NoMixOnAGridInvadesAStableOneAndNoStableOneIsMissed) {
    std::mt19937 random(4);
    std::size_t mixed_and_stable = 0;
    for (unsigned round = 0; round < 60; ++round) {
        const std::size_t size = 2 + round % 3;
        StrategicGame game = random_table({size, size}, 1 + round % 4, random);
        for (std::size_t cell = 0; cell < game.cells(); ++cell)
            game.payoffs[2 * cell + 1] = game.payoff(cell / size + cell % size * size, 0);
        const auto meets = [&](const Fractions& own, const Fractions& other) {
            return expected_payoff(game, {own, other}, 0);
        };
        const Answer answer = solved(game, asking_for(Concept::ess));
        const std::vector<Fractions> grid = grid_of_mixes(size, 6);
        std::set<Fractions> listed;
        for (const Facts& entry : list_of(answer.facts["equilibria"])) {
            const Fractions mix = table_of(entry["strategies"])[0];
            const auto invades = [&](const Fractions& other) {
                return other != mix && std::pair(meets(other, mix), meets(other, other)) >=
                                           std::pair(meets(mix, mix), meets(mix, other));
            };
            const bool is_stable = entry["stable"].as<bool>();
            EXPECT_TRUE(is_stable ? std::ranges::none_of(grid, invades)
                                  : invades(fractions_of(entry["invader"])));
            mixed_and_stable += is_stable && std::ranges::count(mix, 1) == 0 ? 1 : 0;
            listed.insert(mix);
        }
        for (const Fractions& mix : grid_of_mixes(size, 1)) {
            const auto does_better = [&](const Fractions& other) {
                return meets(other, mix) > meets(mix, mix);
            };
            EXPECT_EQ(listed.contains(mix), std::ranges::none_of(grid, does_better));
        }
    }
    EXPECT_GT(mixed_and_stable, 5U);
}

// Points along the line between each pair of cells.
std::vector<Fractions> sample_lotteries(const StrategicGame& game) {
    std::vector<Fractions> points;
    for (std::size_t first = 0; first < game.cells(); ++first) {
        for (std::size_t second = first; second < game.cells(); ++second) {
            for (const Fractions& shares : grid_of_mixes(2, 12)) {
                points.push_back({shares[0] * game.payoff(first, 0) + shares[1] * game.payoff(second, 0),
                                  shares[0] * game.payoff(first, 1) + shares[1] * game.payoff(second, 1)});
            }
        }
    }
    return points;
}

TEST(Concepts, NoLotteryBeatsABargain) {
    std::mt19937 random(5);
    for (unsigned round = 0; round < 60; ++round) {
        const StrategicGame game = random_table({2, 3}, 2 + round % 7, random);
        Options options = asking_for(Concept::bargaining);
        if (round % 2 == 0) options.disagreement = game.payoff(0, 0).text() + "," + game.payoff(0, 1).text();
        const Answer answer = solved(game, options);
        const Fractions fallback = fractions_of(answer.facts["disagreement"]);
        const auto gains = [&](const Fractions& point) {
            return Fractions{point[0] - fallback[0], point[1] - fallback[1]};
        };
        const Fractions nash = gains(value_of(answer));
        const Fractions proportional = gains(fractions_of(answer.facts["kalai_smorodinsky"]));
        Fractions ideal(2);
        const std::vector<Fractions> points = sample_lotteries(game);
        for (const Fractions& point : points) {
            const Fractions gain = gains(point);
            if (gain[0] < 0 || gain[1] < 0) continue;
            EXPECT_LE(gain[0] * gain[1], nash[0] * nash[1]);
            for (const Fractions& own : {nash, proportional})
                EXPECT_FALSE(gain != own && gain[0] >= own[0] && gain[1] >= own[1]);
            ideal = {std::max(ideal[0], gain[0]), std::max(ideal[1], gain[1])};
        }
        // The sample comes within a twelfth of an edge of the ideal point.
        const Rational step(2 + round % 7, 12);
        EXPECT_LE(proportional[0] * ideal[1], proportional[1] * (ideal[0] + step));
        EXPECT_LE(proportional[1] * ideal[0], proportional[0] * (ideal[1] + step));
        for (const Fractions& corner : table_of(answer.facts["frontier"]))
            EXPECT_TRUE(std::ranges::none_of(points, [&](const Fractions& point) {
                return point[0] > corner[0] && point[1] > corner[1];
            }));
    }
}

// With two strategies each, either player's best threat is a mix of two, so a fine grid comes close to it.
TEST(Concepts, ThreatsAreASaddlePointOfTheBargainsThatTheyLeadTo) {
    std::mt19937 random(6);
    for (unsigned round = 0; round < 12; ++round) {
        const StrategicGame game = random_table({2, 2}, 3 + round, random);
        const Answer answer = solved(game, asking_for(Concept::threat));
        const Fractions value = value_of(answer);
        const std::vector<Fractions> threats = table_of(answer.facts["threats"]);
        EXPECT_EQ(value[0] + value[1], farthest_along(sample_lotteries(game), 1, 1));
        const Fractions alone = fractions_of(answer.facts["without_transfers"]);
        for (const std::size_t player : {0, 1}) {
            for (const Fractions& reply : grid_of_mixes(2, 1)) {
                std::vector<Fractions> mixes = threats;
                mixes[1 - player] = reply;
                EXPECT_GE(expected_payoff(game, mixes, player) - expected_payoff(game, mixes, 1 - player),
                          value[player] - value[1 - player]);
            }
            // Without transfers, no threat makes sure of more than the solution gives.
            for (const Fractions& own : grid_of_mixes(2, 4)) {
                EXPECT_TRUE(std::ranges::any_of(grid_of_mixes(2, 1), [&](const Fractions& reply) {
                    std::vector<Fractions> mixes(2, reply);
                    mixes[player] = own;
                    Options options = asking_for(Concept::bargaining);
                    options.disagreement =
                        expected_payoff(game, mixes, 0).text() + "," + expected_payoff(game, mixes, 1).text();
                    return value_of(
                               solve({"game.nfg", formats::write_nfg(game)}, options).answer())[player] <=
                           alone[player];
                }));
            }
        }
    }
}

TEST(Concepts, RefuseWhatTheyCannotAnswer) {
    const auto refusal = [](const char* example, const Options& options) {
        return refusal_of(load(example), options);
    };
    for (const Concept asked : {Concept::stackelberg, Concept::ess, Concept::bargaining, Concept::threat})
        EXPECT_THAT(refusal("volunteers", asking_for(asked)),
                    AllOf(StartsWith("4"), HasSubstr("two players")));
    EXPECT_THAT(refusal("patrol", asking_for(Concept::ess)), AllOf(StartsWith("4"), HasSubstr("symmetric")));
    EXPECT_THAT(refusal_of({"game.csv", ",b,a\na,1,2\nb,3,0"}, asking_for(Concept::ess)),
                HasSubstr("another order"));
    EXPECT_THAT(refusal("hawk-dove", asking_for(Concept::pareto)),
                AllOf(StartsWith("4"), HasSubstr("amount")));
    EXPECT_THAT(refusal("chicken", {.player = "Row"}), HasSubstr("--concept stackelberg"));
    EXPECT_THAT(refusal("chicken", {.disagreement = "0,0"}), HasSubstr("--concept bargaining"));
    EXPECT_THAT(refusal("chicken", {.equilibria = Equilibria::pure, .solution_concept = Concept::pareto}),
                HasSubstr("--pure"));
    EXPECT_THAT(refusal("chicken", {.solution_concept = Concept::stackelberg, .player = "Max"}),
                HasSubstr("Row or Column"));
    for (const char* point : {"1", "1,2,3", "a,b", "7,3"})
        EXPECT_THAT(refusal("chicken", {.solution_concept = Concept::bargaining, .disagreement = point}),
                    StartsWith("2"));
    std::mt19937 random(7);
    const GameFile large{"game.nfg", formats::write_nfg(random_table({32, 32}, 0, random))};
    for (const Concept asked : {Concept::correlated, Concept::coarse, Concept::ess})
        EXPECT_THAT(refusal_of(large, asking_for(asked)), StartsWith("3"));
}

TEST(Concepts, DrawWhatHasAPicture) {
    const auto picture = [](const char* example, Concept asked) {
        return solve(load(example), asking_for(asked)).diagram(Picture::svg);
    };
    for (const Concept asked :
         {Concept::correlated, Concept::coarse, Concept::pareto, Concept::bargaining, Concept::threat})
        EXPECT_THAT(picture("chicken", asked), AllOf(HasSubstr("<polygon"), HasSubstr("efficient frontier")));
    EXPECT_THAT(picture("patrol", Concept::stackelberg), HasSubstr("best commitment pays -2/3"));
    EXPECT_THAT(picture("lizards", Concept::ess), HasSubstr("(1/3, 1/3, 1/3)"));
    EXPECT_THAT(picture("hawk-dove", Concept::ess), HasSubstr("Drawn for v ="));
    EXPECT_THROW(picture("volunteers", Concept::pareto), Error);
    EXPECT_THROW(picture("lizards", Concept::stackelberg), Error);
}

}  // namespace
}  // namespace whowins::testing

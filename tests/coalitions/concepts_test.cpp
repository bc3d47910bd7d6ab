// Each concept against its definition, on random games whose small worths make many ties.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <random>
#include <set>

#include "check/coalition_claims.hpp"
#include "families/coalitions/nucleolus.hpp"
#include "numbers/linear_system.hpp"
#include "whowins/solve.hpp"

namespace whowins {
namespace {

using Worths = std::vector<Rational>;

std::size_t players_of(const Worths& worths) { return std::countr_zero(worths.size()); }

Solution solve_text(const std::string& text, Concept chosen) {
    return solve({"game.coop", text}, {.solution_concept = chosen});
}

std::string text_of(const Worths& worths, bool as_costs = false) {
    CoalitionGame game;
    for (std::size_t player = 0; player < players_of(worths); ++player)
        game.players.push_back(std::string(1, static_cast<char>('A' + player)));
    std::string text = "players " + join(game.players) + (as_costs ? "\ncosts\n" : "\n");
    for (Coalition coalition = 1; coalition < worths.size(); ++coalition)
        text += join(game.members(coalition)) + ": " +
                (as_costs ? -worths[coalition] : worths[coalition]).text() + "\n";
    return text;
}

/// The players always gain by all joining.
Worths random_worths(std::mt19937& random, std::size_t players) {
    Worths worths(alone(players));
    const unsigned spread = 1 + random() % 4;
    for (Coalition coalition = 1; coalition < worths.size(); ++coalition) {
        const unsigned size = std::popcount(coalition);
        worths[coalition] = size == 1 ? Rational(random() % 2) - 1 : Rational(random() % (spread * size));
    }
    worths.back() += random() % (spread * players);
    return worths;
}

Split split_of(const Facts& list) {
    Split split;
    for (const Facts& number : list.as<Facts::List>()) split.push_back(number.as<Number>().constant());
    return split;
}

Split value_of(const Solution& solution) { return split_of(solution.answer().value); }

Rational share_of(const Split& split, Coalition coalition) {
    Rational share;
    for (std::size_t player = 0; player < split.size(); ++player)
        share += is_member(player, coalition) ? split[player] : 0;
    return share;
}

std::vector<Rational> falling_excesses(const Worths& worths, const Split& split) {
    std::vector<Rational> excesses;
    for (Coalition coalition = 1; coalition + 1 < worths.size(); ++coalition)
        excesses.push_back(worths[coalition] - share_of(split, coalition));
    std::ranges::sort(excesses, std::greater());
    return excesses;
}

Split mean_over_orders(const Worths& worths) {
    std::vector<std::size_t> order(players_of(worths));
    std::iota(order.begin(), order.end(), 0);
    Split value(order.size());
    int orders = 0;
    do {
        Coalition before = 0;
        for (const std::size_t player : order) {
            value[player] += worths[before | alone(player)] - worths[before];
            before |= alone(player);
        }
        ++orders;
    } while (std::next_permutation(order.begin(), order.end()));
    for (Rational& share : value) share /= orders;
    return value;
}

Strings swings_by_definition(const Worths& worths) {
    Strings swings;
    for (std::size_t player = 0; player < players_of(worths); ++player) {
        Rational sum;
        for (Coalition others = 0; others < worths.size(); ++others)
            sum += worths[others | alone(player)] - worths[others];
        swings.push_back(sum.text());
    }
    return swings;
}

Strings strings_of(const Facts& list) {
    Strings strings;
    for (const Facts& item : list.as<Facts::List>()) strings.push_back(item.as<std::string>());
    return strings;
}

/// Tries every choice of coalitions that get just their worth.
std::vector<Split> corners_by_trial(const Worths& worths) {
    const std::size_t players = players_of(worths);
    const std::size_t all = worths.size() - 1;
    Watch watch;
    std::set<Split> corners;
    for (std::uint32_t tight = 1U << all; tight < 2U << all; tight += 2) {
        if (std::popcount(tight) != static_cast<int>(players)) continue;
        std::vector<SparseRow> rows;
        std::vector<Rational> right;
        for (Coalition coalition = 1; coalition <= all; ++coalition) {
            if (!is_member(coalition, tight)) continue;
            rows.emplace_back();
            right.push_back(worths[coalition]);
            for (std::uint32_t player = 0; player < players; ++player) {
                if (is_member(player, coalition)) rows.back().emplace_back(player, 1);
            }
        }
        const std::optional<Split> split = solve_sparse(rows, right, watch);
        if (split && falling_excesses(worths, *split)[0] <= 0) corners.insert(*split);
    }
    return {corners.begin(), corners.end()};
}

TEST(Coalitions, IndicesFollowTheirDefinitions) {
    std::mt19937 random(1);
    for (std::size_t trial = 0; trial < 60; ++trial) {
        const Worths worths = random_worths(random, 1 + trial % 6);
        SCOPED_TRACE(text_of(worths));
        const Solution shapley = solve_text(text_of(worths), Concept::usual);
        EXPECT_EQ(value_of(shapley), mean_over_orders(worths));
        EXPECT_TRUE(shapley.verify().unconfirmed.empty());
        if (std::ranges::any_of(swings_by_definition(worths),
                                [](const std::string& sum) { return sum[0] < '1'; }))
            continue;
        EXPECT_EQ(strings_of(solve_text(text_of(worths), Concept::banzhaf).answer().facts["swings"]),
                  swings_by_definition(worths));
    }
}

TEST(Coalitions, CountedVotersAgreeWithTheirListedCoalitions) {
    std::mt19937 random(2);
    for (std::size_t trial = 0; trial < 60; ++trial) {
        Split weights{Rational(1 + random() % 9) / 2};
        Strings written{weights[0].text()};
        while (weights.size() <= trial % 7)
            written.push_back(weights.emplace_back(Rational(random() % 6) / 2).text());
        const Rational quota = share_of(weights, alone(weights.size()) - 1) * (1 + random() % 7) / 7;
        const std::string text = "[" + quota.text() + "; " + join(written) + "]";
        SCOPED_TRACE(text);
        Worths worths;
        for (Coalition coalition = 0; coalition < alone(weights.size()); ++coalition)
            worths.emplace_back(share_of(weights, coalition) >= quota ? 1 : 0);
        EXPECT_EQ(value_of(solve_text(text, Concept::shapley)), mean_over_orders(worths));
        const Facts banzhaf = solve_text(text, Concept::banzhaf).answer().facts;
        EXPECT_EQ(strings_of(banzhaf["swings"]), swings_by_definition(worths));
        EXPECT_EQ(std::ssize(strings_of(banzhaf["dummies"])),
                  std::ranges::count(swings_by_definition(worths), "0"));
        const Facts core = solve_text(text, Concept::core).answer().facts;
        const Facts listed = solve_text(text_of(worths), Concept::core).answer().facts;
        ASSERT_EQ(core["empty"].as<bool>(), listed["empty"].as<bool>());
        for (std::size_t voter = 0; core.has("ranges") && voter < weights.size(); ++voter)
            EXPECT_EQ(split_of(core["ranges"].as<Facts::List>()[voter]),
                      split_of(listed["ranges"].as<Facts::List>()[voter]));
    }
}

TEST(Coalitions, CountsPassAWord) {
    // Each of 129 equal voters swings with any 64 of the other 128.
    const std::string text = "[65; " + join(Strings(129, "1")) + "]";
    mpz_class swings;
    mpz_bin_uiui(swings.get_mpz_t(), 128, 64);
    EXPECT_EQ(strings_of(solve_text(text, Concept::banzhaf).answer().facts["swings"]),
              Strings(129, swings.get_str()));
    EXPECT_EQ(value_of(solve_text(text, Concept::shapley)), Split(129, Rational(1, 129)));
}

TEST(Coalitions, TheCoreHasTheCornersThatTrialFinds) {
    std::mt19937 random(3);
    int empty = 0;
    for (std::size_t trial = 0; trial < 100; ++trial) {
        const Worths worths = random_worths(random, 2 + trial % 5);
        SCOPED_TRACE(text_of(worths));
        const Solution solution = solve_text(text_of(worths), Concept::core);
        EXPECT_FALSE(solution.verify().confirmed.empty());
        const Facts facts = solution.answer().facts;
        std::vector<Split> corners;
        if (facts["empty"].as<bool>()) {
            ++empty;
        } else {
            for (const Facts& corner : facts["corners"].as<Facts::List>())
                corners.push_back(split_of(corner));
        }
        if (players_of(worths) <= 4) {
            EXPECT_EQ(corners, corners_by_trial(worths));
        }
        for (std::size_t player = 0; !corners.empty() && player < players_of(worths); ++player) {
            const auto [least, most] =
                std::ranges::minmax(corners, {}, [&](const Split& corner) { return corner[player]; });
            EXPECT_EQ(split_of(facts["ranges"].as<Facts::List>()[player]),
                      (Split{least[player], most[player]}));
        }
    }
    EXPECT_GT(empty, 10);
    EXPECT_LT(empty, 90);
}

TEST(Coalitions, AConvexCoreHasACornerForEachOrder) {
    const Facts facts =
        solve_text("players A, B, C, D, E, F\nelse: (A + B + C + D + E + F) ** 2", Concept::core)
            .answer()
            .facts;
    EXPECT_EQ(facts["corners"].as<Facts::List>().size(), 720U);
}

TEST(Coalitions, NoSplitOnAGridBeatsTheNucleolus) {
    // The nucleolus of three players with whole worths lies on this grid.
    const Rational step(1, 12);
    std::mt19937 random(4);
    for (int trial = 0; trial < 25; ++trial) {
        const Worths worths = random_worths(random, 3);
        SCOPED_TRACE(text_of(worths));
        Split best;
        for (Rational first = worths[1]; first + worths[2] + worths[4] <= worths[7]; first += step) {
            for (Rational second = worths[2]; first + second + worths[4] <= worths[7]; second += step) {
                const Split split{first, second, worths[7] - first - second};
                if (best.empty() || falling_excesses(worths, split) < falling_excesses(worths, best))
                    best = split;
            }
        }
        EXPECT_EQ(value_of(solve_text(text_of(worths), Concept::nucleolus)), best);
    }
}

TEST(Coalitions, NoTransferImprovesTheNucleolusAndCostsMirrorIt) {
    std::mt19937 random(5);
    for (std::size_t trial = 0; trial < 40; ++trial) {
        const Worths worths = random_worths(random, 2 + trial % 5);
        SCOPED_TRACE(text_of(worths));
        const Solution solution = solve_text(text_of(worths), Concept::nucleolus);
        EXPECT_FALSE(solution.verify().confirmed.empty());
        const Split value = value_of(solution);
        const Split costs = value_of(solve_text(text_of(worths, true), Concept::nucleolus));
        for (std::size_t giver = 0; giver < value.size(); ++giver) {
            EXPECT_EQ(costs[giver], -value[giver]);
            for (std::size_t taker = 0; taker < value.size(); ++taker) {
                Split moved = value;
                moved[giver] -= Rational(1, 10'000);
                moved[taker] += Rational(1, 10'000);
                EXPECT_TRUE(moved[giver] < worths[alone(giver)] ||
                            falling_excesses(worths, moved) >= falling_excesses(worths, value));
            }
        }
    }
}

TEST(Coalitions, TheExamplesHaveTheirTextbookAnswers) {
    const auto value = [](const char* name, Concept chosen) {
        return value_of(solve(load(name), {.solution_concept = chosen}));
    };
    EXPECT_EQ(value("glove", Concept::shapley), (Split{{2, 3}, {1, 6}, {1, 6}}));
    EXPECT_EQ(value("talmud", Concept::nucleolus), (Split{50, 75, 75}));
    EXPECT_EQ(value("runway", Concept::shapley), (Split{2, 3, 4, 9}));
    EXPECT_EQ(value("council-of-1958", Concept::shapley),
              (Split{{7, 30}, {7, 30}, {7, 30}, {3, 20}, {3, 20}, 0}));
}

TEST(Coalitions, EveryConceptIsExplainedAndDrawn) {
    for (const Concept chosen : {Concept::shapley, Concept::banzhaf, Concept::core, Concept::nucleolus}) {
        for (const char* name : {"partners", "runway", "council-of-1958"}) {
            const Solution solution = solve(load(name), {.solution_concept = chosen});
            EXPECT_GT(solution.explanation().size(), solution.summary().size());
            const bool has_picture = chosen < Concept::core || name == std::string("partners");
            EXPECT_EQ(solution.report(Report::html).find("<svg") != std::string::npos, has_picture) << name;
        }
    }
}

TEST(Coalitions, WrongClaimsAreRefuted) {
    Watch watch;
    const CoalitionGame game{.players = {"A", "B", "C"}, .worths = {0, 0, 0, 0, 0, 0, 100, 200}};
    EXPECT_THROW(check::confirm_shapley(game, {50, 75, 75}, watch), Error);
    EXPECT_THROW(check::confirm_swings(game, {100, 300, 301}, watch), Error);
    EXPECT_THROW(check::confirm_unblocked(game, {101, 50, 49}, 200, watch), Error);
    EXPECT_THROW(check::confirm_claim(game, {{6, 1}}, {1, 1, 1}, 100), Error);
    EXPECT_THROW(check::confirm_claim(game, {{6, 1}, {1, 1}}, {1, 1, 1}, 201), Error);
    EXPECT_THROW(check::confirm_veto({3, {2, 1, 1}}, {false, false, false}), Error);

    const coalitions::Nucleolus found = coalitions::find_nucleolus(game, watch).value();
    check::confirm_nucleolus(game, found.value, found.rounds, watch);
    // This split has the same largest excess.
    const Split rival{50, 70, 80};
    EXPECT_THROW(check::confirm_nucleolus(game, rival, found.rounds, watch), Error);
    EXPECT_THROW(check::confirm_nucleolus(game, rival, {found.rounds[0]}, watch), Error);
    EXPECT_THROW(check::confirm_nucleolus(game, rival, {found.rounds[0], {-70, {{2, 1}}}}, watch), Error);
}

}  // namespace
}  // namespace whowins

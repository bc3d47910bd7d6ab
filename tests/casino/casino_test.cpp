#include "whowins/casino.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <random>

#include "base/text.hpp"
#include "casino/brute_force.hpp"

namespace whowins {
namespace {

using ::testing::HasSubstr;
using testing::Pile;

std::string written(const Pile& cards) {
    Strings names;
    for (const int card : cards) names.push_back(card == 1 ? "A" : std::to_string(card));
    return join(names, ",");
}

Rational mean_of(const Facts& outcomes) {
    Rational mean;
    Rational total;
    for (const Facts& outcome : outcomes.as<Facts::List>()) {
        total += outcome["probability"].as<Number>().constant();
        mean += outcome["probability"].as<Number>().constant() * outcome["payoff"].as<Number>().constant();
    }
    EXPECT_EQ(total, 1);
    return mean;
}

// Counts how often each move had a value, and how often it had none.
void compare(const BlackjackRules& rules, const Pile& hand, int upcard, const Pile& unseen,
             std::map<std::string, int>& counts) {
    SCOPED_TRACE(written(hand) + " against " + written({upcard}) + " from " + written(unseen));
    testing::BruteForce brute_force(rules, hand, upcard, unseen);
    const Blackjack game{
        .hand = written(hand), .dealer = written({upcard}), .shoe = written(unseen), .rules = rules};
    if (!brute_force.value("stand")) {
        EXPECT_THROW(std::ignore = solve_blackjack(game), Error);
        return;
    }
    const Answer answer = solve_blackjack(game).answer();
    const Answer bounded = solve_blackjack(game, {Precision::bounded}).answer();
    for (std::size_t at = 0; at < answer.moves->size(); ++at) {
        const MoveValue& move = (*answer.moves)[at];
        // Brute force plays only the best lines of a split, so it may miss a way to run out.
        if (move.move == "split" && move.value.empty()) continue;
        const std::optional<Rational> expected = brute_force.value(move.move);
        ++counts[move.move + (expected ? "" : " runs out")];
        ASSERT_EQ(move.value.empty(), !expected) << move.move;
        if (!expected) continue;
        EXPECT_EQ(move.value[0], *expected) << move.move;
        EXPECT_LE((*bounded.moves)[at].value[0].low(), *expected);
        EXPECT_GE((*bounded.moves)[at].value[0].high(), *expected);
        if (move.move == "split") continue;
        EXPECT_EQ(mean_of(answer.facts["outcomes_by_move"][move.move]), *expected);
    }
}

TEST(Blackjack, AHandAgreesWithEveryOrderOfASmallShoe) {
    std::map<std::string, int> counts;
    for (int seed = 0; seed < 160; ++seed) {
        std::mt19937 random(seed);
        const auto card = [&] { return std::min(10, static_cast<int>(1 + random() % 13)); };
        Pile unseen(2 + seed % 4);
        std::generate(unseen.begin(), unseen.end(), card);
        unseen.push_back(7);
        const Pile hand{card(), card()};
        compare({.dealer_hits_soft_17 = seed % 3 == 0,
                 .split_hands = 1,
                 .surrender = BlackjackRules::Surrender::late,
                 .peek = seed % 8 < 4},
                hand, seed % 5 == 0 ? 1 : card(), unseen, counts);
    }
    for (const char* kind : {"stand", "hit", "double", "surrender", "hit runs out", "double runs out"})
        EXPECT_GT(counts[kind], 3) << kind;
}

TEST(Blackjack, ASplitAgreesWithEveryOrderOfASmallShoe) {
    std::map<std::string, int> counts;
    for (int seed = 0; seed < 16; ++seed) {
        const int pair = std::array{1, 8, 9, 6}[seed % 4];
        Pile unseen(11, 10);
        unseen.insert(unseen.end(), {pair, pair, seed % 3 == 0 ? 1 : 5});
        if (seed >= 12) unseen.back() = pair;
        compare({.double_after_split = seed % 5 != 0,
                 .split_hands = seed < 4 ? 3 : 4,
                 .resplit_aces = true,
                 .hit_split_aces = seed == 4,
                 .peek = seed % 3 != 1},
                {pair, pair}, std::array{10, 1, 6, 7, 9}[seed % 5], unseen, counts);
    }
    EXPECT_GT(counts["split"], 12);
}

TEST(Blackjack, ASplitHasNoValueIfBadPlayCanRunOut) {
    // Each hand can take two tens, and one must stand for the dealer to draw: 2 + 1 and the dealer's 2.
    const auto split = [](const char* shoe) {
        return solve_blackjack({.hand = "8,8", .dealer = "6", .shoe = shoe}).answer().moves->back().value;
    };
    EXPECT_TRUE(split("10x4").empty());
    EXPECT_EQ(split("10x5"), std::vector<Number>{2});
}

TEST(Blackjack, ARoundIsTheAverageOfItsHands) {
    for (const auto surrender : {BlackjackRules::Surrender::late, BlackjackRules::Surrender::early}) {
        for (const bool peek : {true, false}) {
            const BlackjackRules rules{.split_hands = 2, .surrender = surrender, .peek = peek};
            Pile shoe(14, 10);
            shoe.insert(shoe.end(), {1, 1, 6, 6, 5});
            std::map<Pile, int> deals;
            for (std::size_t deal = 0; deal < 19 * 19 * 19; ++deal) {
                const std::size_t first = deal % 19, second = deal / 19 % 19, third = deal / 361;  // NOLINT
                if (first != second && first != third && second != third)
                    ++deals[{shoe[first], shoe[second], shoe[third]}];
            }
            Rational sum;
            for (const auto& [cards, ways] : deals) {
                Pile unseen = shoe;
                for (const int card : cards) unseen.erase(std::find(unseen.begin(), unseen.end(), card));
                const Answer hand = solve_blackjack({.hand = written({cards[0], cards[1]}),
                                                     .dealer = written({cards[2]}),
                                                     .shoe = written(unseen),
                                                     .rules = rules})
                                        .answer();
                const Rational ends(
                    peek && cards[2] % 9 == 1 ? std::count(unseen.begin(), unseen.end(), 11 - cards[2]) : 0,
                    16);
                const bool is_out = hand.move == "surrender" && surrender == BlackjackRules::Surrender::early;
                const int then = testing::best_total({cards[0], cards[1]}) == 21 ? 0 : -1;
                sum +=
                    ways * (is_out ? Rational(-1, 2) : (1 - ends) * hand.value[0].constant() + ends * then);
            }
            EXPECT_EQ(solve_blackjack({.shoe = written(shoe), .rules = rules}).answer().value[0],
                      sum / (19 * 18 * 17));
        }
    }
}

// The figure is that of Eric Farmer's analyser.
TEST(Blackjack, SixDecksGiveThePublishedValueOnEverySimdTarget) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        const Answer answer = solve_blackjack({}).answer();
        EXPECT_NEAR(answer.value[0].to_double(), -0.004028702361154, 1e-14 + answer.error_bound());
        EXPECT_LT(answer.error_bound(), 1e-10);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Blackjack, TheChartIsBasicStrategy) {
    const std::string chart =
        solve_blackjack({.rules = {.surrender = BlackjackRules::Surrender::late}}).summary();
    std::string squeezed;
    std::unique_copy(chart.begin(), chart.end(), std::back_inserter(squeezed),
                     [](char left, char right) { return left == ' ' && right == ' '; });
    for (const char* row : {"hard 11 Dh Dh Dh Dh Dh Dh Dh Dh Dh H\n", "hard 12 H H S S S H H H H H\n",
                            "hard 16 S S S S S H H Rh Rh Rh\n", "soft 18 S Ds Ds Ds Ds S S H H H\n",
                            "9,9 P P P P P S P P S S\n", "hit 10,2 against 4"})
        EXPECT_THAT(squeezed, HasSubstr(row));
}

// Griffin, The Theory of Blackjack: from one deck, a five is worth 0.69% to the house and an ace 0.61% to the
// player.
TEST(Blackjack, RemovingACardHasAboutThePublishedEffect) {
    const Answer answer =
        solve_blackjack({.decks = 1, .removal = true, .rules = {.double_after_split = false}}).answer();
    const auto& effects = answer.facts["removal"].as<Facts::List>();
    EXPECT_NEAR(effects[0]["effect"].as<Number>().to_double(), -0.0061, 0.0005);
    EXPECT_NEAR(effects[4]["effect"].as<Number>().to_double(), 0.0069, 0.001);
}

TEST(Blackjack, ImpossibleInputNamesItsCause) {
    const std::vector<std::pair<Blackjack, std::string>> mistakes{
        {{.hand = "A,A,A,A", .dealer = "A", .decks = 1}, "5 aces"},
        {{.hand = "10,10,2", .dealer = "5"}, "bust"},
        {{.hand = "10,11", .dealer = "5"}, "'11'"},
        {{.hand = "10,7", .dealer = "10", .shoe = "6,6,6,8,8", .others_draw = 4}, "run out"},
        {{.shoe = "2x9,3x9"}, "run out"},
        {{.dealer = "9", .insurance = true}, "ace"},
        {{.stake = Number(-1)}, "positive"}};
    for (const auto& mistake : mistakes)
        EXPECT_THAT([&] { return solve_blackjack(mistake.first); },
                    ::testing::ThrowsMessage<Error>(HasSubstr(mistake.second)));
}

TEST(Roulette, TheLayoutHasItsKnownBetsAndEdges) {
    using Wheel = Roulette::Wheel;
    for (const auto& [wheel, splits] : {std::pair{Wheel::american, 62}, {Wheel::european, 60}}) {
        const Rational edge = wheel == Wheel::american ? Rational(1, 19) : Rational(1, 37);
        int found = 0;
        for (int pair = 0; pair < 38 * 38; ++pair) {
            const auto name = [](int pocket) { return pocket == 37 ? "00" : std::to_string(pocket); };
            try {
                EXPECT_EQ(solve_roulette({"split:" + name(pair % 38) + "," + name(pair / 38), wheel})
                              .answer()
                              .value[0],
                          -edge);
                ++found;
            } catch (const Error& error) {
                EXPECT_EQ(error.code, ErrorCode::bad_input);
            }
        }
        EXPECT_EQ(found, 2 * splits);
        for (const char* bet : {"red", "black", "odd", "even", "low", "high", "dozen:3", "column:2", "0",
                                "street:34", "corner:32,33,35,36", "line:31-36", "trio:0,1,2", "snake"})
            EXPECT_EQ(solve_roulette({bet, wheel}).answer().value[0], -edge) << bet;
    }
    EXPECT_EQ(solve_roulette({"top-line"}).answer().value[0], Rational(-3, 38));
    EXPECT_EQ(solve_roulette({"odd", Wheel::french}).answer().value[0], Rational(-1, 74));
    EXPECT_THAT(solve_roulette({"red"}).explanation({200}),
                HasSubstr("1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36."));
}

}  // namespace
}  // namespace whowins

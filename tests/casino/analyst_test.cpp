#include <gtest/gtest.h>

#include <random>

#include "base/text.hpp"
#include "casino/brute_force.hpp"
#include "whowins/casino.hpp"

namespace whowins {
namespace {

std::string cards_in(const testing::Pile& cards) {
    Strings names;
    for (const int card : cards) names.push_back(std::to_string(card));
    return join(names, ",");
}

TEST(Blackjack, TheVarianceOfASplitAgreesWithEveryOrderOfASmallShoe) {
    int splits = 0;
    for (int seed = 0; seed < 24; ++seed) {
        std::mt19937 random(seed);
        testing::Pile unseen{8, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10};
        unseen[1] = seed % 3 == 0 ? 8 : 3;
        unseen[2] = 7 + 2 * static_cast<int>(random() % 2);
        const int upcard = 5 + static_cast<int>(random() % 3);
        const BlackjackRules rules{.double_after_split = seed % 2 == 0, .split_hands = 2 + seed / 2 % 3};
        const Answer answer = solve_blackjack({.hand = "8,8",
                                               .dealer = std::to_string(upcard),
                                               .shoe = cards_in(unseen),
                                               .rules = rules,
                                               .distribution = true})
                                  .answer();
        if (answer.move != "split") continue;
        testing::BruteForce brute_force(rules, {8, 8}, upcard, unseen);
        const Rational mean = answer.value[0].constant();
        EXPECT_EQ(answer.facts["variance"].as<Number>(), brute_force.mean_square_of_split() - mean * mean)
            << seed;
        ++splits;
    }
    EXPECT_GT(splits, 12);
}

TEST(Blackjack, CharliesAndLateDoublesAgreeWithDealingEachCard) {
    for (const char* hand : {"2,3", "A,2", "2,2", "2,3,4"}) {
        const Blackjack game{.hand = hand,
                             .dealer = "6",
                             .shoe = "2x2,3x2,4,5,9x4,10x12",
                             .rules = {.double_on = {9, 11}, .double_after_hit = true, .charlie = 4}};
        EXPECT_FALSE(solve_blackjack(game).verify().confirmed.empty());
    }
    // Any card but a ten makes a Charlie, and a ten busts.
    const Answer answer =
        solve_blackjack(
            {.hand = "10,2", .dealer = "7", .decks = Blackjack::infinite, .rules = {.charlie = 3}})
            .answer();
    EXPECT_EQ((*answer.moves)[1].value[0], Rational(9 - 4, 13));
}

TEST(Blackjack, InsurancePaysFromTheCountAtWhichAThirdAreTens) {
    // With Hi-Lo a ten's share is 4/13 (1 + T/40), which is 1/3 at T = 10/3.
    const Answer answer =
        solve_blackjack({.decks = Blackjack::infinite, .insurance = true, .index = true}).answer();
    ASSERT_EQ(answer.facts["indices"].as<Facts::List>().size(), 1);
    EXPECT_EQ(answer.facts["indices"].as<Facts::List>()[0]["true_count"].as<std::string>(), "3.34");
}

TEST(Roulette, BetsShareOneSpin) {
    // Red and black cancel, unless a zero takes both.
    const Answer answer = solve_roulette({.bet = "red=10 black=10"}).answer();
    EXPECT_EQ(answer.value[0], Rational(-20, 19));
    EXPECT_EQ(answer.facts["variance"].as<Number>(), Rational(400 * 18, 19 * 19));
    EXPECT_EQ(
        solve_roulette({.bet = "straight:000", .wheel = Roulette::Wheel::triple_zero}).answer().value[0],
        Rational(-1, 13));
    // After a zero, 18 pockets return the stake and 19 take it.
    EXPECT_EQ(solve_roulette(
                  {.bet = "red", .wheel = Roulette::Wheel::european, .en_prison = Roulette::Prison::lose})
                  .answer()
                  .value[0],
              Rational(-19, 37 * 37));
}

}  // namespace
}  // namespace whowins

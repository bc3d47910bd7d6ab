#include "whowins/casino.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "check/casino_claims.hpp"
#include "check/plain_blackjack.hpp"
#include "support/refutation.hpp"

namespace whowins::testing {
namespace {

using blackjack::Cards;
using blackjack::Move;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// Only tens are left: 19 loses to the dealer's 20, and any card busts it.
std::string complaint(const Number& standing, Move played) {
    const blackjack::Deal deal{{}, {Cards().with(10, 4)}, Cards().with(10).with(9), 10};
    Watch watch;
    return refutation([&] {
        check::confirm_hand(deal,
                            {{Move::stand, standing, true, {{-1, 1}}},
                             {Move::hit, Number(-1), true, {{-1, 1}}},
                             {Move::double_down, Number(-2), false, {{-2, 1}}}},
                            played, watch);
    });
}

TEST(VerifyBlackjack, CatchesAWrongValueOrMove) {
    EXPECT_EQ(complaint(-1, Move::stand), "");
    EXPECT_THAT(complaint(Rational(-999'999, 1'000'000), Move::stand), HasSubstr("'stand' is worth -1"));
    EXPECT_THAT(complaint(-1, Move::double_down), HasSubstr("better than the move played"));
}

// With only tens, every round that is not split is a push.
TEST(VerifyBlackjack, CatchesAWrongRoundOrChart) {
    const auto round = [](const Number& value, Move advice) {
        Watch watch;
        return refutation([&] {
            check::confirm_round({}, {Cards().with(10, 20)}, value, {{10, 0, {{"10,10", advice, advice}}}},
                                 watch);
        });
    };
    EXPECT_EQ(round(0, Move::stand), "");
    EXPECT_THAT(round(Rational(1, 1000), Move::stand), HasSubstr("a round is worth 0"));
    EXPECT_THAT(round(0, Move::hit), HasSubstr("not the best move"));
}

// Small pairs against a 2 take the most cards, and so the longest sums.
TEST(VerifyBlackjack, RoundingStaysWellInsideItsAllowance) {
    Watch watch;
    const BlackjackRules rules;
    check::PlainBlackjack<double> plain(rules, blackjack::Shoe::of_decks(6).without(2), 2, watch);
    const Answer exact =
        solve_blackjack({.hand = "2,2", .dealer = "2"}, {.precision = Precision::exact}).answer();
    for (const Move move : {Move::stand, Move::hit, Move::double_down, Move::split})
        EXPECT_NEAR(plain.value(Cards().with(2, 2), move),
                    exact.moves->at(static_cast<std::size_t>(move)).value[0].to_double(),
                    check::most_rounding / 10);
}

TEST(VerifyBlackjack, RandomHandsVerify) {
    std::mt19937_64 random(11);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the seed is fixed on purpose.
    const auto card = [&] { return blackjack::name_of(static_cast<int>(1 + random() % 10)); };
    const auto toss = [&] { return random() % 2 == 0; };
    for (int round = 0; round < 80; ++round) {
        const std::string first = card();
        Blackjack game{.hand = first + "," + (toss() ? first : card()),
                       .dealer = toss()   ? card()
                                 : toss() ? "A"
                                          : "10",
                       .rules = {.dealer_hits_soft_17 = toss(),
                                 .double_after_split = toss(),
                                 .split_hands = static_cast<int>(2 + random() % 3),
                                 .resplit_aces = toss(),
                                 .hit_split_aces = toss(),
                                 .surrender = static_cast<BlackjackRules::Surrender>(random() % 3),
                                 .peek = toss()}};
        if (round % 10 != 0)
            game.shoe = fmt::format("10x8,9x3,{}x4,{}x2,{},{},{}", first, card(), card(), card(), card());
        SCOPED_TRACE(round);
        EXPECT_THAT(solve_blackjack(game).verify().confirmed, Contains(HasSubstr("the same value")));
    }
}

TEST(VerifyBlackjack, AShoeInWhichThePeekNearlyAlwaysFindsABlackjack) {
    for (const char* hand : {"A,A", "8,8", "10,5"}) {
        const Solution solution = solve_blackjack({.hand = hand, .dealer = "K", .shoe = "7x3,Ax423723"});
        EXPECT_THAT(solution.verify().confirmed, Contains(HasSubstr("the same value")));
        // The card face down is a 7, so the dealer has 17.
        EXPECT_NEAR(solution.answer().moves.value().at(0).value[0].low().to_double(), -1, 1e-9);
    }
}

TEST(VerifyBlackjack, RoundsVerify) {
    for (const bool peek : {true, false}) {
        const Blackjack game{.shoe = "Ax3,5x3,8x6,9x4,10x14",
                             .rules = {.surrender = BlackjackRules::Surrender::early, .peek = peek}};
        EXPECT_THAT(solve_blackjack(game).verify().confirmed, Contains(HasSubstr("splits included")));
    }
}

TEST(VerifyBets, InsuranceAndRouletteVerifyAndAWrongValueIsCaught) {
    EXPECT_THAT(solve_blackjack({.stake = Number::symbol("x"), .insurance = true}).verify().unconfirmed,
                IsEmpty());
    for (const auto wheel : {Roulette::Wheel::american, Roulette::Wheel::european, Roulette::Wheel::french}) {
        for (const char* bet : {"black", "dozen:2", "straight:0", "split:17,20"})
            EXPECT_THAT(solve_roulette({bet, wheel, Number::symbol("x"), 2}).verify().unconfirmed, IsEmpty());
    }
    const Answer wrong{"roulette", {"Player"}, {Rational(-1, 37)}};
    EXPECT_THAT(refutation([&] {
                    check::confirm_roulette({"straight:7"}, {{{7}, 1}}, wrong);
                }),
                HasSubstr("-1/19"));
}

}  // namespace
}  // namespace whowins::testing

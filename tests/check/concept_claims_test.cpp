// The checkers of solution concepts reject what is wrong.
#include <gtest/gtest.h>

#include "check/commitment.hpp"
#include "check/invasion.hpp"
#include "check/lotteries.hpp"
#include "support/refutation.hpp"
#include "support/tables.hpp"

namespace whowins::check {
namespace {

using testing::refutation;

// Cells: 0 is (6, 6), 1 is (7, 2), 2 is (2, 7) and 3 is (0, 0).
StrategicGame chicken() { return TableRead("(6, 6) (2, 7)\n(7, 2) (0, 0)").game; }

TEST(ConceptClaims, OfLotteriesMustHold) {
    const StrategicGame game = chicken();
    const Lottery best{{0, Rational(1, 2)}, {1, Rational(1, 4)}, {2, Rational(1, 4)}};
    const std::vector<std::pair<Disobedience, Rational>> fines{{{0, 0, 1}, Rational(3, 4)},
                                                               {{1, 0, 1}, Rational(3, 4)}};
    EXPECT_EQ(refutation([&] { confirm_obedience(game, best, false); }), "");
    EXPECT_EQ(refutation([&] { confirm_greatest_total(game, Rational(21, 2), fines, false); }), "");
    EXPECT_NE(refutation([&] { confirm_greatest_total(game, 10, fines, false); }), "");
    EXPECT_NE(refutation([&] { confirm_greatest_total(game, Rational(21, 2), fines, true); }), "");
    EXPECT_NE(refutation([&] { confirm_obedience(game, {{0, 1}}, true); }), "");
    EXPECT_NE(refutation([&] { confirm_payoffs(game, best, {5, 5}); }), "");
    EXPECT_NE(refutation([&] { confirm_payoffs(game, {{3, 2}}, {0, 0}); }), "");
    Watch watch;
    EXPECT_TRUE(confirm_efficiency(game, {0, 1, 2, 0}, watch));
    EXPECT_NE(refutation([&] { confirm_efficiency(game, {0, 1, 2, 3}, watch); }), "");
    EXPECT_NE(refutation([&] { confirm_efficiency(game, {0, 0, 2, 0}, watch); }), "");
}

TEST(ConceptClaims, OfBargainsMustHold) {
    const StrategicGame game = chicken();
    EXPECT_EQ(refutation([&] { confirm_bargain(game, {2, 2}, {6, 6}, 1); }), "");
    EXPECT_NE(refutation([&] { confirm_bargain(game, {0, 0}, {7, 2}, 4); }), "");
    EXPECT_NE(refutation([&] { confirm_bargain(game, {2, 2}, {7, 2}, 4); }), "");
    EXPECT_NE(refutation([&] { confirm_bargain(game, {2, 2}, {2, 2}, 1); }), "");
    EXPECT_EQ(refutation([&] { confirm_guarantee(game, 0, {{0, 1}}, {1, 0}, 2); }), "");
    EXPECT_NE(refutation([&] { confirm_guarantee(game, 0, {{0, 1}}, {1, 0}, 3); }), "");
}

TEST(ConceptClaims, OfCommitmentsMustHold) {
    const StrategicGame game = chicken();
    EXPECT_EQ(refutation([&] { confirm_reply(game, 0, {{{1, 1}}, {{0, 1}}}, {7, 2}); }), "");
    EXPECT_NE(refutation([&] { confirm_reply(game, 0, {{{0, 1}}, {{0, 1}}}, {6, 6}); }), "");
    EXPECT_NE(refutation([&] { confirm_best_commitment(game, 0, 0, {}, 6); }), "");
    EXPECT_NE(refutation([&] { confirm_best_pure_commitment(game, 0, 6); }), "");
}

TEST(ConceptClaims, OfInvasionsMustHold) {
    const Mix even{{0, Rational(1, 2)}, {1, Rational(1, 2)}};
    const Matrix matching = TableRead("1 0\n0 1").game.own_matrix(0);
    const Matrix differing = TableRead("0 1\n1 0").game.own_matrix(0);
    EXPECT_TRUE(confirm_stability(differing, even));
    EXPECT_EQ(refutation([&] { confirm_invader(matching, even, {{0, 1}}); }), "");
    EXPECT_NE(refutation([&] { confirm_stability(matching, even); }), "");
    EXPECT_NE(refutation([&] { confirm_stability(differing, {{0, 1}}); }), "");
    EXPECT_NE(refutation([&] { confirm_invader(differing, even, {{0, 1}}); }), "");
    // Only a mixture invades the first strategy.
    EXPECT_FALSE(confirm_stability(TableRead("1 1 1\n1 0 3\n1 3 0").game.own_matrix(0), {{0, 1}}));
}

}  // namespace
}  // namespace whowins::check

#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "whowins/solve.hpp"

namespace whowins::testing {
namespace {

Facts distribution_in(const std::string& rules) {
    const Solution solution = solve({"a.game", rules}, {.distribution = true});
    EXPECT_FALSE(solution.verify().confirmed.empty());
    return solution.answer().facts["distribution"];
}

TEST(Distributions, OfThreeDiceCountEveryRoll) {
    std::map<int, int> ways;
    for (int roll = 0; roll < 216; ++roll) ++ways[3 + roll % 6 + roll / 6 % 6 + roll / 36];
    const Facts found = distribution_in(
        "players Solo\nstate left: 0..3 = 3\nmove roll if left > 0: earn(random(1..6)); left -= 1\nstuck: "
        "end\n");
    int total = 18;
    for (const Facts& payoff : found["payoffs"].as<Facts::List>()) {
        EXPECT_EQ(payoff["value"].as<Facts::List>()[0].as<Number>(), total);
        EXPECT_EQ(payoff["probability"].as<Number>(), Rational(ways[total--], 216));
    }
    EXPECT_EQ(total, 2);
    EXPECT_EQ(found["variance"].as<Facts::List>()[0].as<Number>(), Rational(35, 4));
    EXPECT_EQ(found["percentiles"]["10"].as<std::int64_t>(), 3);
}

TEST(Distributions, OfWaitingForASixAreGeometric) {
    const Facts found =
        distribution_in("players Solo\nstate n: 0..1 = 0\nmove roll:\n    if chance(1/6): win\n");
    Rational chance(1, 6);
    for (const Facts& length : found["lengths"].as<Facts::List>()) {
        EXPECT_LE(length["probability"].as<Number>().low(), chance);
        EXPECT_GE(length["probability"].as<Number>().high(), chance);
        chance *= Rational(5, 6);
    }
    EXPECT_EQ(found["lengths"].as<Facts::List>().size(), std::ceil(std::log(1e-9) / std::log(5.0 / 6)));
    EXPECT_EQ(found["percentiles"]["50"].as<std::int64_t>(), 4);
    EXPECT_FALSE(found.has("variance"));
}

TEST(Distributions, OfEndlessPlayLeaveAllUnfinished) {
    const Facts found = distribution_in("state n: 0..1 = 0\nmove wait: n = 1 - n\nmove resign: lose\n");
    EXPECT_EQ(found["unfinished"].as<Number>(), 1);
    EXPECT_TRUE(found["payoffs"].as<Facts::List>().empty());
}

}  // namespace
}  // namespace whowins::testing

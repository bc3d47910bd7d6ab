// How a strategy is read for `check`.
#include <gmock/gmock.h>

#include "whowins/solve.hpp"

namespace whowins {
namespace {

std::string guarantee_of(const GameFile& file, const std::string& strategy) try {
    return check_strategy(file, strategy).answer().value[0].text();
} catch (const Error& error) {
    return error.text();
}

std::string choice_at(const std::string& place, const std::string& move) {
    return R"({"player": "P", "at": ")" + place + R"(", "actions": [{"move": ")" + move +
           R"(", "probability": "1"}]})";
}

TEST(Grading, ALabelMayBeANumber) {
    const GameFile fingers{"a.csv", ",2,1\n2,4,-3\n1,-5,2\n"};
    EXPECT_EQ(guarantee_of(fingers, "2"), "-3");
    EXPECT_EQ(guarantee_of(fingers, "\"1\""), "-5");
    EXPECT_EQ(guarantee_of(fingers, "1,0"), "-3");
}

TEST(Grading, ALabelThatTwoRowsHaveIsNotDenied) {
    EXPECT_THAT(guarantee_of({"a.csv", ",l,r\nup,2,-3\nup,-3,4\n"}, "up"),
                ::testing::Not(::testing::HasSubstr("has no strategy")));
}

TEST(Grading, AnEmptyFieldIsRefused) {
    const GameFile game = load("rock-paper-scissors");
    for (const char* strategy : {"1/2,,1/2,0", ",1/2,1/2,0", "1/2,1/2,0,", "1/2, ,1/2,0", "1/2\t\t1/2\t0"})
        EXPECT_THAT(guarantee_of(game, strategy), ::testing::HasSubstr("is empty")) << strategy;
    for (const char* strategy : {"1/2, 1/2, 0", "1/2  1/2 0", "(1/2, 1/2, 0,)", "[0.5\t0.5\t0]"})
        EXPECT_EQ(guarantee_of(game, strategy), "-1/2") << strategy;
}

TEST(Grading, RoundedDecimalsAreRescaledOnlyOnRequest) {
    GameFile game = load("rock-paper-scissors");
    EXPECT_THAT(guarantee_of(game, "0.333333,0.333333,0.333333"), ::testing::HasSubstr("--rescale"));
    game.rescale = true;
    const Answer answer = check_strategy(game, "0.333333,0.333333,0.333333").answer();
    EXPECT_TRUE(answer.facts["optimal"].as<bool>());
    EXPECT_EQ(answer.warnings.size(), 1U);
    EXPECT_THAT(guarantee_of(game, "0.33,0.33,0.33"), ::testing::HasSubstr("not 1"));

    GameFile tree{"a.tree", "players P\nP\n  a: 3\n  b: 6\n"};
    tree.rescale = true;
    EXPECT_EQ(guarantee_of(tree, R"([{"player": "P", "at": "start", "actions": [
        {"move": "a", "probability": 0.333333}, {"move": "b", "probability": 0.666666}]}])"),
              "5");
}

TEST(Grading, SetsWithOnePlaceAreToldApart) {
    // One set is named "late", and the other is reached by that move.
    const auto tree = [](const std::string& moves) {
        return GameFile{"a.tree",
                        "players P\nP\n  wait: P @late\n    buy: 5\n    sell: 0\n  late: P\n" + moves};
    };
    const GameFile unlike = tree("    hold: 1\n    fold: 9\n");
    const GameFile alike = tree("    buy: 1\n    sell: 9\n");
    const std::string late = "[" + choice_at("start", "late") + ",";
    EXPECT_EQ(guarantee_of(unlike, late + choice_at("late", "fold") + "]"), "9");
    EXPECT_EQ(guarantee_of(unlike, late + choice_at("late", "hold") + "," + choice_at("late", "buy") + "]"),
              "1");
    EXPECT_THAT(guarantee_of(unlike, late + choice_at("late", "buy") + "]"),
                ::testing::HasSubstr("hold and fold"));
    EXPECT_THAT(
        guarantee_of(unlike, late + choice_at("late", "hold") + "," + choice_at("late", "fold") + "]"),
        ::testing::HasSubstr("twice"));
    EXPECT_EQ(guarantee_of(alike, late + choice_at("late", "sell") + "]"), "9");
    EXPECT_EQ(guarantee_of(alike, late + choice_at("late", "sell") + "," + choice_at("late", "buy") + "]"),
              "1");
}

}  // namespace
}  // namespace whowins

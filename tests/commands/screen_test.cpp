#include "commands/screen.hpp"

#include <gmock/gmock.h>

namespace whowins::commands {
namespace {

std::string plan_of(const std::string& example) {
    return json_of(board_plan({.command = "play", .words = {example}}, {}));
}

TEST(Screen, AMoveIsMadeOnTheCellsThatItsArgumentsIndex) {
    using ::testing::HasSubstr;
    EXPECT_THAT(plan_of("tic-tac-toe"), HasSubstr(R"("spots":[{"variable":"board","indexes":[0]}])"));
    EXPECT_THAT(plan_of("connect-four"), HasSubstr(R"("spots":[{"variable":"board","indexes":[0,null]}])"));
    EXPECT_THAT(plan_of("kalah"), HasSubstr(R"("indexes":["me",0])"));
    EXPECT_THAT(plan_of("mu-torere"), HasSubstr(R"("indexes":[0]},{"variable":"board","indexes":[1]}])"));
    EXPECT_THAT(plan_of("pim-colours"),
                HasSubstr(R"("takes":[{"variable":"left","indexes":[0],"amount":1}])"));
    EXPECT_THAT(plan_of("pig"), HasSubstr(R"({"name":"roll","spots":[],"takes":[]})"));
}

TEST(Screen, BoardsAreFoldedOrStoodUpright) {
    using ::testing::HasSubstr;
    EXPECT_THAT(plan_of("tic-tac-toe"), HasSubstr(R"("is_upright":false,"side":3)"));
    EXPECT_THAT(plan_of("connect-four"), HasSubstr(R"("is_upright":true,"side":0)"));
}

TEST(Screen, BlocksHoldWhatTheTextSays) {
    const Reply reply = run({.command = "solve", .words = {"pim", "n=2"}});
    ASSERT_TRUE(reply.solution.has_value());
    const Facts summary = summary_blocks(reply.solution.value());
    const auto& blocks = summary.as<Facts::List>();
    EXPECT_THAT(reply.text, ::testing::StartsWith(blocks.at(0)["text"].as<std::string>()));
    const auto& played = blocks.at(2)["rows"].as<Facts::List>().at(1).as<Facts::List>();
    EXPECT_EQ(played.at(0)["text"].as<std::string>(), "take(2)");
    EXPECT_EQ(played.at(0)["tone"].as<std::string>(), "green");
}

}  // namespace
}  // namespace whowins::commands

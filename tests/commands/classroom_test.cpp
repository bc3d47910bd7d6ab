// Pictures, handouts, sweeps and starts, as a teacher asks for them.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "commands/commands.hpp"
#include "document/write/notation.hpp"
#include "support/memory_files.hpp"

namespace whowins::commands {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

/// What is printed, or the error, and then each file that is written.
std::string lesson(const Strings& words, const Parameters& options = {}, const std::string& input = "") {
    testing::MemoryFiles files;
    files.texts = {{"in.txt", input}, {"in.game", input}, {"in.csv", input}};
    const Reply reply = run(
        {.command = "solve", .words = words, .options = options, .style = {.width = 500}, .files = &files});
    std::string all = reply.error ? reply.error->text() : reply.text;
    for (const auto& [name, text] : files.texts) all += name.starts_with("in.") ? "" : text;
    return all;
}

TEST(Pictures, HaveTheNodesThatAreAskedFor) {
    const auto nodes = [](const Strings& words, Parameters options) {
        options.insert(options.end(), {{"diagram", "a.svg"}, {"json", ""}});
        return lesson(words, options);
    };
    EXPECT_THAT(nodes({"pim"}, {{"depth", "2"}}), HasSubstr(R"({"nodes":13})"));
    // Min answers each of three moves with one, three times over: 1 + 2 (3 + 9 + 27).
    EXPECT_THAT(nodes({"pim"}, {{"only-best", ""}}), HasSubstr(R"({"nodes":79})"));
    EXPECT_THAT(nodes({"pim"}, {{"only-best", ""}, {"as", "Max"}, {"depth", "2"}}),
                HasSubstr(R"({"nodes":5})"));
    EXPECT_THAT(nodes({"two-ply"}, {{"only-best", ""}}), HasSubstr(R"({"nodes":5})"));
    EXPECT_THAT(nodes({"two-ply"}, {{"depth", "1"}}), HasSubstr(R"({"nodes":4})"));
    EXPECT_THAT(nodes({"tic-tac-toe"}, {{"depth", "2"}, {"estimate", "0"}}), HasSubstr(R"({"nodes":82})"));
    EXPECT_THAT(nodes({"tic-tac-toe"}, {{"depth", "5"}}), HasSubstr("limit of 5,000 nodes"));
    EXPECT_THAT(lesson({"pim"}, {{"depth", "2"}}), HasSubstr("applies only to a picture"));
}

TEST(Boards, ShowMarks) {
    EXPECT_THAT(lesson({"tic-tac-toe"}, {{"after", "4, 0, 8"}, {"explain", ""}, {"diagram", "a.dot"}}),
                AllOf(HasSubstr("O··|·X·|··X"), HasSubstr(R"(O··\n·X·\n··X)"), Not(HasSubstr("none"))));
    EXPECT_THAT(lesson({"connect-four", "columns=4", "rows=2"}, {{"after", "1, 1"}}), HasSubstr("·S··|·F··"));
}

TEST(QuestionSheets, TellNothingOfTheAnswer) {
    const auto sheet = [](const std::string& name) {
        return solve(load(name)).question_sheet(Report::markdown);
    };
    EXPECT_THAT(sheet("two-by-four"),
                AllOf(HasSubstr("| row 2"), Not(HasSubstr("17/7")), Not(HasSubstr("```"))));
    EXPECT_THAT(sheet("kuhn-poker"), Not(HasSubstr("1/18")));
    EXPECT_THAT(sheet("two-ply"), AllOf(HasSubstr("[10]"), Not(HasSubstr("Min [")), Not(HasSubstr("╞"))));
    EXPECT_THAT(sheet("pim"), AllOf(HasSubstr("move take"), Not(HasSubstr("Min wins"))));
}

TEST(Notation, IsFoundOnlyWhereItStandsAlone) {
    const auto spelled = [](std::string_view text) {
        std::string all;
        for (const Notation& part : read_notation(text))
            all +=
                part.kind == Notation::Kind::words ? part.first : "{" + part.first + "|" + part.second + "}";
        return all;
    };
    EXPECT_EQ(spelled("-2/3, (9y - x)/19, x/7. 10^6 and q2"), "−{2|3}, {9y − x|19}, {x|7}. {10|6} and {q|2}");
    for (const char* plain :
         {"1/2/2026", "and/or", "zero-sum --exact", "0.5/3", "1/2.5", "(<b>)/2", "ab/2", "1/"})
        EXPECT_EQ(spelled(plain), plain);
}

TEST(WeakDominance, DropsAllAtOnce) {
    // One after the other, either column could be left; at once, both are.
    EXPECT_THAT(
        lesson({"in.csv"}, {{"explain", ""}, {"json", ""}}, "(1 1);(0 0)\n(1 1);(2 1)\n(0 0);(2 1)\n"),
        HasSubstr(R"({"rounds":[[[1,3],[]]],"left":[[2],[1,2]]})"));
}

TEST(Starts, EachHaveTheirMove) {
    const std::string rules =
        "state heap: 0..40 = 0\nsetup: heap = random(1..40)\nmove take(k in 1..min(2, heap)): heap -= "
        "k\nstuck: lose\n";
    EXPECT_THAT(lesson({"in.game"}, {}, rules),
                AllOf(HasSubstr("The first 30 of 40 starts"),
                      ::testing::ContainsRegex("heap = 5; First to move +1 +take.2.")));
    EXPECT_THAT(lesson({"in.game"}, {{"after", "setup: heap=5, take(1)"}}, rules),
                HasSubstr("heap = 4; Second to move"));
    EXPECT_THAT(lesson({"in.game"}, {{"after", "take(1)"}}, rules), HasSubstr("'setup: heap=1'"));
}

TEST(Starts, MayNameACellOrAnOutcome) {
    EXPECT_THAT(lesson({"tic-tac-toe"}, {{"at", "board[4]=X, board[1]=O"}}),
                AllOf(HasSubstr("·O·|·X·|···"), HasSubstr("X wins")));
    EXPECT_THAT(lesson({"tic-tac-toe"}, {{"at", "board[9]=X"}}), HasSubstr("has no cell '9'"));
    EXPECT_THAT(lesson({"pig", "goal=12"}, {{"after", "roll: points=6, hold"}}),
                HasSubstr("score = [6, 0], points = 0; Second to move"));
    EXPECT_THAT(lesson({"pig", "goal=12"}, {{"after", "roll: points=7"}}), HasSubstr("fits none"));
}

TEST(Sweeps, TakeListsStepsAndFiles) {
    EXPECT_THAT(lesson({"pim", "n=8,3..4,1..7:6"}),
                ::testing::ContainsRegex("8 .*Min wins.*\n +3 .*\n +4 .*\n +1 .*\n +7 "));
    EXPECT_THAT(lesson({"coin-row", "coins=@in.txt"}, {}, "1,,2"),
                HasSubstr("in.txt:1:3: error: a number is missing"));
    EXPECT_THAT(lesson({"pim", "n=1..7:0"}), HasSubstr("step"));
    EXPECT_THAT(lesson({"coin-row", "coins=@in.txt"}, {},
                       "\xEF\xBB\xBF"
                       "1, 9\r\n1\r\n"),
                HasSubstr("worth -7 to First"));
    EXPECT_THAT(lesson({"last-marble", "red=2..3", "blue=1..2", "removed=0"}, {{"diagram", "a.svg"}}),
                AllOf(HasSubstr("from 0.4 at the palest to 0.75"), HasSubstr(R"(fill-opacity="0.70")")));
}

}  // namespace
}  // namespace whowins::commands

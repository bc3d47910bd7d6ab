// What the answer to a game of turns says must be true, and usable.
#include <gmock/gmock.h>

#include <algorithm>

#include "base/text.hpp"
#include "support/csv.hpp"
#include "whowins/solve.hpp"

namespace whowins {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

Solution solve_rules(const std::string& text, const Options& options = {}, Parameters parameters = {}) {
    return solve(GameFile{"test.game", text, std::move(parameters)}, options);
}

using testing::csv_of;

std::string without_spaces(const std::string& text) {
    return replace_all(replace_all(text, " ", ""), "\n", "");
}

TEST(FirstMoves, OnlyAnEquallyFastResultIsAsGood) {
    const std::string race =
        "state left: 0..5 = 5\nmove go(k in [1, 5, 5, 2]) if k <= left:\n  left -= k\n  again\n";
    const std::string won = solve_rules(race + "stuck: win\n").summary();
    EXPECT_THAT(won, ContainsRegex("wins in 1 +as good"));
    EXPECT_THAT(won, ContainsRegex("wins in 3 +slower"));
    EXPECT_THAT(won, Not(ContainsRegex("wins in 3 +as good")));
    EXPECT_THAT(solve_rules(race + "stuck: lose\n").summary(), Not(HasSubstr("as good")));
}

TEST(FirstMoves, AShortenedListKeepsTheRunnerUp) {
    EXPECT_THAT(solve_rules("players A\nmove bid(k in 1..50): earn(k); end\n").summary(),
                ContainsRegex("bid\\(50\\) +50 +played\n +bid\\(49\\) +49\n"));
    EXPECT_THAT(solve_rules("players A\nmove bid(k in 1..50): earn(min(k, 20)); end\n").summary(),
                HasSubstr("bid(19)"));
}

TEST(LongPositions, AreWholeInTieNotesAndHintsCanBeFollowed) {
    const std::string rules = R"(players A, B, C
state cells: [60] 0..9 = 0
state last: 0..9 = 0
move begin if last == 0: last = random(7..8)
move give(p in [A, C]) if last > 0: win(p)
)";
    EXPECT_THAT(solve_rules(rules).answer().facts["tie"].as<std::string>(),
                HasSubstr("0], last = 7; B to move"));
    GameFile file{"test.game", rules};
    file.after = "begin";
    try {
        (void)solve(file);
        ADD_FAILURE() << "chance decides where the move leads";
    } catch (const Error& error) {
        const std::size_t quote = error.hint.find('\'');
        file.after = error.hint.substr(quote + 1, error.hint.find('\'', quote + 1) - quote - 1);
        EXPECT_EQ(solve(file).answer().move, "give(A)");
    }
}

TEST(GameTree, LeavesShowWhatWasEarnedOnTheWay) {
    const std::string picture = solve_rules(R"(state done: bool = false
move open if not done: earn(3); done = true
move close(k in 1..2) if done: earn(10 * k); end
)")
                                    .diagram(Picture::dot);
    EXPECT_THAT(picture, HasSubstr("(3, 10)"));
    EXPECT_THAT(picture, HasSubstr("(3, 20)"));
    EXPECT_THAT(picture, Not(HasSubstr("(0, 0)")));
}

TEST(TinyValues, AreNeverTakenForExactlyZero) {
    // The chance of winning is about 10^-432, which no double holds.
    const std::string rules = R"(players A
state left: 0..8 = 8
state armed: bool = false
move arm if not armed:
    if not all(chance(1/10**18) for i in 1..3): lose
    armed = true
move fire if armed:
    armed = false
    if chance(1/2): left -= 1
    if left == 0: win
move wait: pass
)";
    const Solution solution = solve_rules(rules, {.precision = Precision::bounded, .table = true});
    const Answer answer = solution.answer();
    for (const Facts& row : answer.facts["table"].as<Facts::List>())
        EXPECT_GT(row["value"].as<Facts::List>()[0].as<Number>().high(), 0);
    EXPECT_THAT(solution.verify().confirmed, Not(IsEmpty()));
}

TEST(Statistics, AFinalPositionThatIsReachedInTwoWaysCountsOnce) {
    // The positions are n = 2, 1 and 0, and the game ends at 0 both by a move and by being stuck.
    const Solution counted = stats(GameFile{"test.game", R"(state n: 0..2 = 2
move one if n > 0: n -= 1; again
move rest if n > 0: n = 0; again; win
stuck: lose
)"});
    EXPECT_EQ(counted.answer().facts["positions"].as<std::int64_t>(), 3);
    EXPECT_EQ(counted.answer().facts["final_positions"].as<std::int64_t>(), 1);
    EXPECT_THAT(counted.verify().unconfirmed, IsEmpty());
}

TEST(Columns, HoldFractionsOrDecimalsButNotBoth) {
    const std::string moves =
        "players A\nmove go(k in [1, 2, last]): earn(1 / 3 ** k + 1/2 * (k == 0)); end\n";
    EXPECT_THAT(solve_rules("const last = 0\n" + moves).summary(), ContainsRegex("go\\(2\\) +1/9"));
    EXPECT_THAT(solve_rules("const last = 30\n" + moves).summary(), ContainsRegex("go\\(2\\) +≈0.111111111"));

    const std::string halving =
        "players A\nparam n = 50\nstate left: 0..n = n\nmove go:\n  if chance(1/2): lose\n  left -= 1\n  if "
        "left == 0: win\n";
    EXPECT_THAT(without_spaces(solve_rules(halving, {.table = true}).summary()),
                HasSubstr("2A0.25go1A0.5go"));
    EXPECT_THAT(solve_rules(halving, {}, {{"n", "1..50"}}).summary(), Not(HasSubstr("/")));
}

TEST(Columns, OfAFileHoldDecimalsIfAnyValueIsBounded) {
    // The start is a certain win, x = 0 is a draw, and the cycle beyond is too large for fractions.
    const std::string file = csv_of(solve_rules(R"(state x: -1..2002 = -1
move claim if x < 0: win
move enter if x < 0: x = 1
move walk if x > 0:
    if chance(1/10): win
    x = (2 * x + random(0..1)) % 2003
move rest if x == 0: draw
)"));
    EXPECT_THAT(file, HasSubstr("-1,First,1,0,claim"));
    EXPECT_THAT(file, HasSubstr("0,First,0.5,0.5,"));
    EXPECT_THAT(file, Not(HasSubstr("/")));
}

TEST(Columns, HaveHeadingsOfTheirOwn) {
    const std::string rules = "players A\nparam result = 1\nstate move: 0..1 = 0\nmove go: win\n";
    EXPECT_THAT(csv_of(solve_rules(rules)), StartsWith("move,to move,value to A,moves to end,the move,"));
    EXPECT_THAT(csv_of(solve_rules(rules, {}, {{"result", "1..2"}})),
                StartsWith("result,value to A,the result,"));
}

}  // namespace
}  // namespace whowins

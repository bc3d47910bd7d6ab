// Starting elsewhere, the table of positions, and sweeps.
#include <gmock/gmock.h>

#include <map>
#include <random>

#include "base/text.hpp"
#include "model/move_text.hpp"
#include "support/csv.hpp"
#include "whowins/solve.hpp"

namespace whowins {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

GameFile started(GameFile file, std::optional<std::string> at, std::optional<std::string> after = {}) {
    file.at = std::move(at);
    file.after = std::move(after);
    return file;
}

std::string refusal(const GameFile& file, const Options& options = {}) {
    try {
        return "no error: " + solve(file, options).summary();
    } catch (const Error& error) {
        EXPECT_NE(error.code, ErrorCode::internal);
        return "refused: " + error.text();
    }
}

std::string text_of(const Facts& facts) { return facts.as<std::string>(); }
Number first_value(const Facts& row) { return row["value"].as<Facts::List>()[0].as<Number>(); }

using testing::csv_of;

TEST(MoveText, ForgivesSpellingAndReportsDoubt) {
    const Strings names{"mark(0, 2)", "mark(1, 2)", "mark(12)", "take(-1)", "stay out", "Up", "up"};
    for (const char* typed : {"mark(0, 2)", "MARK 0 2", " mark(0,2) ", "0 2", "mark0,2"})
        EXPECT_THAT(match_moves(typed, names), ElementsAre(0)) << typed;
    EXPECT_THAT(match_moves("12", names), ElementsAre(2));
    EXPECT_THAT(match_moves("take", names), ElementsAre(3));
    EXPECT_THAT(match_moves("Stay  Out", names), ElementsAre(4));
    EXPECT_THAT(match_moves("up", names), ElementsAre(6));
    EXPECT_THAT(match_moves("mark", names), ElementsAre(0, 1, 2));
    for (const char* typed : {"", "()", "take 1", "mark 0"})
        EXPECT_THAT(match_moves(typed, names), IsEmpty());
}

TEST(Start, AfterAgreesWithAtAndWithTheTable) {
    std::mt19937 random(7);
    for (const GameFile& file : {load("pim"), load("wythoff"), load("coin-row"), load("fibonacci-nim")}) {
        const Answer whole = solve(file, {.table = true}).answer();
        std::map<std::string, Facts> rows;
        for (const Facts& row : whole.facts["table"].as<Facts::List>()) {
            Strings parts;
            for (const auto& [name, value] : row["position"].as<Facts::Record>())
                parts.push_back(name + " = " + text_of(value));
            rows[join(parts) + "; " + text_of(row["to_move"])] = row;
        }
        Strings played;
        for (Answer now = whole; played.size() < 3;) {
            played.push_back((*now.moves)[random() % now.moves->size()].move);
            const std::string said = refusal(started(file, {}, join(played)));
            if (said.find("ends the game") != std::string::npos) break;
            const Solution after = solve(started(file, {}, join(played)));
            now = after.answer();
            if (now.moves->empty()) break;
            const std::string opening = after.summary({.width = 1000});
            const std::size_t begin = opening.find(", at ") + 5;
            const std::string position = opening.substr(begin, opening.find(" to move") - begin);
            const Answer at = solve(started(file, replace_all(position, ";", ", me ="))).answer();
            EXPECT_EQ(now.value, at.value) << position;
            EXPECT_EQ(now.move, at.move) << position;
            EXPECT_EQ(now.value[0], first_value(rows.at(position))) << position;
            EXPECT_EQ(now.move, text_of(rows.at(position)["move"])) << position;
        }
    }
}

TEST(Start, TheSecondPlayerMayStartALargeMirroredGame) {
    for (const int marbles : {20'000, 20'001}) {
        const Answer answer =
            solve(started(load("pim", {{"n", "30000"}}), "me=Min, marbles=" + std::to_string(marbles)))
                .answer();
        EXPECT_EQ(answer.value[0], marbles % 4 == 0 ? 1 : 0);
    }
    // Connect Four on 4 by 4 is a draw, whoever starts.
    const Answer answer =
        solve(started(load("connect-four", {{"columns", "4"}, {"rows", "4"}}), "me=Second")).answer();
    EXPECT_EQ(text_of(answer.facts["outcome"]), "draw");
    EXPECT_THAT(text_of(answer.facts["method"]), HasSubstr("a layer at a time"));
}

TEST(Start, EarningsSoFarStandApartFromTheValue) {
    const GameFile file{
        "coins.game",
        "zero sum\nstate n: 0..3 = 3\nmove take if n > 0:\n    earn(10 ** n)\n    n -= 1\nstuck: end\n"};
    const Answer answer = solve(started(file, {}, "take")).answer();
    EXPECT_THAT(answer.value, ElementsAre(-90, 90));
    EXPECT_EQ(answer.facts["earned"].as<Facts::List>()[0].as<Number>(), 1000);
    EXPECT_EQ(answer.facts["total"].as<Facts::List>()[1].as<Number>(), -910);
}

TEST(Start, SlipsAreNamed) {
    const GameFile pim = load("pim", {{"n", "4"}});
    EXPECT_THAT(refusal(started(pim, {}, "2, take(3)")), HasSubstr("Min can play take(1) or take(2)"));
    EXPECT_THAT(refusal(started(pim, {}, "take")), HasSubstr("several moves"));
    EXPECT_THAT(refusal(started(pim, {}, "3, 1, 1")), HasSubstr("move 2, '1', ends the game"));
    EXPECT_THAT(refusal(started(pim, "marbles=5")), HasSubstr("outside its range 0..4"));
    EXPECT_THAT(refusal(started(pim, "stones=1")), HasSubstr("no variable 'stones'"));
    EXPECT_THAT(refusal(started(pim, "me=none")), HasSubstr("Max and Min"));
    EXPECT_THAT(refusal(started(load("pig"), {}, "roll")), HasSubstr("with --at"));
    EXPECT_THAT(refusal(started(load("pig"), "score=[1, 2, 3]")), HasSubstr("has 2 cells"));
    EXPECT_THAT(refusal(started(load("entry"), {}, "in")), HasSubstr("does not apply"));
    const GameFile dealt{"dealt.game",
                         "state n: 0..9 = 0\ndef deal(): n = random(1..9)\nsetup: deal()\nmove take if n > "
                         "0: n -= 1\nstuck: lose\n"};
    EXPECT_THAT(refusal(started(dealt, "me=Second")), HasSubstr("a value is needed for n"));
    EXPECT_THAT(refusal(started(dealt, {}, "take")), HasSubstr("what 'setup' leads to"));
    EXPECT_THAT(refusal(started(dealt, "n=1", "take, take")), HasSubstr("the game is over"));
}

TEST(PositionTable, ListsBothMirrorImages) {
    EXPECT_EQ(csv_of(solve(load("pim", {{"n", "3"}}))),
              "marbles,to move,value to Max,value to Min,moves to end,move,best moves\n"
              "3,Max,1,0,1,\"take(3)\",\"take(3)\"\n2,Min,0,1,1,\"take(2)\",\"take(2)\"\n"
              "1,Min,0,1,1,\"take(1)\",\"take(1)\"\n1,Max,1,0,1,\"take(1)\",\"take(1)\"\n");
}

TEST(PositionTable, HasTheKnownSizeOfTicTacToeForAnyThreads) {
    // Of its 5,478 positions, 958 are final.
    const std::string csv = csv_of(solve(load("tic-tac-toe"), {.limits = {.threads = 1}}));
    EXPECT_EQ(std::ranges::count(csv, '\n'), 1 + 5478 - 958);
    EXPECT_EQ(csv, csv_of(solve(load("tic-tac-toe"), {.limits = {.threads = 3}})));
}

TEST(Sweep, PimIsLostAtMultiplesOfFour) {
    const Answer answer = solve(load("pim", {{"n", "1..20"}})).answer();
    const auto& rows = answer.facts["sweep"].as<Facts::List>();
    ASSERT_EQ(rows.size(), 20);
    for (std::size_t marbles = 1; marbles <= 20; ++marbles) {
        EXPECT_EQ(text_of(rows[marbles - 1]["parameters"]["n"]), std::to_string(marbles));
        EXPECT_EQ(text_of(rows[marbles - 1]["outcome"]), marbles % 4 == 0 ? "loss" : "win");
    }
}

TEST(Sweep, AGridMayUseEarlierParametersAndLeavesListsAlone) {
    const GameFile file{
        "grid.game",
        "param a = 1\nparam b = 1\nparam c = [1]\nmove go:\n    earn(10 * a + b + sum(c))\n    end\n",
        {{"b", "1..a"}, {"a", "1..2"}, {"c", "100..101"}}};
    EXPECT_EQ(csv_of(solve(file)),
              "a,b,value to First,value to Second,move\n1,1,212,0,go\n2,1,222,0,go\n2,2,223,0,go\n");
}

TEST(Sweep, CountsGamesAsTribonacciNumbers) {
    const Answer answer = stats(load("pim", {{"n", "1..6"}})).answer();
    Strings plays;
    for (const Facts& row : answer.facts["sweep"].as<Facts::List>()) plays.push_back(text_of(row["plays"]));
    EXPECT_THAT(plays, ElementsAre("1", "2", "4", "7", "13", "24"));
}

TEST(Sweep, SlipsAreNamed) {
    EXPECT_THAT(refusal(load("pim", {{"n", "1..10^18"}})), HasSubstr("limit of 10,000 rows"));
    EXPECT_THAT(refusal(load("pim", {{"n", "5..1"}})), HasSubstr("is empty"));
    EXPECT_THAT(refusal(load("pim", {{"n", "1..2"}}), {.table = true}), HasSubstr("--table FILE.csv"));
    EXPECT_THAT(refusal(load("last-marble", {{"removed", "0..5"}})), HasSubstr("in the sweep, at removed=2"));
}

TEST(Sweep, EachRowIsTheWholeAnswerOfItsGame) {
    const Facts rows = solve(load("pim", {{"n", "198..201"}})).answer().facts["sweep"];
    for (int n = 198; const Facts& row : rows.as<Facts::List>()) {
        // The winner leaves a multiple of four, and each such heap lasts two moves.
        EXPECT_EQ(std::ssize(row["line"].as<Facts::List>()), n / 4 * 2 + (n % 4 == 0 ? 0 : 1));
        ++n;
    }
}

TEST(Sweep, AnEmptyRangeNamesItsRow) {
    try {
        (void)solve(load("last-marble", {{"red", "1..3"}, {"removed", "0..red-2"}}));
        ADD_FAILURE() << "the sweep was answered";
    } catch (const Error& error) {
        EXPECT_NE(error.text().find("red=1,"), std::string::npos);
    }
}

}  // namespace
}  // namespace whowins

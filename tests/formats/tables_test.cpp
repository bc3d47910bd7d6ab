// Tables as people and programs write them. Each is read in silence, read with a warning, or refused.
#include "support/tables.hpp"

#include <gmock/gmock.h>

namespace whowins {
namespace {

using ::testing::HasSubstr;
using Texts = std::initializer_list<const char*>;

constexpr const char* morra = "3 -1|-2 1";
constexpr const char* dilemma = "3,3 0,5|5,0 1,1";

void expect_silently(const char* payoffs, Texts texts, formats::TableHints hints = {}) {
    for (const char* text : texts) {
        const TableRead read(text, hints);
        EXPECT_EQ(read.payoffs(), payoffs) << text;
        EXPECT_EQ(join(read.warnings), "") << text;
    }
}

void expect_warned(const char* payoffs, const char* words, Texts texts) {
    for (const char* text : texts) {
        const TableRead read(text);
        EXPECT_EQ(read.payoffs(), payoffs) << text;
        EXPECT_THAT(join(read.warnings), HasSubstr(words)) << text;
    }
}

void expect_refused(std::size_t line, const char* words, Texts texts) {
    for (const char* text : texts) {
        const TableRead read(text);
        EXPECT_EQ(read.error ? read.error->place.line : 0, line) << text << '\n' << read.payoffs();
        EXPECT_THAT(read.payoffs(), HasSubstr(words)) << text;
    }
}

// NOLINTBEGIN(bugprone-suspicious-missing-comma): a long table is written over several lines.

TEST(Tables, AmountsMayBeSpelledInManyWays) {
    expect_silently(
        "3/2 -1|-2 1000",
        {"1.5,-1\n-2,1000\n", "1.5\t−1\r\n-2\t1 000", "$1.50,-$1\n-$2,$1,000", "a,b\n3/2,-1\n-2,1000",
         ",1,2\n1,150%,-1\n2,-2,\"1,000\"", "Cats & dogs;;\n;l;r\nu;1,5;-1\nd;-2;1000\n",
         "l r\nu $1.50 -$1\nd $-2 $1,000", "1.5 -1\n-2 1\u202F000", "1.5;-1\n-2;1'000", "₩1.5,-₩1\n-₩2,₩1e3",
         "1,50 €\t-1,00 €\n-2,00 €\t1.000,00 €", "150,0%\t-100,0%\n-200,0%\t100000,0%",
         "[3//2 -1//1; -2//1 1000//1]", "1.500 -1.000\n-2.000 1000.000"});
    expect_silently(
        dilemma, {"3,3 0,5\n5,0 1,1", "(3, 3);(0, 5)\n(5, 0);(1, 1)", "[[(3,3),(0,5)],[(5,0),(1,1)]]",
                  "3, 3  0, 5\n5, 0  1, 1", "3 , 3  0 , 5\n5 , 0  1 , 1", "\"3,3\",\"0,5\"\n\"5,0\",\"1,1\"",
                  "(3,3) (0,5)\n(5,0) (1,1)", "[3,3] [0,5]\n[5,0] [1,1]", "(3; 3)\t(0; 5)\n(5; 0)\t(1; 1)",
                  "// GAMUT\n// Players: 2\n(3.0, 3.0)\t(0.0, 5.0)\t\n(5.0, 0.0)\t(1.0, 1.0)\t\n"});
    expect_silently("1200000 5|-1500 7", {"1.200.000;5\n-1.500;7"});
}

TEST(Tables, CommasPointsAndBracketsWithTwoReadings) {
    expect_warned("3000 -100|-200 1500", "--comma decimal", {"3.000 €;-100 €\n-200 €;1.500 €"});
    expect_warned("3 -100|-200 3/2", "may be 3000", {"3.000;-100\n-200;1.500", "3.000\t-100\n-200\t1.500"});
    expect_warned("-3000 -1000|-2000 -4000", "loss", {"(3,000)\t(1,000)\n(2,000)\t(4,000)"});
    expect_warned("3 -1200|-2 1", "loss", {"3\t(1,200)\n(2)\t1", " $3.00 \t $(1,200.00)\n $(2.00)\t $1.00 "});
    expect_warned("1,200 3,400|5,600 7,800", "loss", {"(1,200)\t(3,400)\n(5,600)\t(7,800)"});
    expect_warned("58,3 94,9|92,9 69,9", "--comma decimal", {"58,3\t94,9\n92,9\t69,9"});
    expect_warned("1,5 -2,5|3,25 0,5", "--comma decimal", {"1,5\t-2,5\n3,25\t0,5"});
    expect_warned("21/20 -1/2|3/2 2", "--comma pair", {"1,05\t-0,5\n1,5\t2,0"});
    expect_warned("3 3 5|5 1/10 1", "pairs", {"3;3,0;5\n5;0,1;1"});
    expect_silently("2401/2 3", {"1,200.50\t3"});
    expect_warned("1 1/4|4 1", "pair", {"3/3 1/4\n4/1 2/2"});
    expect_warned("1 200 3 400|2 500 1 100", "gaps", {"1 200  3 400\n2 500  1 100"});
    expect_warned("3 0 3 5|5 1 0 1", "gaps", {"3 0    3 5\n5 1    0 1"});
    expect_warned("3,-1|-2,1", "row of two", {"(3, -1)\n(-2, 1)", "Up [3, -1]\nDown [-2, 1]"});
    expect_warned("3,-1 -2,1", "row of two", {"3, -1; -2, 1", "[3, -1], [-2, 1]"});
    expect_silently("3000 -100|-200 1500", {"3.000 €;-100 €\n-200 €;1.500 €"}, {Comma::decimal});
    expect_silently("3 -100|-200 3/2", {"3.000 €;-100 €\n-200 €;1.500 €"}, {Comma::thousands});
    expect_silently("-1200 -3400|5 -7", {"(1,200)\t(3,400)\n5\t(7)"}, {Comma::thousands});
    expect_refused(1, "--comma", {"3,1;0,5\n2,5;1,3", "1,000\t2,500\n3,000\t1,500", "1,5\t2\n3\t4"});
    expect_refused(1, "thousands mark split",
                   {"1,000,2,500\n3,000,1,500", "1 000 2\n3 000 1", "[[1,000, 2], [3,000, 1]]"});
    expect_refused(2, "point", {"1;2,5\n1.000;3"});
    expect_refused(1, "three",
                   {"\"1,2,3\",\"0,0,1\"\n\"2,1,0\",\"1,1,1\"", "(1, 2, 3) (0, 0, 1)\n(2, 1, 0) (1, 1, 1)"});
}

TEST(Tables, TitlesRulesAndNotesAreSkipped) {
    expect_silently(morra, {"Game 2 of 3\n3 -1\n-2 1",
                            "Game 2\n3 -1\n-2 1",
                            "Title,,\n,,\n,3,-1\n,-2,1\n,,",
                            "A 2 by 2 game\n3 -1\n-2 1",
                            "# A game, zero-sum\n3,-1\n-2,1",
                            "# Game 1, 2024\n3,-1\n-2,1",
                            "% MATLAB\n3 -1\n-2 1",
                            "# 5 6\n3 -1\n-2 1",
                            "sep=;\n3;-1\n-2;1",
                            "```\n3 -1\n-2 1\n```",
                            "3, -1;\n-2, 1;",
                            "3 -1;\n-2 1;",
                            "#####\n3,-1\n-2,1\n#####",
                            "+----+----+\n|  3 | -1 |\n+----+----+\n| -2 |  1 |\n+----+----+",
                            "Penalty kicks (2019)\n3,-1\n-2,1",
                            "Payoffs [2024]\n3 -1\n-2 1",
                            "3,-1\n\n-2,1",
                            "3,-1\n-2,1\n\nSource: own estimates",
                            "3,-1\n-2,1\nAll in euros.",
                            "\"An open quote\n3,-1\n-2,1",
                            "### Game 2\n3 -1\n-2 1",
                            "Table 1\nU 3 -1\nD -2 1",
                            "3,-1,\n-2,1,",
                            "A =\n\n     3    -1\n    -2     1\n",
                            "2×2 Matrix{Int64}:\n  3  -1\n -2   1",
                            "2 x 2 game\n3 -1\n-2 1",
                            "R&D vs. sales, 2nd try\n\n,L,R\nU,3,-1\nD,-2,1",
                            "\"Report of March 5, 2024\"\n3,-1\n-2,1"});
    EXPECT_EQ(TableRead("Kicks,,\nSeason 2019,,\n,Player 2,\n,L,R\nU,3,-1\nD,-2,1").game.title,
              "Kicks; Season 2019");
    EXPECT_EQ(TableRead("Game 2 of 3\n3 -1\n-2 1").game.title, "Game 2 of 3");
    expect_warned(
        morra, "not used",
        {"Year,2024,\n,L,R\nU,3,-1\nD,-2,1", "3 -1\n-2 1\n\nValue: 1/7", "n = 2\nA = [3 -1; -2 1]"});
    expect_warned(morra, "comment", {"#9,9\n3,-1\n-2,1", "3,-1\n# 5,6\n-2,1"});
}

TEST(Tables, ALineShapedLikeARowIsNeverDropped) {
    expect_refused(1, "",
                   {"a -1 b\n-2 1 0\n1 5 -3", "x,2,3\n4,5,6", "½,¾\n1,0", "inf,-inf\n1,0", "n/a,2,3\n4,5,6",
                    "3 -1 best\n-2 1\n0 5", "Up 3 -1\nDown,-2,1", "3*,1*\n2,4", "NA,NA\n1,2",
                    "U,NaN,NaN\nD,1,2", "m <- matrix(c(3, -1,\n-2, 1,\n0, 0,\n", "- -\n1 2\n3 4",
                    ",L,R\nU,3,3,0,5\nD,5,0,1,1", ",L,,R,\nU,3,3,0,5\nD,5,0,1,1", "３,１\n1,2"});
    expect_refused(2, "",
                   {"Up 3 -1\n-2 1\n0 5", "A = 3 -1\n-2 1", "1,2,3\n4,5\n7,8,9", ",L,R\nU,x,y\nD,1,2",
                    "1,2\nfoo\n3,4", "U,1,2\nM,,\nD,3,4", "3\nx\n4", "1 2\n...\n3 4", "L,R\n,2\n3,4"});
    expect_refused(3, "",
                   {"1,2\n3,4\nend", "1,2\n3,4\n5,6,7", "U,1,2\nM,3,4\nD,,", "1,2\n3,4\nx,y",
                    "|1|2|\n|3|4|\n| - | - |"});
    expect_refused(2, "spreadsheet",
                   {"3,0\n#NAME?,-1\n-2,1", "1,2\n#N/A,4\n5,6", ",L,R\nU,#DIV/0!,-1\nD,-2,1",
                    "1\t2\n#####\t4", "1 2\n##### 4", "U,1,2\n#REF!,3,4", "1\n#VALUE!\n2"});
    expect_refused(2, "factor", {"A =\n   1.0e+03 *\n\n  1.2  0.1\n  0.3  0.4"});
    expect_refused(1, "parts", {"Columns 1 through 2\n1 2\n3 4\nColumns 3 through 4\n5 6\n7 8"});
}

TEST(Tables, NamesThatLookLikeMarkupAreNames) {
    for (const char* name :
         {"% off", "#1 seed", "Buy/Hold", "[a]", "(b", "a)", "R&D", "a|b", "x;y", "10%+ up", "None", "{c}"}) {
        const TableRead read(std::string("Strategy,L,R\n") + name + ",3,-1\nfull,-2,1");
        EXPECT_EQ(read.payoffs() + read.names() + join(read.warnings),
                  morra + std::string(name) + ",full|L,R");
    }
    expect_warned(morra, "comment", {",L,R\n# of units,3,-1\nfull,-2,1"});
    const TableRead wrapped(",\"far\nleft\",right\n\"go \"\"up\"\"\nnow\",3,-1\n\"#\\begin{x} [[1]]\",-2,1");
    EXPECT_EQ(wrapped.payoffs() + wrapped.names(),
              morra + std::string("go \"up\" now,#\\begin{x} [[1]]|far left,right"));
}

TEST(Tables, PrintedFramesKeepTheirNames) {
    for (const char* text :
         {"      L  R\nUp    3 -1\nDown -2  1",
          "      L  R\nPlan      \nUp    3 -1\nDown -2  1",
          "col   L  R\nrow       \nUp    3 -1\nDown -2  1",
          "   Plan  L  R\n0    Up  3 -1\n1  Down -2  1",
          ",Plan,L,R\n0,Up,3,-1\n1,Down,-2,1",
          "Unnamed: 0,L,R\nUp,3,-1\nDown,-2,1",
          "\"L\" \"R\"\n\"Up\" 3 -1\n\"Down\" -2 1",
          "  Unnamed: 0  L  R\n0         Up  3 -1\n1       Down -2  1",
          ",L,R\n,(EUR),(EUR)\nUp,3,-1\nDown,-2,1",
          ",Bob,Bob\n,L,R\nUp,3,-1\nDown,-2,1",
          ",,Bob,\n,,L,R\nAlice,Up,3,-1\n,Down,-2,1",
          "L,R\nUp,3,-1\nDown,-2,1",
          "# A tibble: 2 × 3\n  Plan      L     R\n  <chr> <dbl> <dbl>\n1 Up        3    -1\n2 Down     -2   "
          "  1",
          "| | L | R |\n|--|--:|--|\n| **Up** | **3** | -1 |\n| Down | -2 | 1 |",
          "|  | L | R |\n| - | - | - |\n| Up | 3 | -1 |\n| Down | -2 | 1 |",
          "     |  L  R\n-----+------\nUp   |  3 -1\nDown | -2  1",
          "Me \\ You\tL\tR\nUp\t3\t-1\nDown\t-2\t1",
          "┌──────┬─────┬─────┐\n│ plan ┆ L   ┆ R   │\n│ ---  ┆ --- ┆ --- │\n╞══════╪═════╪═════╡\n│ Up   ┆ "
          "3   ┆ -1  │\n│ Down ┆ -2  ┆ 1   │\n└──────┴─────┴─────┘",
          "             L     R\n            __    __\n\n    Up       3    -1\n    Down    -2     1",
          "Plan,L,R\nunit,kg,m\nUp,3,-1\nDown,-2,1"}) {
        const TableRead read(text);
        EXPECT_EQ(read.payoffs() + read.names() + join(read.warnings), morra + std::string("Up,Down|L,R"))
            << text;
    }
    EXPECT_EQ(TableRead("          Go left  Stay\nGo up           3    -1\nStay here      -2     1").names(),
              "Go up,Stay here|Go left,Stay");
    EXPECT_EQ(TableRead("         Left Right\nOption 1  3  -1\nOption 2 -2   1").names(),
              "Option 1,Option 2|Left,Right");
    EXPECT_EQ(TableRead("     [,1] [,2]\n[1,]    3   -1\n[2,]   -2    1").names(), ",|,");
    expect_warned(morra, "names", {",L,R\n,kg,m\nUp,3,-1\nDown,-2,1"});
}

TEST(Tables, NumbersThatAreEvidentlyNames) {
    expect_silently(morra, {"   L  R\n0  3 -1\n1 -2  1",
                            "   0  1\n0  3 -1\n1 -2  1",
                            "    L  R\n17  3 -1\n4  -2  1",
                            ",0,1\n0,3,-1\n1,-2,1",
                            "     [,1] [,2]\n[1,]    3   -1\n[2,]   -2    1",
                            "      L  R\n[1,]  3 -1\n[2,] -2  1",
                            "#,L,R\n1,3,-1\n2,-2,1",
                            "\"\",\"V1\",\"V2\"\n\"1\",3,-1\n\"2\",-2,1",
                            "Unnamed: 0,L,R\n0,3,-1\n1,-2,1",
                            ",10,20\n5,3,-1\n10,-2,1",
                            ",Unnamed: 0,L,R\n0,0,3,-1\n1,1,-2,1",
                            "   Unnamed: 0  L  R\n0           0  3 -1\n1           1 -2  1",
                            "col  1  2\nrow      \n1    3 -1\n2   -2  1",
                            "A\\B,7,2\n5,3,-1\n4,-2,1",
                            "Me / You,1,2\nU,3,-1\nD,-2,1",
                            ",5,2\nU,3,-1\nD,-2,1",
                            "L,R\n1,3,-1\n2,-2,1",
                            "| Foo | 1 | 2 |\n|---|---|---|\n| U | 3 | -1 |\n| D | -2 | 1 |",
                            ",,1,2\nAlice,1,3,-1\n,2,-2,1",
                            ",[0,5),[5,9)\n[0,5),3,-1\n[5,9),-2,1"});
    expect_silently(
        dilemma, {"Bid\t1\t2\n1\t(3, 3)\t(0, 5)\n2\t(5, 0)\t(1, 1)", "1\t2\n(3, 3)\t(0, 5)\n(5, 0)\t(1, 1)"});
}

TEST(Tables, NumbersThatAreEvidentlyPayoffs) {
    expect_silently(morra, {"Up,3,-1\nDown,-2,1", "Buy/Hold,3,-1\nSell/Hold,-2,1", "My game\n3 -1\n-2 1",
                            "# a,b\n3,-1\n-2,1"});
    expect_silently("1 2 3|4 5 6|7 8 10",
                    {"1,2,3\n4,5,6\n7,8,10", "A,1,2,3\nB,4,5,6\nC,7,8,10", "a,b,c\n1,2,3\n4,5,6\n7,8,10"});
    expect_silently("1 3 -1|2 -2 1",
                    {"1,3,-1\n2,-2,1", "Left,Middle,Right\n1,3,-1\n2,-2,1", "x1,x2,x3\n1,3,-1\n2,-2,1"});
    expect_silently("1 2|3 0", {"Buy,1,2\nSell,3,0"});
    expect_silently("1 2 3|2 4 6", {"1,2,3\n2,4,6"});
    expect_silently("0 -1|1 -10", {"Swerve,Straight\n0,-1\n1,-10"});
    expect_silently("4,3 -1,1|0,0 3,4", {"4,3\t-1,1\n0,0\t3,4"});
    expect_silently("1 0|0 1|1 1", {"1,0\n0,1\n1,1"});
    expect_silently("1 2|3 4|5 6|7 8", {"1,2\n\n3,4\n\n5,6\n\n7,8", "1,2\n\n3,4\n5,6\n7,8",
                                        ",a,b\nlow,1,2\nmid,3,4\nhigh,5,6\nmax,7,8"});
    expect_silently("1 2 2|3 4 4", {",min,mid,max\na,1,2,2\nb,3,4,4"});
}

TEST(Tables, NumbersThatMayBeNamesGetAWarning) {
    expect_warned(
        morra, "--names",
        {"Plan,2024,2025\nUp,3,-1\nDown,-2,1", "Strategy,Left,Right\n1,3,-1\n2,-2,1",
         "Plan,2024,2025\n1,3,-1\n2,-2,1", "Foo,2024,2025\nUp,3,-1\nDown,-2,1", "2024,2025\n3,-1\n-2,1",
         "Option 1 3 -1\nOption 2 -2 1", "L  R\n0  3 -1\n1 -2  1", "Buy/Hold,3,-1\nSell,-2,1",
         "Buy/Hold,Sell\n3,-1\n-2,1", "# bid,L,R\n1,3,-1\n2,-2,1", "Price,$10,$15\nLow,3,-1\nHigh,-2,1",
         ",7,2\n5,3,-1\n4,-2,1", "7,2\n5,3,-1\n4,-2,1", "Year,L,R\n2023,3,-1\n2024,-2,1"});
    expect_warned("1 3 -1|2 -2 1", "--names", {"Foo,Bar,Baz\n1,3,-1\n2,-2,1", "My game\n1 3 -1\n2 -2 1"});
    expect_warned("10 20 30|3 -1 0|-2 1 5", "--names", {"Wage,10,20,30\nLow,3,-1,0\nHigh,-2,1,5"});
    expect_warned("0 3 1|1 -1 4|2 7 0|3 0 2", "--names", {"0,3,1\n1,-1,4\n2,7,0\n3,0,2"});
    expect_warned("0 1|3 -1|-2 1", "--names", {"0,1\n3.0,-1.0\n-2.0,1.0"});
    expect_warned(morra, "no name", {",L,R\n,3,-1\nD,-2,1"});
    expect_warned("3 3 0 5|5 0 1 1", "twice", {",L,L,R,R\nU,3,3,0,5\nD,5,0,1,1"});
    expect_warned(morra, "--names", {"1. 3 -1\n2. -2 1", "Date,L,R\n2024-01-01,3,-1\n2024-02-01,-2,1"});
    expect_warned("5 3 -1|3 -2 1", "--names", {"Troops,L,R\n5,3,-1\n3,-2,1"});
    expect_warned("1 5 10|3 -1 2|-2 1 0", "--names", {"Coins,1,5,10\npenny,3,-1,2\ndime,-2,1,0"});
    expect_warned("-1|1", "end in a payoff", {"Up: 3, -1\nDown: -2, 1", "Up 3,-1\nDown -2,1"});
    expect_warned("1 1 3|1 2 -1|2 1 -2|2 2 1", "row and column", {"1,1,3\n1,2,-1\n2,1,-2\n2,2,1"});
    expect_warned("1 2", "payoff", {"3k,4k\n1,2"});
}

TEST(Tables, TheUserMaySayWhereTheNamesAre) {
    const char* numbers = "9,7,8\n5,3,-1\n4,-2,1";
    expect_silently(morra,
                    {numbers, "Plan,2024,2025\n1,3,-1\n2,-2,1", "7 8\n5 3 -1\n4 -2 1",
                     "Foo,L,R\n1,3,-1\n2,-2,1", "Title\n,7,8\n5,3,-1\n4,-2,1"},
                    {.names = TableNames::both});
    expect_silently("7 8|3 -1|-2 1", {numbers, "Plan,7,8\n1,3,-1\n2,-2,1"}, {.names = TableNames::rows});
    expect_silently("5 3 -1|4 -2 1", {numbers, "Strategy,L,R\n5,3,-1\n4,-2,1"},
                    {.names = TableNames::columns});
    expect_silently("2024 2025|3 -1", {"2024,2025\n3,-1"}, {.names = TableNames::none});
    EXPECT_TRUE(TableRead("7,8\n5,3,-1\n4,-2,1", {.names = TableNames::columns}).error);
    for (const char* text : {"U,3,-1\nD,-2,1", "L,R\n3,-1", ",2,3\n4,5,6"})
        EXPECT_TRUE(TableRead(text, {.names = TableNames::none}).error) << text;
}

TEST(Tables, MarginsAreNoStrategies) {
    expect_warned(morra, "left out",
                  {",L,R\nU,3,-1\nD,-2,1\nTotals,1,0", ",L,R,All\nU,3,-1,2\nD,-2,1,-1\nAll,1,0,1",
                   ",L,R,Row min\nU,3,-1,-1\nD,-2,1,-2\nCol max,3,1,",
                   "        L    R   All\nU     3.0 -1.0  1.00\nD    -2.0  1.0 -0.50\nAll   0.5  0.0  0.25",
                   ",L,R,min\nU,3,-1,-1\nD,-2,1,-2\nmax,3,1", ",L,R,min,max\nU,3,-1,-1,3\nD,-2,1,-2,1",
                   ",L,R\nU,3,-1\nD,-2,1\nProbability,0.3,0.7"});
    expect_warned("3 -1|-2 1|1 0", "total", {"3,-1\n-2,1\n1,0", ",L,R\nU,3,-1\nD,-2,1\nRazem,1,0"});
    expect_silently("3 -1|-2 1|5 5",
                    {",L,R\nU,3,-1\nD,-2,1\nAll,5,5", ",L,R\nGood,3,-1\nPoor,-2,1\nAverage,5,5"});
    expect_refused(3, "no strategy", {",a,b\nu,1,2\nTotal,1,2"});
}

TEST(Tables, MatricesInCode) {
    expect_silently(morra, {"A = np.array([[3, -1],\n  [-2, 1]])",
                            "[3 -1\n -2 1];",
                            "[3 ...\n -1 % top\n -2 1]",
                            "[3, -1]\n[-2, 1]",
                            "[[ 3 -1]\n [-2  1]]",
                            "{{3, -1}, {-2, 1}}",
                            "matrix(QQ, [[3, -1], [-2, 1]])",
                            "array([[ 3., -1.],\n       [-2.,  1.]], dtype=float32)",
                            "import numpy as np\nA = np.array([[3, -1], [-2, 1]])  # 2 rows\ngame = "
                            "nash.Game(A)\nprint(list(game.support_enumeration()))",
                            "A = np.array([[3, -1], [-2, 1]])\nB = -A\ng = nash.Game(A, B)",
                            "A = [[3, -1], [-2, 1]]\ng = Game(A, -A)",
                            ">>> A = np.array([[3, -1],\n...               [-2, 1]])",
                            "In [7]: A\nOut[7]: \narray([[ 3, -1],\n       [-2,  1]])",
                            "A = [\n  [3, -1],  # up\n  [-2, 1],\n]",
                            "pd.DataFrame([[3, -1], [-2, 1]], index=['U', 'D'], columns=[\"L\", \"R\"])",
                            "[['', 'L', 'R'], ['U', 3, -1], ['D', -2, 1]]",
                            "```python\nA = [[3, -1], [-2, 1]]\n```",
                            "Game 2\nA = [3, -1; -2, 1]",
                            "{\"payoffs\": [[3, -1], [-2, 1]]}",
                            "[[3 -1]; [-2 1]]"});
    expect_warned(morra, "tuple", {"[(3, -1), (-2, 1)]"});
    expect_warned(dilemma, "two matrices", {"[[[3, 3], [0, 5]], [[5, 0], [1, 1]]]"});
    expect_refused(
        1, "not run",
        {"A = -np.array([[3, -1], [-2, 1]])", "np.array([[3, -1], [-2, 1]]).T", "[3 -1; -2 1]'",
         "2 * [3 -1; -2 1]", "np.transpose([[3, -1], [-2, 1]])", "np.array([[3, -1], [-2, 1]]) / 10",
         "np.array([3, -1, -2, 1]).reshape(2, 2)", "matrix(2, 2, [3, -1, -2, 1])",
         "Transpose[{{3, -1}, {-2, 1}}]", "A -= [[3, -1], [-2, 1]]", "-[3 -1; -2 1]",
         "[[3, -1], [-2, 1]] + [[1, 1], [1, 1]]", "np.array([[3, -1], [-2, 1]])[::-1]"});
    expect_refused(
        2, "",
        {"A = [[3, 0], [5, 1]]\nB = A.T", "A = [3 0; 5 1]\nB = A'", "A = [[3, 0], [5, 1]]\nA[0][1] = 7",
         "A = [[3, 0], [5, 1]]\nA = -A", "A = [[3, 0], [5, 1]]\ng = Game(A, A)",
         "A = [[3, 0], [5, 1]]\ng = Game(A, A.T)", "up = [3, -1]\ndown = [-2, 1]", "[[1 2]\n ...\n [3 4]]",
         "[[1, 2],\n [x, 4]]", "[[1, 2],\n [3,, 4]]", "[[1, 2],\n [3]]", "[[1, 2], [3, 4]]\n5 6"});
    expect_refused(1, "",
                   {"[[1, 2], [3, 4]", "[[a, 2], [b, 4]]", "{\"L\": [3, -2], \"R\": [-1, 1]}", "[x 1; 2 3]",
                    "[[1,2],[3,4])"});
}

TEST(Tables, MatricesInLatex) {
    expect_silently(
        morra,
        {R"(\begin{bmatrix}\tfrac{6}{2} & -1\\ -2 & \mathbf{1}\end{bmatrix})", R"(3 & -1 \\ -2 & 1)",
         R"(Consider the zero-sum game $A_1 = \left(\begin{array}{rr} 3 & -1 \\[2pt] -2 & \phantom{-}1 \end{array}\right)$.)",
         "\\documentclass[12pt]{article}\n\\begin{document}\nGame 2\n\\[\n\\begin{pmatrix}\n3 & -1 \\\\ % "
         "top\n-2 & 1\n\\end{pmatrix}\n\\]\n\\end{document}",
         "% \\begin{pmatrix}1&1\\end{pmatrix}\n\\begin{pmatrix}3&-1\\\\-2&1\\end{pmatrix}",
         "\\begin{table}[h]\n\\caption{Game 1}\n\\begin{tabular}{cc|c|c|}\n & \\multicolumn{1}{c}{} & "
         "\\multicolumn{2}{c}{Player 2}\\\\\n"
         " & \\multicolumn{1}{c}{} & \\multicolumn{1}{c}{$L$} & \\multicolumn{1}{c}{$R$} \\\\\\cline{3-4}\n"
         "\\multirow{2}*{Player 1} & $U$ & $3$ & $-1$ \\\\\\cline{3-4}\n & $D$ & $-2$ & $1$ "
         "\\\\\\cline{3-4}\n\\end{tabular}\n\\end{table}",
         "\\begin{tabular}{lrr}\n\\toprule\n & 0 & 1 \\\\\n\\midrule\n0 & 3 & -1 \\\\\n1 & -2 & 1 "
         "\\\\\n\\bottomrule\n\\end{tabular}"});
    expect_silently(dilemma, {"\\begin{game}{2}{2}[Player 1][Player 2]\n & $C$ & $D$\\\\\n$C$ & $3,3$ & "
                              "$0,5$\\\\\n$D$ & $5,0$ & $1,1$\n\\end{game}"});
    expect_silently("1000 1/2|2500 1",
                    {R"(\begin{pmatrix} \$1{,}000 & \frac12 \\ 2\,500 & 100\% \end{pmatrix})"});
    expect_refused(
        1, "",
        {R"(\begin{pmatrix}1&2\end{pmatrix}^T)", R"(\frac{1}{2}\begin{pmatrix}1&2\end{pmatrix})",
         R"(A = -\left(\begin{array}{cc}1&2\end{array}\right))",
         "A = \\frac12\n\\begin{pmatrix}1&2\\end{pmatrix}", R"(c\begin{pmatrix}1&2\end{pmatrix})",
         R"(\lambda \begin{pmatrix}1&2\end{pmatrix})", R"(\begin{pmatrix}1&2\end{pmatrix} \cdot 3)",
         R"(\begin{pmatrix}1&2\end{pmatrix}\begin{pmatrix}3&4\end{pmatrix})",
         R"(\begin{pmatrix}1&2\end{pmatrix} + \begin{pmatrix}3&4\end{pmatrix})",
         R"(A = \begin{pmatrix}1&2\\3&4\end{pmatrix}, B = A^T)",
         R"(\begin{pmatrix}\alpha&2\\3&4\end{pmatrix})", R"(\begin{pmatrix}a&b\\3&4\end{pmatrix})",
         R"(\begin{pmatrix}1\frac12&2\\3&4\end{pmatrix})"});
}

TEST(Tables, TwoMatricesAreOneGame) {
    expect_silently(
        dilemma,
        {"A = np.array([[3, 0], [5, 1]])\nB = np.array([[3, 5], [0, 1]])\ngame = nash.Game(A, B)",
         "A = [3 0; 5 1]; B = [3 5; 0 1];", "Game([[3, 0], [5, 1]], [[3, 5], [0, 1]])",
         "NormalFormGame([matrix([[3, 0], [5, 1]]), matrix([[3, 5], [0, 1]])])",
         "2 2\n\n3 0\n5 1\n\n3 5\n0 1", "2 2\n3 0\n5 1\n\n3 5\n0 1", "A =\n 3 0\n 5 1\n\nB =\n 3 5\n 0 1",
         "Player 1\n3,0\n5,1\nPlayer 2\n3,5\n0,1", ",L,R\nU,3,0\nD,5,1\n,,\n,L,R\nU,3,5\nD,0,1",
         "   0  1\n0  3  0\n1  5  1\n\n   0  1\n0  3  5\n1  0  1",
         "Bi matrix game with payoff matrices:\n\nRow player:\n[[3 0]\n [5 1]]\n\nColumn player:\n[[3 5]\n "
         "[0 1]]",
         R"($A = \begin{pmatrix}3&0\\5&1\end{pmatrix}, \quad B = \begin{pmatrix}3&5\\0&1\end{pmatrix}$)",
         R"(\left(\left(\begin{array}{rr}3&0\\5&1\end{array}\right), \left(\begin{array}{rr}3&5\\0&1\end{array}\right)\right))",
         "{\"A\": [[3, 0], [5, 1]], \"B\": [[3, 5], [0, 1]]}",
         "2×2 Matrix{Int64}:\n 3 0\n 5 1\n\n2×2 Matrix{Int64}:\n 3 5\n 0 1",
         "A title\n```\n# Players: 2\n# Actions:\t2 2\n[1  1] :\t[ 3.0 3.0 ]\n[2  1] :\t[ 5.0 0.0 ]\n[1  2] "
         ":\t[ 0.0 5.0 "
         "]\n[2  2] :\t[ 1.0 1.0 ]"});
    expect_silently("1,7 2,8 3,9|4,0 5,1 6,2",
                    {"2 3\n1 2 3\n4 5 6\n7 8 9\n0 1 2", "[[[1,2,3],[4,5,6]], [[7,8,9],[0,1,2]]]"});
    expect_warned(dilemma, "second matrix",
                  {"3,0\n5,1\n\n3,5\n0,1", "3,0\n5,1\n,\n3,5\n0,1", "[3 0]\n[5 1]\n\n[3 5]\n[0 1]",
                   ">>> A = np.array([[3, 0], [5, 1]])\narray([[3, 5], [0, 1]])"});
    expect_warned(dilemma, "comes first",
                  {"B = [3 0; 5 1]\nA = [3 5; 0 1]", "pay_B = [3 0; 5 1]\npay_A = [3 5; 0 1]"});
    expect_warned(morra, "size", {"2 2\n\n3 -1\n-2 1"});
    expect_warned("2 2|3 -1|-2 1", "size", {"2 2\n3 -1\n-2 1"});
    expect_warned("1 2|3 4|5 7|7 8|9 0", "gap", {"1 2\n3 4\n5 7\n\n7 8\n9 0"});
    expect_refused(
        2, "",
        {"A = [[3, 0], [5, 1]]\nB = [[3, 5, 1], [0, 1, 1]]",
         "A = [[3, 0], [5, 1]]\nB = [[(3, 1), (5, 1)], [(0, 1), (1, 1)]]", "[1 1] : [3 3]\n[1 1] : [3 3]",
         "[1 1] : [3 3]\n[2 2] : [3 3]", "[1 1] : [3 3]\n[2 1] : [3]"});
    expect_refused(3, "",
                   {"A = [3 0; 5 1]\nB = [3 5; 0 1]\nC = [1 1; 1 1]",
                    "A = [[3, 0], [5, 1]]\nB = [[3, 5], [0, 1]]\nGame(B, A)"});
    expect_refused(4, "other names", {"   a  b\n0  1  2\n1  3  4\n   c  d\n0  5  6\n1  7  8"});
    expect_refused(1, "otherwise", {"# Actions: 2 2\n[1 1] : [3 3]\n[2 1] : [5 0]"});
    EXPECT_EQ(TableRead("[1 1 1] : [1 2 3]\n[1 1 2] : [4 5 6]").game.payoff(1, 2), 6);
}

// NOLINTEND(bugprone-suspicious-missing-comma)

TEST(Tables, WritingThenReadingChangesNothing) {
    StrategicGame game = TableRead("(1/3, 2) (0, -1)\n(4, 4) (-7, 0.5)").game;
    game.strategies = {{"=1+1", "a \"b\", c"}, {"#1", "x;y"}};
    Watch watch;
    const TableRead back(
        formats::write_matrix(formats::read_nfg(Source("nfg", formats::write_nfg(game)), watch), watch));
    EXPECT_EQ(back.payoffs(), "1/3,2 0,-1|4,4 -7,1/2");
    EXPECT_EQ(back.game.strategies, game.strategies);
}

}  // namespace
}  // namespace whowins

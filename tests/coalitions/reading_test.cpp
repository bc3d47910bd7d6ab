#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/text.hpp"
#include "support/refusal.hpp"
#include "whowins/solve.hpp"

namespace whowins {
namespace {

Strings shares_in(const std::string& text) {
    Strings shares;
    for (const Number& share : solve({"game.coop", text}).answer().value) shares.push_back(share.text());
    return shares;
}

using testing::refusal_of;

std::string refusal_of_text(const std::string& text, Concept chosen = Concept::usual) {
    return refusal_of([&] { return solve({"game.coop", text}, {.solution_concept = chosen}); });
}

TEST(CoalitionFiles, OneGameHasManySpellings) {
    for (const char* text : {
             "players A, B, C\nA, B: 1\nC,A:1\nall: 1\nelse: 0",
             "\xEF\xBB\xBFPlayers: A,B,C\r\n\r\n {A, B}: $1.00 # two\r\n\tA, C: 100%\r\nALL: 1\r\nElse: 0",
             "players {1, 2, 3}\nv({}) = 0\nv({1, 2}) = 1\nv(1, 3) = 1\nv(1, 2, 3) = 1\nelse: 0",
             "title Gloves: the sequel\nelse: min(A,  # the left one\n  B + C)\nplayers A, B, C",
             "players Zoë, West, West End\nelse: min(Zoë, West + West End)",
             "players 1, min, \"all\"\nelse: min(\"1\", min + all) * 1",
             "[3; 2, 1, 1]",
             "[3: 2 1 1]",
             "players A, B, C\n[0.75; 0.5,\n  0.25, 0.25]",
             "quota 51%\nTitle Co: 50%\nPlayer 2: 49%\n\"Cy, Jr\": 1%",
             "players B, A, C\nQuota: 3,000\nA: 1,000\nB: 2,000\nC: 1,000",
         })
        EXPECT_EQ(shares_in(text), (Strings{"2/3", "1/6", "1/6"})) << text;
}

TEST(CoalitionFiles, TheirWordsTellThemFromTrees) {
    EXPECT_EQ(solve({"<stdin>", "players A, B\nall: 1\nelse: 0"}).answer().kind, "coalitions");
    EXPECT_EQ(solve({"votes.txt", "quota 2\nA: 1\nB: 1"}).answer().kind, "coalitions");
    EXPECT_EQ(solve({"<stdin>", "players A, B\nA\n  all: 1\n  else: 0"}).answer().kind, "tree");
}

TEST(CoalitionFiles, MistakesAreNamedWithTheirPlace) {
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"", "no line of players"},
        {"players Ann, Bob\nAnn, Bbo: 1", ":2:6: .*did you mean 'Bob'"},
        {"players Ann, Bob\nelse: Ann + Bbo", ":2:13: .*did you mean 'Bob'"},
        {"players A, B\nAB: 1", "commas between the members"},
        {"players A, B\nA, A: 1", "in this coalition twice"},
        {"players A, B\nA, B: 1\nall: 1", ":3:1: .*twice.*line 2"},
        {"players A, B\nA: 1\nall: 3", "'B' is left out.*else"},
        {"players A, A", "two players"},
        {"players A, all", "meaning of its own"},
        {"players A, B\nall: 1,5", "'1,5' is not an amount"},
        {"players A, B\n{}: 1", "always worth 0"},
        {"players A, B\nelse: 1\nelse: 2", "twice"},
        {"players A, B\nelse: A / B", ":2:.*for the coalition: A"},
        {"players A, B\nelse: [A, B]", "one number"},
        {"players A, B\nelse: random(1..2)", "without chance"},
        {"players A, B\nelse: 1 + A; win", "one number"},
        {"players A, B\nelse: min(A,", "never closed"},
        {"players A, B\nelse: A B", "found 'B'"},
        {"[0; 1, 2]", "must be positive"},
        {"[4; 1, 2]", "out of reach"},
        {"[1; 2, -1]", "negative"},
        {"[3, 2, 1]", "semicolon"},
        {"[3; 1,200, 5]", "could separate"},
        {"players A, B\n[1; 1]", "1 weight for 2 players"},
        {"costs\n[1; 1]", "no costs"},
        {"quota 50%\nA: 4\nB: 6", "percentage.*write 5"},
        {"quota 2\nA: 1\nA: 1", ":3:1: .*twice"},
        {"quota 2\nA, B: 1", "one voter"},
        {"players A, B\nquota 1\nA: 1", "'B' has no weight"},
    };
    for (const auto& [text, pattern] : mistakes)
        EXPECT_THAT(refusal_of_text(text), ::testing::ContainsRegex("^2: .*" + pattern)) << text;
    EXPECT_THAT(solve({"game.coop", "players A, B\nelse: (A + B)^2"}).warnings(),
                ::testing::Contains(::testing::HasSubstr("write **")));
    EXPECT_THAT(solve({"game.coop", "[2/3; 4, 5]"}).warnings(),
                ::testing::Contains(::testing::HasSubstr("write 6")));
}

TEST(CoalitionFiles, LimitsAndUndefinedAnswersAreRefused) {
    using ::testing::ContainsRegex;
    const std::string seventeen = "players A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q";
    EXPECT_THAT(refusal_of_text(seventeen + ", R, S, T, U\nelse: 1"), ContainsRegex("^3: .*20 players"));
    EXPECT_THAT(refusal_of_text(seventeen + "\nelse: 1", Concept::core), ContainsRegex("^3: .*16 players"));
    const std::string heavy = "[100000000; 1, " + join(Strings(20, "10000000")) + "]";
    EXPECT_THAT(refusal_of_text(heavy), ContainsRegex("^3: .*1,000,000,000"));
    EXPECT_THAT(refusal_of_text(heavy, Concept::nucleolus), ContainsRegex("^3: .*16 players"));
    EXPECT_FALSE(
        solve({"game.coop", heavy}, {.solution_concept = Concept::core}).answer().facts.has("dummies"));
    EXPECT_THAT(refusal_of_text("players A, B\nelse: 0", Concept::banzhaf), ContainsRegex("^4: .*add to 0"));
    EXPECT_THAT(refusal_of_text("players A, B\nelse: 2", Concept::nucleolus),
                ContainsRegex("^4: .*own worth"));
}

TEST(CoalitionFiles, OnlySolveTakesThemAndOnlyTheirConcepts) {
    using ::testing::ContainsRegex;
    const GameFile glove = load("glove");
    EXPECT_THAT(refusal_of([&] { return stats(glove); }), ContainsRegex("^2: .*only 'solve'"));
    EXPECT_THAT(refusal_of([&] { return convert(glove, Format::nfg); }), ContainsRegex("^2: .*only 'solve'"));
    EXPECT_THAT(refusal_of([&] { return check_strategy(glove, "1"); }), ContainsRegex("^2: .*only 'solve'"));
    EXPECT_THAT(refusal_of_text(glove.text, Concept::nash), ContainsRegex("^2: .*shapley"));
    EXPECT_THAT(refusal_of_text(glove.text, Concept::combinatorial), ContainsRegex("^2: .*rules"));
    EXPECT_THAT(refusal_of([&] { return solve(glove, {.equilibria = Equilibria::all}); }),
                ContainsRegex("^2: .*--all"));
    for (const char* name : {"pim", "entry", "prisoners-dilemma"})
        EXPECT_THAT(refusal_of([&] { return solve(load(name), {.solution_concept = Concept::core}); }),
                    ContainsRegex("^2: .*coop"));
}

}  // namespace
}  // namespace whowins

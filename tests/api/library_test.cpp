// The library as its users see it: public headers only.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>
#include <set>

#include "last_marble.hpp"
#include "whowins/solve.hpp"

namespace whowins {
namespace {

// Draws a marble at a time, where the example counts combinations. A cell holds the mover's chance
// when the other player drew the last red, and when the mover did.
double marble_table(int red, int blue, int removed) {
    std::vector table(red + 1, std::vector<std::array<double, 2>>(blue + 1, {1, 0}));
    const auto draw = [&](const auto& again, int r, int b, int mine, int count) -> double {
        if (count == 0) return 1 - table[r][b][1 - mine];
        const double after_red = r > 0 ? again(again, r - 1, b, 1, count - 1) : 0;
        const double after_blue = b > 0 ? again(again, r, b - 1, mine, count - 1) : 0;
        return (r * after_red + b * after_blue) / (r + b);
    };
    for (int r = 0; r <= red; ++r) {
        for (int b = std::max(0, removed + 1 - r); b <= blue; ++b) {
            for (const int mine : {0, 1}) {
                double best = 0;
                for (int count = 1; count <= std::min(3, r + b - removed); ++count)
                    best = std::max(best, draw(draw, r, b, mine, count));
                table[r][b][mine] = best;
            }
        }
    }
    return table[red][blue][0];
}

TEST(LastMarble, AgreesWithADynamicProgramme) {
    std::vector<std::array<int, 3>> bags{{1, 1, 0},    {1, 100, 0},   {100, 1, 0},
                                         {100, 1, 99}, {100, 100, 0}, {100, 100, 99}};
    std::mt19937 random(1);
    const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
    while (bags.size() < 20) {
        const int red = 1 + below(100);
        bags.push_back({red, 1 + below(100), below(red)});
    }
    for (const auto& [red, blue, removed] : bags) {
        EXPECT_NEAR(LastMarble().winningChance(red, blue, removed), marble_table(red, blue, removed), 1e-9)
            << red << " red, " << blue << " blue, " << removed << " removed";
    }
}

TEST(LastMarble, TheBuiltInRulesAgreeToo) {
    const GameFile file = load("last-marble", {{"red", "100"}, {"blue", "100"}, {"removed", "50"}});
    EXPECT_NEAR(solve(file).answer().value[0].to_double(), marble_table(100, 100, 50), 1e-12);
}

TEST(Examples, GiveTheirPublishedValues) {
    struct Published {
        const char* name;
        Parameters parameters;
        const char* value;  // To the first player.
    };
    const std::vector<Published> results{
        {"pim", {{"n", "1000"}}, "0"},  // Multiples of four lose.
        {"pim-colours", {}, "0"},       // Each heap is a multiple of four.
        {"tic-tac-toe", {}, "1/2"},
        {"connect-four", {}, "1/2"},
        {"coin-row", {}, "11"},                                             // 7 + 15 against 8 + 3.
        {"eight-puzzle", {{"start", "[2, 1, 3, 4, 5, 6, 7, 8, 0]"}}, "0"},  // An odd permutation.
        {"fibonacci-nim", {{"n", "55"}}, "0"},                              // Fibonacci numbers lose.
        {"fibonacci-nim", {{"n", "56"}}, "1"},
        {"wythoff", {{"heaps", "[6, 10]"}}, "0"},  // A safe pair.
        {"wythoff", {{"heaps", "[6, 9]"}}, "1"},
        {"chomp", {}, "1"},  // By strategy stealing.
        {"hexapawn", {}, "0"},
        {"mu-torere", {}, "1/2"},
        {"sos", {}, "1"},
        {"dots-and-boxes", {}, "2"},
        {"kalah", {{"pits", "3"}, {"seeds", "2"}}, "4"},
        {"cat-and-mouse", {}, "1/2"},                            // LeetCode 913.
        {"guess-the-number", {}, "-16"},                         // LeetCode 375.
        {"draw-to-21", {{"limit", "6"}, {"stop", "1"}}, "3/5"},  // LeetCode 837.
        {"shut-the-box", {}, "956177159/9795520512"},
        {"secretary", {}, "3349/8400"},
        {"five-of-a-kind", {}, "347897/7558272"},
        {"three-rolls", {}, "14/3"},
        {"hog-turn", {}, "15625/1944"},  // Five dice: 5 * 4 * (5/6)^5.
        {"pirates", {}, "98"},
        {"yahtzee", {}, "455/216"},  // Ones alone: each of 5 dice has three tries, 5 * (1 - (5/6)^3).
        {"rook-ending", {}, "1"},
        {"twenty-forty-eight", {{"goal", "64"}}, "0"},  // Four cells hold at most a 32.
    };
    for (const Published& result : results)
        EXPECT_EQ(solve(load(result.name, result.parameters)).answer().value[0].text(), result.value)
            << result.name;
}

TEST(Examples, HaveTheirPublishedSizes) {
    // Connect Four on 4x4 is Tromp's count; the eight puzzle reaches half of 9!.
    for (const auto& [name, positions] : {std::pair{"tic-tac-toe", 5478},
                                          {"connect-four", 161'029},
                                          {"eight-puzzle", 181'440},
                                          {"mu-torere", 1180}})
        EXPECT_EQ(stats(load(name)).answer().facts["positions"].as<std::int64_t>(), positions) << name;
}

TEST(Examples, EachCanBeExplainedAndDrawn) {
    for (const Example& example : examples()) {
        SCOPED_TRACE(example.name);
        const Solution solution = solve(load(std::string(example.name)));
        EXPECT_GT(solution.explanation().size(), solution.summary().size());
        if (solution.answer().facts.has("search")) {
            EXPECT_THROW((void)solution.diagram(Picture::svg), Error);
            continue;
        }
        if (solution.answer().kind == "matrix") {
            const std::set<std::string_view> larger{"lizards", "rock-paper-scissors", "two-saddles",
                                                    "volunteers"};
            const bool has_two = !larger.contains(example.name);
            if (has_two) {
                EXPECT_NE(solution.diagram(Picture::svg).find("</svg>"), std::string::npos);
            }
            EXPECT_THROW((void)solution.diagram(has_two ? Picture::dot : Picture::svg), Error);
            continue;
        }
        EXPECT_NE(solution.diagram(Picture::svg).find("</svg>"), std::string::npos);
        if (solution.answer().kind == "coalitions") continue;
        EXPECT_NE(solution.diagram(Picture::dot).find("digraph"), std::string::npos);
    }
}

TEST(Limits, TheStopFlagEndsACall) {
    std::atomic<bool> stop = false;
    const Limits limits{.stop = &stop, .progress = [&](const Progress&) { stop = true; }};
    try {
        (void)solve(load("connect-four", {{"columns", "5"}, {"rows", "5"}}), {.limits = limits});
        ADD_FAILURE() << "the call ran to its end";
    } catch (const Error& error) {
        EXPECT_EQ(error.code, ErrorCode::limit);
    }
}

}  // namespace
}  // namespace whowins

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>

#include "formats/tree_files.hpp"
#include "support/random_tree.hpp"
#include "support/refusal.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;

// The textbook's recursion, with infinity as a large number.
Rational textbook(const Tree& tree, Tree::Index node, Rational alpha, Rational beta, bool is_reversed,
                  Strings& leaves) {
    constexpr int infinity = 1000;
    if (tree.is_leaf(node)) {
        leaves.push_back(tree.path(node));
        return tree.payoffs(node)[0].constant();
    }
    const Tree::InformationSet& set = tree.set_of(node);
    std::vector<Tree::Index> children;
    tree.for_each_child(node, [&](Tree::Index /*action*/, Tree::Index child) { children.push_back(child); });
    if (is_reversed) std::ranges::reverse(children);
    Rational value = set.player == Tree::chance ? 0 : set.player == 0 ? -infinity : infinity;
    for (const Tree::Index child : children) {
        if (set.player == Tree::chance) {
            value += set.probabilities[tree.nodes[child].action] *
                     textbook(tree, child, -infinity, infinity, is_reversed, leaves);
        } else if (set.player == 0) {
            value = std::max(value, textbook(tree, child, alpha, beta, is_reversed, leaves));
            if (value >= beta) break;
            alpha = std::max(alpha, value);
        } else {
            value = std::min(value, textbook(tree, child, alpha, beta, is_reversed, leaves));
            if (value <= alpha) break;
            beta = std::min(beta, value);
        }
    }
    return value;
}

TEST(AlphaBeta, VisitsTheLeavesThatTheTextbookDoes) {
    std::int64_t cuts = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        const Tree tree = random_tree(seed, {.constant_sum = true});
        const bool is_reversed = seed % 2 == 1;
        Watch watch;
        const Solution solution =
            solve({"a.efg", formats::write_efg(tree, watch)},
                  {.alpha_beta = is_reversed ? AlphaBeta::right_to_left : AlphaBeta::left_to_right});
        const Answer answer = solution.answer();
        Strings expected;
        EXPECT_EQ(answer.value[0], textbook(tree, 0, -1000, 1000, is_reversed, expected));
        Strings visited;
        for (const Facts& leaf : answer.facts["alpha_beta"]["visited"].as<Facts::List>())
            visited.push_back(leaf.as<std::string>());
        EXPECT_EQ(visited, expected) << seed;
        EXPECT_TRUE(solution.verify().unconfirmed.empty());
        EXPECT_THAT(solution.diagram(Picture::svg), HasSubstr("Alpha-beta"));
        cuts += answer.facts["alpha_beta"]["cuts"].as<std::int64_t>();
    }
    EXPECT_GT(cuts, 100);
}

TEST(AlphaBeta, RefusesWhatIsNoContest) {
    const Options traced{.alpha_beta = AlphaBeta::left_to_right};
    for (const auto& [name, why] : {std::pair{"kuhn", "hidden"},
                                    {"ultimatum", "constant sum"},
                                    {"three-players", "3 players"},
                                    {"two-by-four", "a matrix"},
                                    {"goofspiel", "together"},
                                    {"glove", "coalitions"}})
        EXPECT_THAT(refusal_of(load(name), traced), HasSubstr(why)) << name;
    EXPECT_THAT(refusal_of(load("pig", {{"goal", "4"}}), traced), HasSubstr("no finite tree"));
}

Rational estimate_of(const GameFile& file, std::uint32_t depth, const std::string& guess,
                     AlphaBeta order = AlphaBeta::off) {
    const Solution solution = solve(file, {.alpha_beta = order, .depth = depth, .estimate = guess});
    EXPECT_TRUE(solution.verify().unconfirmed.empty());
    return solution.answer().facts["estimate"].as<Facts::List>()[0].as<Number>().constant();
}

TEST(Estimates, AreTheValueOnceTheEndIsInSight) {
    // The last marble's value is a chance of winning, and a win counts 1000 against -1000.
    const GameFile marbles = load("last-marble", {{"red", "3"}, {"blue", "3"}, {"removed", "1"}});
    EXPECT_EQ(estimate_of(marbles, 6, "0"), 2000 * solve(marbles).answer().value[0].constant() - 1000);
    EXPECT_EQ(estimate_of(load("coin-row"), 4, "99"), solve(load("coin-row")).answer().value[0].constant());
    // Max takes 1 to leave the most, and Min then takes 3.
    EXPECT_EQ(estimate_of(load("pim"), 2, "marbles", AlphaBeta::right_to_left), 8);
}

TEST(Estimates, FollowCyclesAndDiscounts) {
    const GameFile annuity{"a.game", "players Solo\nstate n: 0..1 = 0\nmove wait: earn(8); discount(1/2)\n"};
    EXPECT_EQ(estimate_of(annuity, 3, "80"), 8 + 4 + 2 + 10);
    EXPECT_LT(estimate_of(load("pig"), 4, "points", AlphaBeta::left_to_right), 24);
}

TEST(Estimates, NameTheirFaults) {
    const auto refusal = [](const std::string& guess) {
        return refusal_of(load("pim"), {.depth = 1, .estimate = guess});
    };
    EXPECT_THAT(refusal("marble"), HasSubstr("--estimate: unknown name 'marble'"));
    EXPECT_THAT(refusal("100 * marbles"), HasSubstr("beyond the 1000"));
    EXPECT_THAT(refusal("1 // (marbles - 10)"), HasSubstr("marbles = 10"));
    EXPECT_THAT(refusal("random(1..2)"), HasSubstr("an estimate"));
    EXPECT_THAT(refusal_of(load("pim"), {.estimate = "1"}), HasSubstr("--depth"));
}

TEST(NestedLists, AreReadHoweverTheyAreTyped) {
    for (const char* text :
         {"[[3,12],[2,[4,6]],-0.5]", "# A tree\r\n[ [3, 12,],\r\n  [2 [4 6]], # more\r\n  −1/2 ]\r\n"}) {
        const Answer answer = solve({"a.tree", text}).answer();
        EXPECT_EQ(answer.value[0], 3) << text;
        EXPECT_EQ((*answer.moves)[2].value[0], Rational(-1, 2));
    }
    for (const auto& [text, why] : {std::pair{"[[1], [2]", "never closed"},
                                    {"[1], [2]", "end of the tree"},
                                    {"[[], 1]", "empty"},
                                    {"[1,,2]", "missing"},
                                    {"[1,000]", "thousands"},
                                    {"[a]", "not a number"}})
        EXPECT_THAT(refusal_of({"a.tree", text}), HasSubstr(why));
    EXPECT_EQ(solve({"a.tree", std::string(20'000, '[') + "7" + std::string(20'000, ']')},
                    {.alpha_beta = AlphaBeta::left_to_right})
                  .answer()
                  .value[0],
              7);
}

TEST(Outlines, NumberBranchesThatHaveNoLabel) {
    EXPECT_EQ(solve({"a.tree", "players A, B\nA\n  1\n  safe: 2\n  B\n    5\n    3\n"}).answer().move, "3");
    EXPECT_THAT(refusal_of({"a.tree", "players A, B\nA\n  fold -1\n"}), HasSubstr("no colon"));
}

}  // namespace
}  // namespace whowins::testing

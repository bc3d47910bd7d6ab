#include "model/unroll.hpp"

#include <gtest/gtest.h>

#include "support/paths.hpp"

namespace whowins::testing {
namespace {

Tree unrolled(const GameFile& file) {
    Watch watch;
    return unroll(*read_rules(file, watch), file.name, watch);
}

// Backward induction, in which a tie goes to the first move.
std::vector<Number> value_of(const Tree& tree) {
    std::vector<std::vector<Number>> values(tree.nodes.size(), std::vector<Number>(tree.players.size()));
    for (auto node = static_cast<Tree::Index>(tree.nodes.size()); node-- > 0;) {
        std::vector<Number>& value = values[node];
        if (tree.is_leaf(node)) value.assign(tree.payoffs(node).begin(), tree.payoffs(node).end());
        tree.for_each_child(node, [&](Tree::Index action, Tree::Index child) {
            const Tree::InformationSet& set = tree.set_of(node);
            if (set.player == Tree::chance) {
                for (std::size_t player = 0; player < value.size(); ++player)
                    value[player] += set.probabilities[action] * values[child][player];
            } else if (action == 0 || values[child][set.player].constant() > value[set.player].constant()) {
                value = values[child];
            }
        });
    }
    return values[0];
}

ErrorCode refusal(const GameFile& file) {
    try {
        unrolled(file);
    } catch (const Error& error) {
        return error.code;
    }
    return ErrorCode::internal;
}

TEST(Unroll, KeepsTheValue) {
    const std::string heap = "state heap: 0..9 = 5\n";
    const std::string take = "move take(k in 1..2) if k <= heap:\n    heap -= k\n";
    const Strings games{
        "players A, B\n" + heap + take + "stuck: lose\n",
        "players A, B, C\n" + heap + take + "    if heap == 0 and chance(1/3): draw\nstuck: lose\n",
        "players A, B\nzero sum\n" + heap + "setup:\n    heap = random(1..3)\n    earn(heap)\n" + take +
            "    earn(k * random(1..2))\nstuck: end\n",
        "players A\n" + heap + take + "    earn(-k * k - 3)\nstuck:\n    earn(random(1..4))\n    end\n",
    };
    for (const std::string& rules : games) {
        const GameFile file{"heap", rules};
        const Result solved = solve_on(plain_path, file);
        ASSERT_FALSE(solved.failed) << solved.facts.back();
        EXPECT_EQ("value " + spell(value_of(unrolled(file))), solved.facts[0]) << rules;
    }
    for (const char* name : {"hexapawn", "three-rolls", "last-marble", "coin-row"})
        EXPECT_EQ("value " + spell(value_of(unrolled(load(name)))),
                  solve_on(plain_path, load(name)).facts[0]);
}

TEST(Unroll, RefusesCyclesAndLargeGames) {
    EXPECT_EQ(refusal(load("gamblers-ruin")), ErrorCode::unsupported);
    EXPECT_EQ(
        refusal({"wide",
                 "players A\nstate n: 0..9 = 0\nmove pick(k in 1..1000):\n    n += 1\n    if n == 2: win\n"}),
        ErrorCode::limit);
}

}  // namespace
}  // namespace whowins::testing

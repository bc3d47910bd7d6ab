#include "families/tree/solver.hpp"

#include <gtest/gtest.h>

#include <set>

#include "check/tree_equilibrium.hpp"
#include "families/tree/cases.hpp"
#include "families/tree/strategic_form.hpp"
#include "lp/equilibria.hpp"
#include "support/random_tree.hpp"
#include "whowins/solve.hpp"

namespace whowins::tree {
namespace {

using testing::random_tree;

Rational expected(const Tree& tree, const Behaviour& behaviour, Index node, int player) {
    if (tree.is_leaf(node)) return tree.payoffs(node)[player].constant();
    Rational sum;
    tree.for_each_child(node, [&](Index /*action*/, Index child) {
        const Rational& probability = step_probability(tree, behaviour, child);
        if (probability != 0) sum += probability * expected(tree, behaviour, child, player);
    });
    return sum;
}

// Calls `visit` with every pure choice at these sets.
void try_all(Behaviour& behaviour, std::span<const Index> sets, const std::function<void()>& visit) {
    if (sets.empty()) return visit();
    for (Index action = 0; action < behaviour[sets[0]].size(); ++action) {
        play_only(behaviour[sets[0]], action);
        try_all(behaviour, sets.subspan(1), visit);
    }
}

std::vector<Index> sets_under(const Tree& tree, Index root, const std::function<bool(int)>& is_wanted) {
    std::set<Index> sets;
    for (Index node = root; node < tree.nodes[root].end; ++node) {
        if (!tree.is_leaf(node) && is_wanted(tree.set_of(node).player)) sets.insert(tree.nodes[node].set);
    }
    return {sets.begin(), sets.end()};
}

bool is_subgame_perfect(const Tree& tree, const Behaviour& behaviour) {
    bool is_stable = true;
    for (Index root = 0; root < tree.nodes.size(); ++root) {
        const auto is_inside = [&](Index node) { return node >= root && node < tree.nodes[root].end; };
        if (std::any_of(tree.sets.begin(), tree.sets.end(), [&](const Tree::InformationSet& set) {
                return std::any_of(set.nodes.begin(), set.nodes.end(), is_inside) &&
                       !std::all_of(set.nodes.begin(), set.nodes.end(), is_inside);
            }))
            continue;
        for (int player = 0; player < static_cast<int>(tree.players.size()); ++player) {
            const Rational played = expected(tree, behaviour, root, player);
            Behaviour changed = behaviour;
            try_all(changed, sets_under(tree, root, [&](int mover) { return mover == player; }),
                    [&] { is_stable = is_stable && expected(tree, changed, root, player) <= played; });
        }
    }
    return is_stable;
}

TEST(Trees, EquilibriaAreSubgamePerfectByBruteForce) {
    Watch watch;
    std::set<HiddenSubgame::Method> methods;
    for (int seed = 0; seed < 900; ++seed) {
        const Tree tree = random_tree(seed, {.players = 1 + seed % 3,
                                             .actions = 2,
                                             .payoff = 9,
                                             .hidden = true,
                                             .constant_sum = seed % 4 == 0});
        try {
            const ValuedEquilibrium found = find_cases(tree, false, watch)[0].equilibria[0];
            EXPECT_TRUE(is_subgame_perfect(tree, found.behaviour)) << seed;
            for (Index node = 0; node < tree.nodes.size(); ++node)
                EXPECT_EQ(found.valuation.at(node)[0].constant(), expected(tree, found.behaviour, node, 0));
            for (const HiddenSubgame& subgame : found.hidden) methods.insert(subgame.method);
        } catch (const Error& error) {
            EXPECT_TRUE(error.code == ErrorCode::unsupported && tree.players.size() == 3) << error.text();
        }
    }
    EXPECT_EQ(methods.size(), 5);
}

TEST(Trees, TheCheckAndTheListOfEquilibriaAgreeWithBruteForce) {
    Watch watch;
    for (int seed = 0; seed < 120; ++seed) {
        const bool hidden = seed % 2 == 0;
        const Tree tree = random_tree(seed, {.depth = 3, .actions = 2, .payoff = 1, .hidden = hidden});
        Behaviour behaviour = find_equilibrium(tree, false, watch).behaviour;
        std::set<Behaviour> stable;
        try_all(behaviour, sets_under(tree, 0, [](int mover) { return mover != Tree::chance; }), [&] {
            if (is_subgame_perfect(tree, behaviour)) {
                stable.insert(behaviour);
                EXPECT_NO_THROW(check::confirm_equilibrium(tree, behaviour, watch)) << seed;
            } else {
                EXPECT_THROW(check::confirm_equilibrium(tree, behaviour, watch), Error) << seed;
            }
        });
        if (hidden) continue;
        std::multiset<Behaviour> listed;
        for (const Equilibrium& found : find_pure_equilibria(tree, watch)) listed.insert(found.behaviour);
        EXPECT_TRUE(std::equal(listed.begin(), listed.end(), stable.begin(), stable.end())) << seed;
    }
}

TEST(Trees, TheReducedStrategicFormHasTheTreesValue) {
    Watch watch;
    for (int seed = 0; seed < 100; ++seed) {
        const Tree tree = random_tree(seed, {.actions = 2, .hidden = true, .constant_sum = true});
        EXPECT_EQ(lp::solve_zero_sum(StrategicForm(tree, "", watch).game.own_matrix(0), watch).value,
                  expected(tree, find_equilibrium(tree, false, watch).behaviour, 0, 0))
            << seed;
    }
}

TEST(Trees, LemkeHowsonEndsAtAnEquilibriumOfDegenerateGames) {
    Watch watch;
    for (int seed = 0; seed < 500; ++seed) {
        std::mt19937 random(seed);
        StrategicGame game{"", {"A", "B"}, {Strings(1 + random() % 7), Strings(1 + random() % 7)}, {}};
        game.payoffs.resize(2 * game.strategies[0].size() * game.strategies[1].size());
        for (Rational& payoff : game.payoffs) payoff = random() % (2 + seed % 4);
        EXPECT_EQ(check::grade(game, lp::lemke_howson(game, watch)).gain, std::vector<Rational>(2)) << seed;
    }
}

TEST(Trees, CasesCoverAllAmountsAndAgreeWithNumbers) {
    Watch watch;
    std::size_t most_cases = 0;
    for (int seed = 0; seed < 60; ++seed) {
        std::mt19937 random(seed);
        Tree tree = random_tree(seed, {.depth = 3, .actions = 2});
        tree.symbols = {"x", "y"};
        for (Number& payoff : tree.outcomes)
            payoff +=
                Rational(static_cast<int>(random() % 5) - 2) * Number::symbol(tree.symbols[random() % 2]);
        const std::vector<Case> cases = find_cases(tree, false, watch);
        most_cases = std::max(most_cases, cases.size());
        for (int trial = 0; trial < 20; ++trial) {
            const Number::Terms amounts{{"x", Rational(1 + random() % 5003) / 1009},
                                        {"y", Rational(1 + random() % 5003) / 1013}};
            const Tree fixed = with_amounts(tree, amounts);
            int holding = 0;
            for (const Case& found : cases) {
                if (std::any_of(found.conditions.begin(), found.conditions.end(),
                                [&](const Number& condition) { return evaluate(condition, amounts) <= 0; }))
                    continue;
                ++holding;
                EXPECT_EQ(evaluate(found.equilibria[0].valuation.at(0)[0], amounts),
                          expected(fixed, find_equilibrium(fixed, false, watch).behaviour, 0, 0));
            }
            EXPECT_EQ(holding, 1) << seed;
        }
    }
    EXPECT_GT(most_cases, 5);
}

TEST(Trees, SymbolsThatNeedMixingAreRefused) {
    const std::string pennies =
        "players A, B\nsymbols x\nA\n  heads: B @guess\n    heads: x\n    tails: -1\n"
        "  tails: B @guess\n    heads: -1\n    tails: 1\n";
    try {
        std::ignore = solve(GameFile{"pennies.tree", pennies});
        FAIL();
    } catch (const Error& error) {
        EXPECT_EQ(error.code, ErrorCode::unsupported);
    }
    // A 2 × 2 game without a saddle is worth (ad - bc) / (a + d - b - c).
    EXPECT_EQ(solve(GameFile{"pennies.tree", pennies, {{"x", "3"}}}).answer().value[0], Rational(2, 6));
}

}  // namespace
}  // namespace whowins::tree

#include "families/tree/solver.hpp"

#include <gtest/gtest.h>

#include <array>
#include <functional>

#include "lp/equilibria.hpp"
#include "lp/program.hpp"
#include "support/random_tree.hpp"
#include "whowins/error.hpp"

namespace whowins::tree {
namespace {

using Index = Tree::Index;

Rational power_of_ten(int exponent) {
    mpz_class power;
    mpz_ui_pow_ui(power.get_mpz_t(), 10, std::abs(exponent));
    return exponent < 0 ? 1 / Rational(power) : Rational(power);
}

// What the first player expects when each player takes their own sets from their own behaviour.
Rational expected(const Tree& tree, const Behaviour& first, const Behaviour& second, Index node = 0) {
    if (tree.is_leaf(node)) return tree.payoffs(node)[0].constant();
    Rational sum;
    tree.for_each_child(node, [&](Index /*action*/, Index child) {
        const Rational& step = step_probability(tree, tree.set_of(node).player == 0 ? first : second, child);
        if (step != 0) sum += step * expected(tree, first, second, child);
    });
    return sum;
}

// Every choice of an action at each of the player's sets; none if there are too many to try.
std::vector<Behaviour> pure_strategies(const Tree& tree, int player) {
    std::vector<Behaviour> strategies{Behaviour(tree.sets.size())};
    for (Index set = 0; set < tree.sets.size(); ++set) {
        if (tree.sets[set].player != player) continue;
        const std::size_t actions = tree.sets[set].actions.size();
        if (strategies.size() * actions > 64) return {};
        for (const Behaviour& strategy : std::exchange(strategies, {})) {
            for (std::size_t action = 0; action < actions; ++action) {
                std::vector<Rational>& mix = strategies.emplace_back(strategy)[set];
                mix.resize(actions);
                mix[action] = 1;
            }
        }
    }
    return strategies;
}

void expect_mixes(const Tree& tree, const Behaviour& behaviour) {
    for (Index set = 0; set < tree.sets.size(); ++set) {
        const int player = tree.sets[set].player;
        if (player == Tree::chance) continue;
        ASSERT_EQ(behaviour[set].size(), tree.sets[set].actions.size());
        Rational total;
        for (const Rational& probability : behaviour[set]) {
            EXPECT_GE(probability, 0);
            total += probability;
        }
        EXPECT_EQ(total, 1);
        for (Index node = tree.sets[set].nodes[0]; node != 0; node = tree.nodes[node].parent) {
            const bool is_own = tree.set_of(tree.nodes[node].parent).player == player;
            EXPECT_FALSE(is_own && step_probability(tree, behaviour, node) == 0 && behaviour[set][0] != 1);
        }
    }
}

// Whether the tree was small enough to compare.
bool compare_with_brute_force(const Tree& tree) {
    SCOPED_TRACE(tree.title);
    Watch watch;
    const Behaviour solved = solve_sequence_form(tree, watch);
    expect_mixes(tree, solved);
    const std::vector<Behaviour> rows = pure_strategies(tree, 0);
    const std::vector<Behaviour> columns = pure_strategies(tree, 1);
    if (rows.empty() || columns.empty()) return false;
    const Rational value = expected(tree, solved, solved);
    for (const Behaviour& row : rows) EXPECT_LE(expected(tree, row, solved), value);
    for (const Behaviour& column : columns) EXPECT_GE(expected(tree, solved, column), value);
    Matrix payoffs(rows.size(), columns.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t column = 0; column < columns.size(); ++column)
            payoffs(row, column) = expected(tree, rows[row], columns[column]);
    }
    EXPECT_EQ(lp::solve_zero_sum(payoffs, watch).value, value);
    return true;
}

void compare_random_trees(int count, const std::function<Rational(const Rational&, std::uint64_t)>& change) {
    int compared = 0;
    for (int seed = 0; seed < count; ++seed) {
        Tree tree =
            testing::random_tree(seed, {.payoff = 1 + seed % 5, .hidden = true, .constant_sum = true});
        std::mt19937_64 random(seed);
        for (std::size_t at = 0; at < tree.outcomes.size(); at += 2) {
            tree.outcomes[at] = change(tree.outcomes[at].constant(), random());
            tree.outcomes[at + 1] = -tree.outcomes[at];
        }
        compared += static_cast<int>(compare_with_brute_force(tree));
    }
    EXPECT_GT(compared, count / 2);
}

Index add_leaf(TreeBuilder& builder, Index parent, Index action, const Rational& payoff) {
    std::vector<Number>& outcomes = builder.tree.outcomes;
    outcomes.insert(outcomes.end(), {payoff, -payoff});
    return builder.add(parent, action, Tree::none, static_cast<Index>(outcomes.size() / 2 - 1));
}

Tree kuhn_poker() {
    TreeBuilder builder;
    builder.tree.players = {"First", "Second"};
    // Three sets, one for each card, at each of: the opening, after a check, after a bet, and after both.
    for (const int player : {0, 1, 1, 0})
        builder.tree.sets.insert(builder.tree.sets.end(), 3, {.player = player, .actions = {"pass", "bet"}});
    builder.tree.sets.push_back({.actions = {"JQ", "JK", "QK", "QJ", "KJ", "KQ"},
                                 .probabilities = std::vector<Rational>(6, Rational(1, 6))});
    const Index root = builder.add(Tree::none, 0, 12);
    for (Index deal = 0; deal < 6; ++deal) {
        const Index first = deal / 2;
        const Index second = (first + 1 + deal % 2) % 3;
        const int showdown = first > second ? 1 : -1;
        const Index opening = builder.add(root, deal, first);
        const Index checked = builder.add(opening, 0, 3 + second);
        const Index bet = builder.add(opening, 1, 6 + second);
        const Index both = builder.add(checked, 1, 9 + first);
        add_leaf(builder, checked, 0, showdown);
        add_leaf(builder, bet, 0, 1);
        add_leaf(builder, bet, 1, 2 * showdown);
        add_leaf(builder, both, 0, -1);
        add_leaf(builder, both, 1, 2 * showdown);
    }
    return std::move(builder).finish();
}

TEST(SequenceForm, KuhnPokerCostsTheFirstPlayerAnEighteenth) {
    const Tree tree = kuhn_poker();
    Watch watch;
    ::testing::internal::CaptureStdout();
    const Behaviour solved = solve_sequence_form(tree, watch);
    EXPECT_EQ(::testing::internal::GetCapturedStdout(), "");
    EXPECT_EQ(expected(tree, solved, solved), Rational(-1, 18));
    EXPECT_EQ(solve_sequence_form(tree, watch), solved);
    EXPECT_TRUE(compare_with_brute_force(tree));
}

TEST(SequenceForm, AgreesWithTheFullStrategicForm) {
    compare_random_trees(200, [](const Rational& payoff, std::uint64_t /*random*/) { return payoff; });
}

TEST(SequenceForm, SeesDifferencesThatFloatingPointCannot) {
    compare_random_trees(60, [](const Rational& payoff, std::uint64_t random) {
        return payoff + random % 7 * power_of_ten(-30);
    });
}

TEST(SequenceForm, TakesPayoffsBeyondTheRangeOfADouble) {
    compare_random_trees(40, [](const Rational& payoff, std::uint64_t random) {
        return payoff * power_of_ten(std::array{-400, -9, 0, 9, 400}[random % 5]);
    });
}

TEST(SequenceForm, TakesEqualPayoffs) {
    compare_random_trees(10, [](const Rational& /*payoff*/, std::uint64_t /*random*/) { return 7; });
}

TEST(SequenceForm, TakesPlayersWhoNeverChoose) {
    for (const int player : {0, 1, Tree::chance}) {
        TreeBuilder builder;
        builder.tree.players = {"First", "Second"};
        builder.tree.sets = {{.player = player, .actions = {"a", "b", "c"}}};
        if (player == Tree::chance) builder.tree.sets[0].probabilities.assign(3, Rational(1, 3));
        const Index root = builder.add(Tree::none, 0, 0);
        for (Index action = 0; action < 3; ++action)
            add_leaf(builder, root, action, std::array{2, 5, -1}[action]);
        EXPECT_TRUE(compare_with_brute_force(std::move(builder).finish()));
    }
}

TEST(SparseSimplex, ExactPivotsFixAGuessThatRoundingSpoiled) {
    // The two programs are one in floating point, but have different optima.
    Watch watch;
    std::size_t pivots = 0;
    for (const int better : {0, 1}) {
        lp::Program program{{{{0, 1}, {1, 1}}}, {1}, {1, 1}};
        program.objective[better] += power_of_ten(-30);
        const lp::Optimum optimum = lp::optimise(program, lp::guess_sparse_basis(program, watch), watch);
        EXPECT_EQ(optimum.primal[better], 1);
        pivots += optimum.pivots;
    }
    EXPECT_EQ(pivots, 1);
}

TEST(SparseSimplex, StopsOnRequest) {
    const std::atomic<bool> stop = true;
    Watch watch({.stop = &stop});
    const lp::Program program{{{{0, 1}, {1, Rational(1, 2)}}, {{0, Rational(1, 2)}, {1, 1}}}, {1, 1}, {1, 1}};
    EXPECT_THROW(lp::guess_sparse_basis(program, watch), Error);
}

}  // namespace
}  // namespace whowins::tree

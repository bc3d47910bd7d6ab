#pragma once

#include <span>
#include <vector>

#include "base/watch.hpp"
#include "model/tree.hpp"

namespace whowins::tree {

/// The number with these amounts in place of its symbols.
Rational evaluate(const Number& number, const Number::Terms& amounts);

/// What a profile of strategies is worth at each node and each information set.
class Valuation {
public:
    /// A player's information set.
    struct Choice {
        /// For each action, one payoff per player. Empty where only another player's mistake leads here, and
        /// Bayes' rule cannot weigh the set's nodes.
        std::vector<std::vector<Number>> values{};
        /// For each of the set's nodes, given that play comes here. Empty where `values` is.
        std::vector<Rational> beliefs{};
        bool reached = false;  ///< Whether play from the root comes here with a positive probability.

        /// Whether the others' play in its subgame leads here, so that the action played must be a best one.
        bool matters = false;
        /// Whether the action has a value, and no other pays the player more.
        std::vector<bool> best{};
    };

    /// `amounts` are values of the symbols at which actions are compared. It refers to the tree.
    Valuation(const Tree& tree, const Behaviour& behaviour, const Number::Terms& amounts, Watch& watch);

    /// One payoff per player.
    [[nodiscard]] std::span<const Number> at(Tree::Index node) const;
    [[nodiscard]] const Choice& choice(Tree::Index set) const { return choices_[set]; }

private:
    void lift_payoffs(const Behaviour& behaviour, Watch& watch);
    void add_weighed(std::span<Number> sums, const Rational& weight, Tree::Index node) const;
    void value_choice(Tree::Index set, const std::vector<Rational>& weights, const Number::Terms& amounts);

    const Tree& tree_;
    std::vector<Tree::Index> slots_;  ///< Nodes whose play is certain share the slot of their child.
    std::vector<std::size_t> first_value_;
    std::vector<Number> values_;
    std::vector<Choice> choices_;
};

}  // namespace whowins::tree

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/source.hpp"
#include "base/text.hpp"
#include "whowins/number.hpp"

namespace whowins {

/// A game in extensive form. Nodes are in depth-first order, with children in the order of their set's
/// actions. So a subtree is a stretch of nodes, and a loop backward meets children before their parent.
struct Tree {
    using Index = std::uint32_t;
    static constexpr Index none = ~Index{0};
    static constexpr int chance = -1;

    /// Nodes that their player cannot tell apart. Each chance node has a set of its own.
    struct InformationSet {
        int player = chance;
        std::string name{};                     ///< Empty, or unlike that of the player's other sets.
        Strings actions{};                      ///< At least one; none is empty, and no two are alike.
        std::vector<Rational> probabilities{};  ///< Chance's, which add to 1.
        std::vector<Index> nodes{};             ///< In written order.
        Span span{};                            ///< Where the file first has it.
    };

    struct Node {
        Index parent = none;
        Index action = 0;      ///< Of the parent's set.
        Index end = 0;         ///< Just past this node's subtree, so its next sibling if it has one.
        Index set = none;      ///< `none` at a leaf.
        Index outcome = none;  ///< At a leaf.
    };

    [[nodiscard]] bool is_leaf(Index node) const { return nodes[node].set == none; }
    [[nodiscard]] const InformationSet& set_of(Index node) const { return sets[nodes[node].set]; }
    [[nodiscard]] std::span<const Number> payoffs(Index leaf) const {
        return std::span(outcomes).subspan(nodes[leaf].outcome * players.size(), players.size());
    }
    /// The action that leads to a node other than the root.
    [[nodiscard]] const std::string& label(Index node) const {
        return set_of(nodes[node].parent).actions[nodes[node].action];
    }
    /// Calls `visit(action, child)` for each child.
    template <class Visit>
    void for_each_child(Index node, const Visit& visit) const {
        for (Index child = node + 1, action = 0; child < nodes[node].end; child = nodes[child].end)
            visit(action++, child);
    }

    /// The labels that lead to a node, or "start". A long way is abridged, and then has the node's number.
    [[nodiscard]] std::string path(Index node) const;
    /// A set's name, or else the path of its first node.
    [[nodiscard]] std::string place(Index set) const;
    [[nodiscard]] bool hides_anything() const;
    /// Whether there are two players, and their payoffs always add to the same amount.
    [[nodiscard]] bool has_constant_sum() const;

    std::string title;
    Strings players;  ///< None is empty, and no two are alike.
    Strings symbols;  ///< Positive amounts, in which payoffs are linear.
    std::vector<Node> nodes;
    std::vector<InformationSet> sets;  ///< In the order in which the nodes first meet them.
    std::vector<Number> outcomes;      ///< One payoff per player for each outcome. Leaves may share one.
};

/// For each set, the probability of each action; nothing for chance's sets.
using Behaviour = std::vector<std::vector<Rational>>;

Behaviour first_actions(const Tree& tree);

inline void play_only(std::vector<Rational>& probabilities, Tree::Index action) {
    probabilities.assign(probabilities.size(), 0);
    probabilities[action] = 1;
}

/// The probability of the step from a node's parent to it.
inline const Rational& step_probability(const Tree& tree, const Behaviour& behaviour, Tree::Index node) {
    const Tree::Index set = tree.nodes[tree.nodes[node].parent].set;
    return (tree.sets[set].player == Tree::chance ? tree.sets[set].probabilities
                                                  : behaviour[set])[tree.nodes[node].action];
}

/// The first set at which its player has forgotten what they knew or did; `Tree::none` if recall is perfect.
Tree::Index find_forgetful_set(const Tree& tree);

/// For each node, whether no information set has nodes both inside and outside its subtree.
std::vector<bool> find_subgames(const Tree& tree);

/// The same game with numbers in place of some symbols.
Tree with_amounts(Tree tree, const Number::Terms& amounts);

/// Makes a `Tree` from nodes that arrive with each parent before its children.
class TreeBuilder {
public:
    /// Adds a node; `set` is an index into `tree.sets`, or `Tree::none` for a leaf with this `outcome`.
    Tree::Index add(Tree::Index parent, Tree::Index action, Tree::Index set,
                    Tree::Index outcome = Tree::none);
    /// Puts nodes and sets in order, and drops sets that have no node. Each action needs its one child.
    Tree finish() &&;

    Tree tree;  ///< The caller fills in all but the nodes, and the sets' lists of them.
};

}  // namespace whowins

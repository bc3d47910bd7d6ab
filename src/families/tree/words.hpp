// Phrases about a tree that its summary, worked solution and picture share.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "document/document.hpp"
#include "families/tree/cases.hpp"
#include "model/tree_view.hpp"

namespace whowins::tree {

/// Puts one equilibrium into words. Long names are shortened. It refers to the tree and the equilibrium.
class Words {
public:
    Words(const Tree& tree, const ValuedEquilibrium& equilibrium, bool in_decimals);

    /// A number in decimals, if they were asked for.
    [[nodiscard]] Number as_asked(const Number& number) const;

    /// The first player's payoff if that tells all, else everyone's.
    [[nodiscard]] std::string value(std::span<const Number> payoffs) const;
    [[nodiscard]] std::string value_at(Index node) const { return value(valuation.at(node)); }
    /// Whose payoffs `value` gives: "A" or "(A, B)".
    [[nodiscard]] std::string whose_values() const;
    /// How many players' payoffs `value` gives.
    [[nodiscard]] std::size_t payoffs_shown() const { return payoffs_shown_; }

    [[nodiscard]] std::string player(std::size_t index) const { return shorten(tree.players[index]); }
    /// Who acts at a set: a player, or "chance".
    [[nodiscard]] std::string mover(Index set) const;
    [[nodiscard]] std::string place(Index set) const;
    /// What is played at a player's set: "bet", or "1/3 bet + 2/3 check".
    [[nodiscard]] std::string play(Index set) const;
    /// The action that leads to a node, after its probability if chance or a mixture takes it.
    [[nodiscard]] std::string step(Index node, char separator = ' ') const;
    /// Whether a player takes the action that leads to a node, at least sometimes.
    [[nodiscard]] bool is_chosen(Index node) const;

    const Tree& tree;
    const Behaviour& behaviour;
    const Valuation& valuation;

private:
    std::size_t payoffs_shown_;
    bool in_decimals_;
};

/// The end of a path, which tells more than its start, in at most `most` characters.
std::string shorten_path(const std::string& path, std::size_t most = 60);

/// The top of a tree: as many whole levels as a page can hold.
struct Excerpt {
    struct Node {
        Index node;
        std::size_t depth;
        bool is_cut = false;  ///< Play goes on, but none of its children is shown.
    };

    std::vector<Node> nodes;  ///< In the tree's order.
    std::string left_out{};   ///< In sentences; empty if the tree is whole.
};

/// Of a node with many branches, it keeps those that are chosen before the others.
Excerpt take_excerpt(const Words& words, std::size_t usual_nodes, const TreeView& view = {});

/// As much of the tree as was asked for, or else as fits a page.
Diagram draw_tree(const Words& words, const TreeView& view = {});

}  // namespace whowins::tree

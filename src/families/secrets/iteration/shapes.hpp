// A public node is what both players know that they both know, and a hand is what one of them has seen there.
// The game that follows a node depends only on its shape: how likely each pair of hands and each position is.
// Liar's Dice has 65,536 public nodes with two four-sided dice each, but 33 shapes.
#pragma once

#include <array>
#include <vector>

#include "families/secrets/graph.hpp"
#include "families/secrets/iteration/iteration.hpp"

namespace whowins::secrets {

template <class Item>
using ForBoth = std::array<Item, 2>;

/// A hand, and one of its moves. A player who does not choose has the one action 0.
struct Slot {
    Index action;
    Index hand;

    friend auto operator<=>(const Slot&, const Slot&) = default;
};

struct Shape {
    struct Edge {
        Index child;
        double weight;  ///< The child's chances add to 1, so this is how much it counts here.
        ForBoth<std::vector<Slot>> from;  ///< For each of the child's hands.
    };

    /// What one slot earns against neighbouring hands of the other player, which all make one move.
    struct Strip {
        Slot own;
        Slot other;  ///< The first of them.
        Index length;
        std::size_t first_amount;
    };

    /// Where a hand goes when its player sees something.
    struct Route {
        Index hand;
        Index sight;
        Index edge;
        Index child_hand;

        friend auto operator<=>(const Route&, const Route&) = default;
    };

    /// One player's side of a shape.
    struct Side {
        [[nodiscard]] Index hands() const { return static_cast<Index>(moves.size()); }
        [[nodiscard]] bool chooses() const { return actions > 1; }

        std::vector<Index> moves;  ///< How many each hand has.
        Index actions = 1;         ///< The most of those.
        bool is_ragged = false;    ///< Whether some hand has fewer.
        std::vector<Strip> strips;
        std::vector<double> amounts;  ///< Expected payments to the first player, in units.
        std::vector<float> rough_amounts;
        std::vector<Route> routes;  ///< Sorted.
    };

    [[nodiscard]] const Route& route(int player, Index hand, Index sight) const;

    ForBoth<Side> sides;
    std::vector<Edge> edges;
    std::vector<ForBoth<Index>> pairs;  ///< The hands that can meet.
};

PayoffRange payoff_range(const Graph& graph, Watch& watch);

/// The shapes of a game of two players. The first is the root, and every edge leads to a later one.
std::vector<Shape> find_shapes(const Graph& graph, const Rational& unit, Watch& watch);

}  // namespace whowins::secrets

// A game's tree, seen one node at a time, so that a branch which is never entered costs nothing.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "model/tree.hpp"
#include "whowins/game.hpp"

namespace whowins {

struct Fork {
    static constexpr int leaf = -2;

    int player = leaf;      ///< Or `Tree::chance`.
    std::size_t depth = 0;  ///< The moves before it.
    Strings labels{};
    std::vector<Rational> probabilities{};  ///< Chance's.
    std::vector<Rational> payoffs{};        ///< At a leaf: all that was paid on the way.
    bool is_guess = false;
};

class Walk {
public:
    virtual ~Walk() = default;

    /// Goes to the root.
    virtual Fork start() = 0;
    /// Goes down a branch of the current node.
    virtual Fork enter(std::size_t branch) = 0;
    /// Goes back to the parent.
    virtual void leave() = 0;
    /// Null at chance, and in a tree that was written out.
    [[nodiscard]] virtual const Key* position() const = 0;
};

/// Where looking ahead stops, and what the first player is then thought to get.
struct Horizon {
    static constexpr int win = 1000;

    /// What an outcome pays the first player at once, on the scale of a guess.
    static Rational score(const Outcome<Key>& outcome, std::size_t players);

    std::size_t depth;
    std::function<Rational(KeyView)> guess;
};

/// Whether the mover is stuck, and that ends the game whatever chance does.
bool is_finished(const Turn& turn);

/// The tree must have no symbols, and outlive the walk.
std::unique_ptr<Walk> walk_through(const Tree& tree);
/// Without a horizon, entering a position that is already on the way is an error. With one, a leaf has only
/// the first player's payoff.
std::unique_ptr<Walk> walk_through(const Game& game, std::optional<Horizon> horizon = {});

}  // namespace whowins

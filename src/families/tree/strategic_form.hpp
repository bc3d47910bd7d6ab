#pragma once

#include <utility>
#include <vector>

#include "base/watch.hpp"
#include "model/strategic_game.hpp"
#include "model/tree.hpp"

namespace whowins::tree {

/// Every cell is written out, and the strategies multiply with each set, so past this the form soon fills
/// memory.
constexpr std::size_t most_cells = 1'000'000;

/// The reduced strategic form of a tree with perfect recall and no symbols.
struct StrategicForm {
    /// An action for each set that the player's own earlier actions allow, in the order of the sets.
    using Strategy = std::vector<std::pair<Tree::Index, Tree::Index>>;

    /// `subject` names the tree in the error for a form of more than `most_cells`.
    StrategicForm(const Tree& tree, const std::string& subject, Watch& watch);

    /// Labels the game's strategies by their actions.
    void name_strategies(const Tree& tree, Watch& watch);
    /// Plays the mixes action by action (Kuhn's theorem). Sets that a mix avoids are left as they are.
    void play(const Profile& profile, Behaviour& behaviour) const;

    StrategicGame game;
    std::vector<std::vector<Strategy>> strategies;  ///< For each player.
};

}  // namespace whowins::tree

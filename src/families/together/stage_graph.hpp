#pragma once

#include <span>
#include <vector>

#include "engine/components.hpp"
#include "model/staged_game.hpp"

namespace whowins::together {

using engine::Index;

/// Every position that play can reach, with the steps of each of its joint choices. The start's come first.
class StageGraph {
public:
    struct Edge {
        Index target;  ///< `no_index` if the game ends.
        Index terms : 31;
        Index is_last : 1;  ///< Of its joint choice.
    };

    StageGraph(const StagedGame& game, Watch& watch);

    [[nodiscard]] Index size() const { return keys.size(); }
    [[nodiscard]] std::span<const Edge> edges_from(Index position) const {
        return edges_.slice(first_edge_[position], first_edge_[position + 1]);
    }
    /// How many choices each player has; 1 for one who waits.
    [[nodiscard]] std::span<const Index> sizes(Index position) const {
        return sizes_.slice(position * players, (position + 1) * players);
    }
    /// Whether two players have something to choose.
    [[nodiscard]] bool is_simultaneous(Index position) const;
    /// Adds the position, and how play comes there, to an error's notes.
    [[nodiscard]] Error placed(Error error, Index position) const;

    const StagedGame& game;
    const std::size_t players;
    engine::KeyIndex keys;
    std::vector<Terms> terms;  ///< A share of the prize counts among the earnings.

private:
    struct Worker;
    struct Expansion;

    void expand(Index position, Worker& worker, Expansion& expansion) const;
    void add(Index position, const Expansion& expansion, Worker& worker, Watch& watch);

    BigArray<Edge> edges_;
    BigArray<std::size_t> first_edge_{1, 0};
    BigArray<Index> sizes_;
    BigArray<Index> parents_;
};

/// "coins = [1, 0]; all choose at once", or "; Ann to move".
std::string position_in_words(const StagedGame& game, KeyView position);

}  // namespace whowins::together

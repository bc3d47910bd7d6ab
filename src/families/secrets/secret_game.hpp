#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "families/secrets/views.hpp"

namespace whowins::secrets {

/// A strategic form or a file of this many nodes is already of little use.
constexpr std::uint64_t most_written_nodes = 1'000'000;
/// Exact values for this many nodes take several gigabytes.
constexpr std::uint64_t most_solved_nodes = 20'000'000;

/// Refuses a game whose tree has more nodes. `fix` says what to do instead.
SizeLimit tree_limit(std::uint64_t most_nodes, std::string fix = "make the game smaller");

/// Two players with the prize or `zero sum`.
bool has_constant_sum(const Game& game);

/// Where a player chooses.
struct InformationSet {
    int player;
    Viewpoint viewpoint;
};

/// Rules without cycles, with their positions and what each player can know.
struct SecretGame {
    SecretGame(std::shared_ptr<const StagedGame> staged, const SizeLimit& limit, Watch& watch);

    [[nodiscard]] std::string name(const InformationSet& set) const {
        return views[set.player].name(set.viewpoint.set);
    }
    [[nodiscard]] const Strings& moves(const InformationSet& set) const {
        return graph.lists[views[set.player].state(set.viewpoint).moves];
    }
    [[nodiscard]] std::vector<std::uint64_t> set_counts() const;
    /// Everyone's viewpoints, after one more step that does not end the game.
    [[nodiscard]] std::vector<Viewpoint> after(std::vector<Viewpoint> viewpoints,
                                               const Graph::Link& link) const;
    /// Calls `visit` for each set, the shallowest first, for as long as it returns true.
    void list_sets(const std::function<bool(const InformationSet&)>& visit, Watch& watch) const;

    std::shared_ptr<const StagedGame> rules;
    Graph graph;
    std::vector<Views> views;  ///< For each player.
};

}  // namespace whowins::secrets

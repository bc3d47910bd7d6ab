#pragma once

#include <map>
#include <mutex>
#include <span>
#include <vector>

#include "families/together/stage_game.hpp"
#include "families/together/stage_graph.hpp"
#include "lp/small_minimax.hpp"

namespace whowins::together {

/// What each position is worth, as fractions or as intervals. With a constant sum only the first player's
/// payoff is kept; without one there are only fractions, since bounds cannot choose among equilibria.
/// Threads may work on different positions at once.
template <class Value>
class StageValues {
public:
    /// One thread's working space.
    struct Room {
        std::vector<Value> cells;
        lp::SmallMinimax minimax;
    };

    StageValues(const StageGraph& graph, Watch& watch);

    [[nodiscard]] std::span<Value> at(Index position) {
        return std::span(values_).subspan(position * width, width);
    }
    [[nodiscard]] std::span<const Value> at(Index position) const {
        return std::span(values_).subspan(position * width, width);
    }
    /// What each joint choice is worth, by the values after it.
    void fill_cells(Index position, std::vector<Value>& cells) const;
    /// Solves the game that those cells make.
    void solve_stage(Index position, Room& room, std::span<Value> value, Profile* mixes = nullptr) const;

    /// In a cycle the values do not tell the mixes, so those are kept.
    void keep(Index position, Profile mixes);
    [[nodiscard]] Profile mixes(Index position) const;

    const std::size_t width;

private:
    const StageGraph& graph_;
    Watch& watch_;
    // A step is worth its payoff plus its weight times what follows. Both include its probability.
    std::vector<Value> weights_;
    std::vector<Value> payoffs_;
    std::vector<std::uint8_t> is_plain_;  // Whether that weight is 1 and that payoff 0.
    std::vector<Value> values_;
    std::mutex keeping_;
    std::map<Index, Profile> kept_;
};

}  // namespace whowins::together

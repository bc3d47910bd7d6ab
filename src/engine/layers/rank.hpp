#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "engine/graph/explorer.hpp"

namespace whowins::engine {

/// A weighted sum of a game's measures that no move lowers, as far as is known.
struct Rank {
    std::vector<std::int64_t> weights;
    bool is_strict;      ///< Every move to another position raises it.
    std::size_t stages;  ///< With fewer, it would make fewer and wider layers.

    [[nodiscard]] std::string describe(const BatchGame& game) const;
};

/// Collects what moves do to the measures, and fits a rank to that.
class RankFitter {
public:
    /// Starts from the moves of the sample, and of some random plays, which reach the end of the game.
    RankFitter(const Task& task, Explorer& sample);

    void add_move(KeyView from, KeyView to);
    [[nodiscard]] Rank fit(std::size_t most_stages) const;

private:
    void play_at_random(Explorer& sample);

    const Task& task_;
    std::set<std::vector<std::int64_t>> changes_;
};

}  // namespace whowins::engine

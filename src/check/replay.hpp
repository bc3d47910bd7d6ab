// Lists a game's positions from `Game::turn` alone: no batches, no mirroring, and none of the engine's
// tables.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "base/watch.hpp"
#include "whowins/game.hpp"

namespace whowins::check {

/// The outcomes of moves that a check replays before it says what is left.
constexpr std::uint64_t most_outcomes = 20'000'000;

/// Numbers the positions that are not final, breadth first, a stretch at a time. It tests any declared
/// symmetry at each.
class Replay {
public:
    using Index = std::uint32_t;
    static constexpr Index ended = ~Index{0};

    Replay(const Game& game, Watch& watch);

    /// Replays the next stretch; false if no position was left.
    bool advance();
    /// The turns of the last stretch, which ends just before `replayed()`.
    [[nodiscard]] std::span<const Turn> turns() const { return turns_; }
    /// Calls `work` with each index of `turns()`, on all threads.
    void for_each_turn(const std::function<void(std::size_t)>& work) const;

    [[nodiscard]] Index replayed() const { return first_move.size() - 1; }
    [[nodiscard]] bool is_complete() const { return replayed() == found_; }
    [[nodiscard]] KeyView key(Index position) const { return {keys_.data() + position * words_, words_}; }
    [[nodiscard]] std::span<const Index> targets_of(Index move) const {
        return {targets.data() + first_outcome[move], targets.data() + first_outcome[move + 1]};
    }
    /// For a complete replay: each position before all that it leads to, or nothing if positions repeat.
    [[nodiscard]] std::optional<std::vector<Index>> forward_order() const;

    std::vector<Index> start;             ///< Where each outcome of the start leads.
    std::vector<Index> first_move{0};     ///< By position.
    std::vector<Index> first_outcome{0};  ///< By move.
    std::vector<Index> targets;           ///< By outcome.

private:
    Index number(const Outcome<Key>& outcome);
    Index& slot_of(KeyView position);

    const Game& game_;
    Watch& watch_;
    std::size_t words_;
    Index found_ = 0;
    std::size_t stretch_ = 1;
    std::vector<std::uint64_t> keys_;
    std::vector<Index> slots_ = std::vector<Index>(16, ended);
    std::vector<Turn> turns_;
};

}  // namespace whowins::check

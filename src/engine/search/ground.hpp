#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/search/search.hpp"
#include "engine/successors.hpp"
#include "whowins/error.hpp"

namespace whowins::engine::search {

/// What every part of the searches of one game shares. Players are never swapped, so keys are the real ones.
class Ground {
public:
    Ground(const StagedGame& game, Watch& watch, const Tuning& tuning);

    /// Adds to an error the position that ends the path, and if the path begins at the start or just after
    /// it, the moves that lead there. Each step of the path may be an image of the real position.
    [[nodiscard]] Error with_route(Error error, const std::vector<Key>& path) const;
    [[nodiscard]] Turn turn_at(const Key& position) const;

    const StagedGame& game;
    Watch& watch;
    const Tuning tuning;
    const Task task;
    const std::size_t words;
    const bool for_prize;
    const Symmetries* const symmetries;
    Crew crew;
    std::unique_ptr<PatternReader> patterns;  ///< Null if the rules fit none.
};

/// Says that a search cannot do what the reason tells, and what to try.
Error refusal(const std::string& reason);

}  // namespace whowins::engine::search

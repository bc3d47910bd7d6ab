#pragma once

#include <cstddef>
#include <cstdint>

#include "rules/program.hpp"

namespace whowins::rules::batch {

/// What a circuit works out for each lane.
struct Job {
    enum class Kind : std::uint8_t {
        moves,  ///< All the moves of a position.
        /// The outcomes of one choice, or joint choice, of `rule`, which is trusted to be legal. The key is
        /// followed by a word for each chooser and argument: its place in its list. Endings and earnings name
        /// the real players, and the discount follows the earnings.
        choice,
        score,  ///< The value of `hint`, as the one earning of an ending.
        /// The moves of `mover`, to be read and never run. Each cell is a word of the key, and of the next
        /// key. The sort of an outcome that goes on is the next mover, and its amounts are as for `choice`.
        formulas,
    };

    /// How many words a lane has beyond its key.
    [[nodiscard]] std::size_t extra_words(const Program& program) const {
        if (kind != Kind::choice) return 0;
        return rule->arguments.size() * (rule->is_together ? program.players.size() : 1);
    }

    Kind kind = Kind::moves;
    const MoveRule* rule = nullptr;
    const Expression* hint = nullptr;
    int mover = 0;
};

}  // namespace whowins::rules::batch

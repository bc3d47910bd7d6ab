#pragma once

#include <cstdint>
#include <optional>

namespace whowins {

/// What a player means to get at least, from some position on, in a game without chance.
struct Aim {
    int player = 0;
    std::int64_t gain = 0;  ///< An amount; or for the prize, 1 to win and 0 not to lose.
    /// To win within so many moves, or not to lose within so many.
    std::optional<std::uint64_t> moves{};
};

}  // namespace whowins

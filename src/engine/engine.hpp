// Solves any `Game`. The engine finds out which method applies:
//
//   every move raises a rank        a table per layer, no stored moves (layers.hpp)
//   a prize, no chance              retrograde analysis (retrograde.hpp)
//   anything else                   backward induction over the stored graph (induction.hpp)
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "base/watch.hpp"
#include "whowins/game.hpp"
#include "whowins/number.hpp"

namespace whowins::engine {

/// When the engine changes gear. Answers do not depend on these; tests move them to reach each path.
struct Tuning {
    std::size_t plain_positions = 200;    ///< Expanded one by one before batches are worth compiling.
    std::size_t sample_positions = 8192;  ///< Explored before looking for a rank.
    std::size_t wide_layer = 16384;       ///< From this size a layer is split among threads.
    bool mirror = true;
};

struct Worth {
    std::vector<Number> value;                ///< One payoff per player.
    std::optional<std::uint64_t> distance{};  ///< Moves to the end, where the result is forced.
};

/// What every reachable position is worth. It refers to its game.
class Solution {
public:
    virtual ~Solution() = default;

    /// The position must be reachable and not final.
    [[nodiscard]] virtual Worth at(KeyView position) const = 0;

    std::string_view method;
    std::uint64_t positions = 0;  ///< Stored: final ones never are, and of two mirror images only one is.
    bool mirrored = false;
    bool has_chance = false;        ///< After the start.
    bool has_telling_ties = false;  ///< Whether two best moves anywhere pay another player differently.
    bool is_verdict = false;        ///< One or two players, a prize, and no chance after the start.
};

std::unique_ptr<Solution> solve(const Game& game, Precision precision, Watch& watch,
                                const Tuning& tuning = {});

struct Statistics {
    std::uint64_t positions = 0;  ///< Final ones included.
    std::uint64_t final_positions = 0;
    std::uint64_t most_moves = 0;
    Rational mean_moves;  ///< Over positions with a move.
    bool cyclic = false;
    std::uint64_t least_depth = 0;
    std::uint64_t most_depth = 0;
    std::optional<mpz_class> plays;  ///< Left out when cyclic, or past 1,000 digits.
};

Statistics measure(const Game& game, Watch& watch, const Tuning& tuning = {});

}  // namespace whowins::engine

// Solves any `Game`. The engine finds out which method applies:
//
//   every move raises a rank        a table per layer, no stored moves (layers.hpp)
//   a prize, no chance              retrograde analysis (retrograde.hpp)
//   anything else                   the stored graph, one component at a time (valuation.hpp)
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
    std::vector<Number> value;                ///< One payoff per player; none if the game cannot be finished.
    std::optional<std::uint64_t> distance{};  ///< Moves to the end, where the result is forced.
    std::optional<std::size_t> move{};        ///< The one played, where the engine has to choose.
};

/// How best play turns out.
struct Forecast {
    std::vector<Number> wins{};  ///< In a game for the prize, each player's chance of taking or sharing it.
    Number undecided{};          ///< The chance of a draw or of endless play.
    std::optional<Number> moves{};  ///< Their expected number, if that is finite.
};

/// For one or two players.
std::vector<Number> chances_of_winning(std::vector<Number> value, const Number& undecided);
Forecast forecast_of(const Worth& verdict);

/// What every reachable position is worth. It refers to its game.
class Solution {
public:
    virtual ~Solution() = default;

    /// The position must be reachable and not final.
    [[nodiscard]] virtual Worth at(KeyView position) const = 0;
    /// Nothing where it would take another pass over a very large game, unless `at_any_cost`.
    [[nodiscard]] virtual std::optional<Forecast> forecast(KeyView position, bool at_any_cost) const = 0;

    std::string_view method;
    bool cyclic = false;  ///< Whether positions repeat; not looked into for a large game with a verdict.
    bool has_other_equilibria = false;  ///< Whether it may have.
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

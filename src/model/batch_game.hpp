// What a game can offer beyond `Game` so that the engine runs fast: many positions at once, in columns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "whowins/game.hpp"

namespace whowins {

constexpr std::size_t batch_lanes = 256;
using Lanes = std::span<const std::uint16_t>;

/// Whether one number tells everyone's payoff. Such a number is always kept as the mover sees it.
inline bool has_one_value(std::size_t players, Scoring scoring) {
    return players == 1 || (players == 2 && scoring != Scoring::earnings);
}

/// A fraction for each lane, not always in lowest terms, with a positive denominator.
struct FractionColumn {
    const std::int64_t* numerator = nullptr;
    const std::int64_t* denominator = nullptr;
};

/// One outcome of the current move, for each of some lanes.
struct OutcomeBlock {
    Lanes lanes;
    Ending ending;                 ///< In a game of one value, player 0 is the mover.
    bool flips = false;            ///< In a game of one value, whether the other player moves next.
    std::int64_t advance = 0;      ///< How much the rank grows.
    FractionColumn probability{};  ///< Null when it is 1.
    std::span<const FractionColumn> earnings{};    ///< Empty, or one column for each value kept.
    std::span<const std::uint64_t* const> next{};  ///< A column for each word of the key.
};

class OutcomeSink {
public:
    virtual ~OutcomeSink() = default;
    virtual void outcomes(const OutcomeBlock& block) = 0;
    /// Closes the current move of these lanes. Moves come in written order.
    virtual void end_move(Lanes lanes, bool stuck) = 0;
};

/// One thread's means to expand batches.
class Expander {
public:
    virtual ~Expander() = default;
    /// Sends the moves of up to `batch_lanes` positions to `sink`. Returns the lanes that it could not
    /// finish: what was sent for them is true but incomplete, and `Game::turn` must be asked.
    virtual Lanes expand(const std::uint64_t* keys, std::size_t count, OutcomeSink& sink) = 0;
};

class BatchProgram {
public:
    virtual ~BatchProgram() = default;
    [[nodiscard]] virtual std::unique_ptr<Expander> expander() const = 0;
};

struct BatchPlan {
    bool mirrored = false;    ///< Keep only positions with player 0 to move, and mirror the others.
    bool final_keys = false;  ///< Give `next` for endings too.
    bool probabilities = true;
    bool checks =
        true;  ///< May be dropped for positions that were all expanded before with no lane unfinished.
    std::vector<std::int64_t> rank_weights{};  ///< A position's rank is this sum of its measures.
};

/// The top bit of the first word of its keys is never set.
class BatchGame : public Game {
public:
    /// Whether two players play by the same rules, so that `mirror` keeps the mover's value.
    [[nodiscard]] virtual bool is_symmetric() const = 0;
    /// Swaps the roles of the two players.
    virtual void mirror(Key& position) const = 0;
    /// Quantities that play may only ever raise or lower, such as the discs on a board.
    [[nodiscard]] virtual std::vector<std::int64_t> measures(KeyView position) const = 0;
    /// Null if the rules are too large to run in batches.
    [[nodiscard]] virtual std::unique_ptr<BatchProgram> compile(const BatchPlan& plan) const = 0;
};

}  // namespace whowins

#pragma once

#include <array>

#include "engine/layers/layers.hpp"

namespace whowins::engine {

/// Thrown with moves, each as two keys, that the rank does not fit.
struct Misfit {
    std::vector<std::pair<Key, Key>> moves;
};
/// Thrown when too few positions can be expanded at a time to repay the work of layers.
struct TooNarrow {};

/// One thread's part of a forward pass. It notes what the moves do, and passes on the positions that they
/// reach.
class Finder : public OutcomeSink {
public:
    Finder(const Layers& layers, Crew& crew, unsigned worker)
        : layers_(layers), crew_(crew), worker_(worker) {}

    /// All that a forward pass needs of moves.
    static BatchPlan plan(const Layers& layers);

    /// For one batch. Throws a `Misfit`.
    void expand(const std::uint64_t* keys, std::size_t count);
    /// Passes on a position of the rank that is being expanded.
    void add_start(const Key& key);

    void outcomes(const OutcomeBlock& block) final;
    void end_move(Lanes lanes) final;
    void restart(std::size_t lane) final;

    Layers::Seen seen;

protected:
    /// Takes positions whose rank is higher by `advance`.
    virtual void add(std::int64_t advance, std::span<const std::uint64_t* const> columns, Lanes lanes) = 0;

    const Layers& layers_;
    Crew& crew_;
    unsigned worker_;

private:
    using Effect = std::tuple<Ending, bool, Key, std::vector<Rational>>;

    void look_for_chance(const OutcomeBlock& block);
    Lanes without_loops(const OutcomeBlock& block);
    void note_misfit(const OutcomeBlock& block, Lanes lanes);

    const std::uint64_t* keys_ = nullptr;
    std::array<std::uint16_t, batch_lanes> others_{};
    std::array<std::optional<Effect>, batch_lanes> first_outcomes_;  ///< Of each lane's current move.
    Misfit misfit_;
};

}  // namespace whowins::engine

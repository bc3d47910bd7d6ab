// The two passes over layers that need not fit in memory, nor on one machine. A layer is a sorted run of
// blocks, each owned by one member of the team. Blocks are cut at the same keys whatever the team and the
// memory, and hold whole batches; so every number comes out as it would in memory.
#pragma once

#include "engine/layers/gleaned.hpp"
#include "engine/layers/layers.hpp"
#include "engine/spill/spill.hpp"

namespace whowins::engine {

/// Where some positions of a layer are scored, in whichever arithmetic.
class Workbench {
public:
    virtual ~Workbench() = default;

    [[nodiscard]] virtual std::size_t bytes_of_row() const = 0;
    /// Takes sorted keys of one layer: those to be scored, or those that they move to.
    virtual void open_part(std::int64_t rank, Keys keys) = 0;
    /// Gives some of the latter their rows. Throws `Overflow`.
    virtual void fill(std::int64_t rank, std::size_t first, const Rows& rows) = 0;
    virtual Gleaned score_part(std::int64_t rank) = 0;
    /// Of the part that was scored. Any thread may call it.
    [[nodiscard]] virtual Rows rows_of_part(std::size_t first, std::size_t count) const = 0;
    virtual void close_parts() = 0;
    /// It is a multiple of the denominator of all rows that were scored here,
    [[nodiscard]] virtual mpz_class common_denominator() const = 0;
    /// and of those that were admitted. Throws `Overflow`.
    virtual void admit(const mpz_class& denominator) = 0;
    /// False if the layer is to be done again.
    virtual bool conclude(Layer& layer, const Gleaned& gleaned) = 0;
};

// Every member of the team must make each of these calls.

/// Lists the keys of each layer. Throws as the pass in memory does.
void find_spilled(Layers& layers);
void score_spilled(Layers& layers, Workbench& bench);
Rows fetch_row(Spill& spill, const Layer& layer, KeyView key);
/// Only the leader has a writer.
void write_spilled(Spill& spill, const std::map<std::int64_t, Layer>& by_rank, SolutionWriter* writer);

}  // namespace whowins::engine

// When no move lowers a rank, the positions of one rank form a layer that depends only on itself and on
// higher ones. A forward pass lists each layer's keys; a backward pass makes the moves again and looks their
// values up. Moves are stored only within a layer, and only while it is solved.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "engine/columns.hpp"
#include "engine/layers/rank.hpp"
#include "engine/store/key_set.hpp"
#include "engine/successors.hpp"

namespace whowins::engine {

constexpr const char* exact_cycles = "positions repeat, and their values are to be exact";
constexpr const char* stalling = "a player can hold play in a cycle without loss";

/// The size of a cache of layers by how far ahead they lie; a prime, since advances often share a factor.
constexpr std::size_t cached_advances = 509;

/// A finished layer's rows in memory, in the order of its keys.
struct StoredRows {
    [[nodiscard]] Rows rows(std::size_t first, std::size_t count) const;

    std::size_t width = 0;  ///< Past the values, columns are kept only for a start or for saving.
    std::vector<PackedColumn> columns{};
    std::vector<mpz_class> long_numerators{};  ///< Row by row, in place of the columns.
    mpz_class denominator{};
};

struct Layer {
    SortedKeys keys{};
    StoredRows values{};
    std::vector<StoredBlock> blocks{};  ///< In place of those two, if layers spill.
    std::uint64_t size = 0;
    std::uint64_t successors = 0;    ///< With repeats; counted only if layers spill.
    Errors errors{};                 ///< If the rows are doubles,
    Errors largest{};                ///< and then also their greatest sizes.
    std::int64_t lowest_source = 0;  ///< The lowest rank that moves here.
    bool has_start = false;
    bool has_loops = false;        ///< Moves from a position to itself.
    bool has_inner_moves = false;  ///< To another position of the layer.
};

/// What the forward pass finds.
struct Layers {
    Layers(const Task& task, const Explorer& sample);

    /// The forward pass. It fits a rank, and fits it again whenever a move breaks it.
    void find(const Traits& known, Explorer& sample);

    /// Calls `work(first, count, worker)` on batches that cover so many positions, on several threads if they
    /// have `shared_from` outcomes.
    void for_each_batch(std::size_t count, std::size_t shared_from,
                        const std::function<void(std::size_t, std::size_t, unsigned)>& work) const;
    [[nodiscard]] bool is_wide(std::size_t count, std::size_t shared_from) const;
    /// Counts positions, and the rounds in which they were expanded. Throws `TooNarrow`.
    void count_rounds(std::uint64_t more_rounds, std::uint64_t more_positions);

    const Task& task;
    Spill* spill;  ///< Null if the layers stay in memory.
    double outcomes_a_position;
    Rank rank{};
    std::map<std::int64_t, Layer> by_rank;
    std::optional<DenseKeys> dense;
    std::uint64_t positions = 0;
    std::uint64_t rounds = 0;

    /// What the moves were seen to do.
    struct Seen {
        bool chance = false;
        bool draws = false;
        bool losses = false;
        bool loops = false;
        bool inner_moves = false;
        bool unfinished_lanes = false;

        void include(const Seen& more);
        friend void parts(auto& bytes, Seen& seen) {
            bytes(seen.chance, seen.draws, seen.losses, seen.loops, seen.inner_moves, seen.unfinished_lanes);
        }
    } seen;
};

/// Throws `Unsuitable`, also where the rules go wrong: the stored graph then shows the way to the error.
std::unique_ptr<Solution> solve_by_layers(const Task& task, const Traits& known, Explorer& sample,
                                          Precision precision);

}  // namespace whowins::engine

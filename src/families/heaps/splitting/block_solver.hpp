#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/big_array.hpp"
#include "families/heaps/splitting/kernels.hpp"
#include "families/heaps/splitting/table.hpp"

namespace whowins::heaps::splitting {

/// The latest heaps as one row of bits for each label, so that one load tries a move from every heap
/// of a block. Heap 0, which no split may leave, and heaps not yet known are in no row.
class RecentRows {
public:
    /// How far before a block the rows go.
    static constexpr std::uint32_t depth = 1 << 16;

    RecentRows(unsigned labels, Watch& watch);

    /// Enters the table's new heaps, and starts a block after them.
    void start_block(const Table& table);
    /// Enters a heap of the block, counted from its start, or takes it out again.
    void flip(std::size_t heap, unsigned label) {
        const std::size_t bit = block_start_ + heap;
        words_[label * stride + bit / 64] ^= std::uint64_t{1} << (bit % 64);
    }
    /// The block's first heaps, which `flip` entered, stay for good.
    void keep(std::size_t heaps) {
        next_heap_ += heaps;
        block_start_ += heaps;
    }

    [[nodiscard]] Rows rows() const { return {words_.data(), stride, block_start_}; }

private:
    /// Rows slide back once they are twice `depth` long. An odd number of cache lines keeps them from
    /// competing for one set of the cache.
    static constexpr std::size_t stride = 2 * depth / 64 + 3 * block_words;

    void slide();

    BigArray<std::uint64_t> words_;
    std::uint64_t next_heap_ = 1;
    std::size_t block_start_ = depth;  ///< The bit for `next_heap_`.
};

/// Adds heaps to a table a block at a time, for as long as their values are common.
class BlockSolver {
public:
    /// Whether the next block is likely to be all common, and blocks quicker than single heaps.
    [[nodiscard]] static bool suits(const Table& table);

    BlockSolver(Table& table, Watch& watch);

    /// Once the table's colouring or largest value has changed, it needs a new solver.
    [[nodiscard]] bool is_current() const;
    /// Adds up to `count` heaps, at most `usable_heaps`, and returns how many. If they are fewer, the next
    /// heap is rare or has a new largest value.
    std::size_t add_block(std::size_t count);

private:
    /// A step that goes back further than the rows do.
    struct LongStep {
        std::uint64_t distance;
        unsigned label;
    };

    void add_step(std::uint64_t distance, unsigned label);
    void learn_steps();
    void follow_steps();
    void follow_long_steps(std::size_t count);
    std::size_t guess(std::size_t count);
    std::size_t check(std::size_t count);
    /// Returns the first heap of `wanting` that does not reach this rare rank, or `block_heaps`.
    std::size_t witness(unsigned rank, HeapBits& wanting);

    Table& table_;
    Colouring colouring_;
    unsigned largest_;
    unsigned labels_;
    unsigned rank_count_;
    RecentRows recent_;
    std::uint64_t start_ = 0;  ///< The block's first heap.

    // The steps that can reach a common value: those that split off a rare part, or do not split.
    StepsByBit steps_;
    std::vector<LongStep> long_steps_;
    std::size_t rare_heaps_learnt_ = 0;
    std::vector<Wake> wakes_;  ///< The steps within a block, for each common rank that they start from.
    std::size_t wake_length_ = 0;

    std::vector<Step> unsplit_steps_;
    std::vector<std::vector<Step>> witnesses_;  ///< By rare rank, splits that have reached it.

    std::vector<HeapBits> reaching_;  ///< By common rank.
    std::vector<HeapBits> sums_;
    std::vector<RankSets> reached_;
    std::array<std::uint16_t, block_heaps> ranks_{};
    std::array<std::vector<std::uint16_t>, 2> common_values_;  ///< By the heap's parity, then by rank.
    std::vector<HeapBits> having_;                             ///< By value.
    std::vector<HeapBits> wanting_;                            ///< By rare rank.
};

}  // namespace whowins::heaps::splitting

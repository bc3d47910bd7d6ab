#pragma once

#include <cstdint>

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

}  // namespace whowins::heaps::splitting

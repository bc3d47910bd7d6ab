#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace whowins::heaps::splitting {

/// The same on every processor, so that the work counted is too.
constexpr std::size_t block_heaps = 512;
constexpr std::size_t block_words = block_heaps / 64;

/// Loads start on whole bytes, so they may miss the last few heaps of a block.
constexpr std::size_t usable_heaps = block_heaps - 8;
/// Ranks are followed this many at a time, and so come in multiples of it.
constexpr unsigned ranks_at_once = 4;

/// One bit for each heap of a block.
struct alignas(64) HeapBits {
    std::array<std::uint64_t, block_words> words{};
};

/// For each heap of a block, one bit for each of 64 ranks.
struct alignas(64) RankSets {
    std::array<std::uint64_t, block_heaps> of_heap{};
};

/// The ranks that one heap lets later ones reach. It stands at `origin`; the zeros before that let a
/// vector start on any heap of a group of that size.
struct Wake {
    static constexpr std::size_t origin = 8;
    std::array<std::uint64_t, origin + block_heaps> ranks{};
};

/// A move that any large heap n has: it reaches the label of heap n - `distance`, xor `label`.
struct Step {
    std::uint32_t distance;
    std::uint32_t label;
};

/// Steps by their distance modulo 8, each list sorted by label.
using StepsByBit = std::array<std::vector<Step>, 8>;

/// A row of bits for each label, set at the heaps that have it.
struct Rows {
    const std::uint64_t* words;
    std::size_t stride;       ///< Words from one row to the next.
    std::size_t block_start;  ///< The bit of each row that stands for the block's first heap.
};

/// The inner loops, compiled for one instruction set.
struct Kernels {
    /// The least part from `first` to `last` with values[part] ^ values[rest - part] == wanted, or
    /// `last` + 1.
    std::uint64_t (*find_split)(const std::uint16_t* values, std::uint64_t rest, std::uint64_t first,
                                std::uint64_t last, std::uint16_t wanted);

    /// Adds to `reaching`, for each common rank, the heaps from which one of `steps` reaches it. Only the
    /// first `usable_heaps` bits come out right. `sums` is room for eight times `reaching`, and one more.
    void (*follow)(const Rows& rows, const StepsByBit& steps, std::span<HeapBits> reaching, HeapBits* sums);

    /// Turns the heaps that reach each of 64 ranks into the ranks that each heap reaches. Spoils `heaps`.
    void (*transpose)(HeapBits* heaps, RankSets& ranks);

    /// Gives each heap in turn the least rank that it does not reach, and adds that rank's wake to the
    /// heaps after it. Each rank has `reached.size()` wakes, none longer than `wake_length`. Stops at
    /// a heap that reaches all ranks below `rank_count`, and returns how many heaps have a rank.
    std::size_t (*guess)(std::span<RankSets> reached, const Wake* wakes, std::size_t wake_length,
                         std::size_t rank_count, std::span<std::uint16_t> ranks);

    /// Strikes from `wanting` the heaps from which one of `steps` reaches `label`, until none is left.
    /// Returns how many steps it tried.
    std::size_t (*strike)(const Rows& rows, unsigned label, std::span<const Step> steps, HeapBits& wanting);
};

/// The best that this processor can run.
[[nodiscard]] Kernels find_kernels();

}  // namespace whowins::heaps::splitting

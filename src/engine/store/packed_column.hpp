#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "base/big_array.hpp"
#include "base/parallel.hpp"
#include "base/watch.hpp"

namespace whowins::engine {

/// Calls `work(from, to)` on stretches that cover so many items. They begin at multiples of 256, and are long
/// enough to be worth a thread even if an item takes only a nanosecond.
template <class Work>
void for_each_stretch(unsigned threads, std::size_t items, const Work& work) {
    constexpr std::size_t stretch = 1 << 15;
    const auto take = [&](std::size_t task, unsigned /*worker*/) {
        work(task * stretch, std::min(items, (task + 1) * stretch));
    };
    parallel_for(threads, (items + stretch - 1) / stretch, std::cref(take));
}

/// Whole numbers in blocks of 256, each kept as its distance from the block's least, in as few bytes as that
/// needs. Sorted keys and small values shrink severalfold, and any one can be read at once.
class PackedColumn {
public:
    PackedColumn() = default;
    /// `at(index)` is asked twice for each index, from any thread.
    template <class At>
    PackedColumn(std::size_t size, const At& at, Watch& watch);

    [[nodiscard]] std::int64_t operator[](std::size_t index) const {
        const Block& block = blocks_[index / block_size];
        return with_width(block.width,
                          [&]<class Offset>(Offset) { return read<Offset>(block, index % block_size); });
    }
    /// Writes them all, `stride` words apart.
    void unpack(std::uint64_t* to, std::size_t stride, Watch& watch) const;

private:
    static constexpr std::size_t block_size = 256;

    struct Block {
        std::int64_t least;
        std::uint64_t first_byte : 60;
        std::uint64_t width : 4;
    };

    template <class Visit>
    static auto with_width(std::size_t width, const Visit& visit) -> decltype(visit(std::uint8_t{})) {
        return width == 1   ? visit(std::uint8_t{})
               : width == 2 ? visit(std::uint16_t{})
               : width == 4 ? visit(std::uint32_t{})
                            : visit(std::uint64_t{});
    }

    template <class Offset>
    [[nodiscard]] std::int64_t read(const Block& block, std::size_t place) const {
        Offset offset;
        std::memcpy(&offset, &bytes_[block.first_byte + place * sizeof offset], sizeof offset);
        return static_cast<std::int64_t>(static_cast<std::uint64_t>(block.least) + offset);
    }

    /// Calls `work(block, first, count)` for each.
    template <class Work>
    void for_each_block(Watch& watch, const Work& work) const {
        for_each_stretch(watch.threads(), size_, [&](std::size_t from, std::size_t to) {
            for (std::size_t first = from; first < to; first += block_size)
                work(first / block_size, first, std::min(block_size, to - first));
        });
    }

    std::size_t size_ = 0;
    BigArray<Block> blocks_;
    BigArray<std::uint8_t> bytes_;
};

template <class At>
PackedColumn::PackedColumn(std::size_t size, const At& at, Watch& watch) : size_(size) {
    blocks_.resize_unfilled((size + block_size - 1) / block_size);
    for_each_block(watch, [&](std::size_t block, std::size_t first, std::size_t count) {
        std::int64_t least = at(first);
        std::int64_t most = least;
        for (std::size_t index = first; index < first + count; ++index) {
            least = std::min<std::int64_t>(least, at(index));
            most = std::max<std::int64_t>(most, at(index));
        }
        const std::uint64_t span = static_cast<std::uint64_t>(most) - least;
        blocks_[block] = {least, 0, span >> 8 == 0 ? 1U : span >> 16 == 0 ? 2U : span >> 32 == 0 ? 4U : 8U};
    });
    std::size_t bytes = 0;
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
        blocks_[block].first_byte = bytes;
        bytes += blocks_[block].width * std::min(block_size, size - block * block_size);
    }
    watch.expect(bytes);
    bytes_.resize_unfilled(bytes);
    for_each_block(watch, [&](std::size_t block, std::size_t first, std::size_t count) {
        const std::int64_t least = blocks_[block].least;
        std::uint8_t* __restrict to = &bytes_[blocks_[block].first_byte];
        with_width(blocks_[block].width, [&]<class Offset>(Offset) {
            for (std::size_t place = 0; place < count; ++place) {
                const auto offset =
                    static_cast<Offset>(static_cast<std::uint64_t>(at(first + place)) - least);
                std::memcpy(to + place * sizeof offset, &offset, sizeof offset);
            }
        });
    });
}

inline void PackedColumn::unpack(std::uint64_t* to, std::size_t stride, Watch& watch) const {
    for_each_block(watch, [&](std::size_t index, std::size_t first, std::size_t count) {
        const Block block = blocks_[index];
        with_width(block.width, [&]<class Offset>(Offset) {
            for (std::size_t place = 0; place < count; ++place)
                to[(first + place) * stride] = read<Offset>(block, place);
        });
    });
}

}  // namespace whowins::engine

// A block is some neighbouring positions of a layer: their sorted keys, and a row of whole numbers for each.
// The same bytes serve the disk, the network and a saved solution. Whatever reads them throws `Damaged`.
#pragma once

#include "engine/store/bytes.hpp"
#include "engine/store/sorted_keys.hpp"

namespace whowins::engine {

constexpr std::size_t most_rows_of_block = 1 << 16;

/// Row after row. What the numbers mean is told by `Columns`.
struct Rows {
    [[nodiscard]] std::size_t size() const { return (words.size() + longs.size()) / width; }
    [[nodiscard]] mpz_class whole(std::size_t at) const;
    /// Appends a row of others, which have the same width and denominator.
    void add(const Rows& others, std::size_t place);
    /// Cancels what the denominator shares with every number, so that equal values have equal bytes.
    void reduce();

    std::size_t width = 1;
    mpz_class denominator = 1;
    std::vector<std::int64_t> words{};
    std::vector<mpz_class> longs{};  ///< In place of the words.
};

/// Each key as its distance from the one before.
void write_keys(ByteWriter& to, KeyView keys, std::size_t words);
/// Appends them.
void read_keys(ByteReader& from, std::size_t words, Keys& keys);
/// Column by column, which compresses better.
void parts(ByteWriter& to, const Rows& rows);
void parts(ByteReader& from, Rows& rows);

/// A block's two frames. The second repeats the first key, so that it cannot pass for another block's.
std::string frame_keys(KeyView keys, std::size_t words, bool is_quick = false);
std::string frame_rows(KeyView first, Rows rows);
void unframe_keys(std::string_view frame, std::size_t words, Keys& keys);
Rows unframe_rows(std::string_view frame, KeyView first);

/// Where some bytes lie in a file.
struct Extent {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;

    friend void parts(auto& bytes, Extent& extent) { bytes(extent.offset, extent.size); }
};

/// Where a block's frames are.
struct StoredBlock {
    Key first{};
    std::size_t count = 0;
    Extent keys{};
    Extent rows{};
    std::size_t owner = 0;  ///< The member of a team whose file has them.

    friend void parts(auto& bytes, StoredBlock& block) {
        bytes(block.first, block.count, block.keys, block.rows, block.owner);
    }
};

/// The last of the blocks that begins at the key or before it; null if none does.
const StoredBlock* block_for(std::span<const StoredBlock> blocks, KeyView key);

}  // namespace whowins::engine

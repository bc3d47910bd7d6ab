#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>

#include "engine/store/sorted_keys.hpp"
#include "model/batch_game.hpp"

namespace whowins::engine {

/// Where keys are short enough to be their own index: a bit for each that is found, and later its place in
/// its layer. Only the pages that keys fall in take memory.
class DenseKeys {
public:
    explicit DenseKeys(std::size_t bits)
        : bits_(bits), seen_(BigArray<std::uint64_t>::zeroed((std::size_t{1} << bits) / 64 + 1)) {}

    /// Appends the keys of these lanes that were not seen before. Any thread may call it, if it says so.
    void add(const std::uint64_t* column, Lanes lanes, Keys& found, bool is_shared);
    /// Once all are found. False if they lie so far apart that hash tables would take far less room.
    bool make_places(std::uint64_t positions, Watch& watch);
    void place(const Keys& layer, Watch& watch);
    void find(const std::uint64_t* column, Lanes lanes, Index* __restrict found) const {
        for_each_lane(lanes, [=, places = places_.data()](std::size_t i, std::size_t lane) {
            found[i] = places[column[lane]];
        });
    }

private:
    std::size_t bits_;
    BigArray<std::uint64_t> seen_;
    BigArray<Index> places_;
};

/// The keys of one layer while they are found. It is split into shards once several threads add to it.
///
/// A key of one word leaves its slot some spare bits. So keys that differ only in their lowest bits share a
/// slot, and with it a cache miss:
///
///     [ key without its lowest n bits | 2^n bits, one for each value of those ]
class KeySet {
public:
    KeySet(std::size_t words, std::size_t key_bits);

    /// One thread's keys for a set, which wait in a queue for each shard so that a lock is taken once for
    /// many.
    class Queues {
    public:
        void add(KeySet& set, std::span<const std::uint64_t* const> columns, Lanes lanes, Watch& watch);
        void flush(KeySet& set, Watch& watch);

    private:
        Keys entries_;  ///< Those of one block, and then the queues.
        std::vector<std::uint32_t> waiting_;
    };

    /// Makes room for about so many slots in use, in at least so many shards. No thread may be adding.
    void prepare(std::size_t slots, std::size_t shards, Watch& watch);
    /// The list of keys that were new, in no order. Keys known to be new may be appended directly.
    Keys& found(std::size_t shard) { return shards_[shard].found; }
    /// Empties those lists.
    Keys take_found(Watch& watch);
    [[nodiscard]] std::size_t slots_in_use() const;

private:
    struct alignas(64) Shard {
        std::mutex adding;
        BigArray<std::uint64_t> slots;  ///< A slot of zeros is empty; a long key has its top bit set.
        int slot_bits = 0;
        std::size_t used = 0;
        Keys found;
    };

    /// These take keys as slots hold them, and call them entries.
    template <std::size_t fixed>
    std::size_t make_entries(std::span<const std::uint64_t* const> columns, Lanes lanes,
                             std::uint64_t* entries) const;
    template <std::size_t fixed>
    [[nodiscard]] std::uint64_t hash_of(const std::uint64_t* entry) const;
    template <std::size_t fixed>
    void add(Shard& shard, const std::uint64_t* entries, std::size_t count, Watch& watch);
    void reserve(Shard& shard, std::size_t used, Watch& watch);
    void move_in(const BigArray<std::uint64_t>& slots);

    std::size_t words_;
    int low_bits_ = 0;
    int shard_bits_ = 0;  ///< A hash is [ its shard | its slot | the rest ].
    std::deque<Shard> shards_{1};
};

}  // namespace whowins::engine

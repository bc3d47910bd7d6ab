#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/big_array.hpp"
#include "base/watch.hpp"

namespace whowins::engine::search {

/// What a position is worth to its mover: an amount, or for the prize `horizon - d` for a win in d moves,
/// its negative for a loss, and 0 for a draw. So "at least 1" is a win of any length.
using Value = std::int32_t;
constexpr Value horizon = 100'000'000;

struct Bounds {
    Value low = -horizon;
    Value high = horizon;
    int effort = 0;  ///< The bits of the count of expansions that they took; 0 if nothing is known.
};

/// Proved bounds under whole keys. It may forget any of them. Threads may share it, except while it grows.
///
/// A slot is a key, with its bounds in the top bits of the key's last word if they fit and else in a word of
/// their own. The top bit of a bucket's first word, which no key uses, is its lock.
class BoundsTable {
public:
    /// With `is_narrow` it tells only wins, draws and losses apart, and may hold twice as many.
    BoundsTable(std::size_t words, std::size_t key_bits, bool is_narrow, std::uint64_t most_bytes);

    /// Unless it is inlined first, g++ finds that it has no effect, and drops the call.
    [[gnu::always_inline]] void prefetch(std::uint64_t hash) const {
        const std::uint64_t* bucket = bucket_of(hash);
        __builtin_prefetch(bucket);
        if (bucket_words_ > line_words) __builtin_prefetch(bucket + line_words);
    }
    /// A key that is absent, as most are, takes no lock.
    [[nodiscard]] Bounds find(const std::uint64_t* key, std::uint64_t hash) const {
        std::uint64_t* bucket = bucket_of(hash);
        bool may_hold = false;
        for (std::size_t at = 0; at < bucket_words_; at += slot_words_)
            may_hold |= (load(bucket + at) & first_word_mask_) == key[0];
        return may_hold ? find_in(bucket, key) : Bounds();
    }
    /// Adds to what is known of the key, and tells whether that filled an empty slot.
    bool store(const std::uint64_t* key, std::uint64_t hash, Bounds bounds);

    void count_filled(std::uint64_t slots) { filled_.fetch_add(slots, std::memory_order_relaxed); }
    [[nodiscard]] bool wants_to_grow() const;
    /// Doubles if there is memory for that, and otherwise never asks again.
    void grow(Watch& watch);

    bool is_shared = false;  ///< Whether several threads are using it.

private:
    static constexpr std::size_t line_words = 8;
    static constexpr std::uint64_t lock_bit = std::uint64_t{1} << 63;

    static std::uint64_t load(const std::uint64_t* word) { return __atomic_load_n(word, __ATOMIC_RELAXED); }

    [[nodiscard]] std::size_t index_of(std::uint64_t hash) const { return (hash >> 32) * buckets_ >> 32; }
    [[nodiscard]] std::uint64_t* bucket_at(std::size_t index) const {
        return starts_[index >> segment_bits_] +
               (index & ((std::size_t{1} << segment_bits_) - 1)) * bucket_words_;
    }
    [[nodiscard]] std::uint64_t* bucket_of(std::uint64_t hash) const { return bucket_at(index_of(hash)); }
    [[nodiscard]] Bounds find_in(std::uint64_t* bucket, const std::uint64_t* key) const;
    [[nodiscard]] bool holds(const std::uint64_t* slot, const std::uint64_t* key) const;
    [[nodiscard]] Bounds bounds_in(const std::uint64_t* slot) const;
    [[nodiscard]] std::uint64_t packed(Bounds bounds) const;
    void lock(std::uint64_t* bucket) const;
    void unlock(std::uint64_t* bucket) const;
    void take_room(std::size_t buckets);
    void split(std::size_t bucket);

    std::size_t words_;
    int bound_bits_;
    int bounds_shift_;
    std::size_t slot_words_;
    std::size_t bucket_words_;
    std::uint64_t last_word_mask_;   ///< The key's bits in its last word.
    std::uint64_t first_word_mask_;  ///< And in its first.
    std::uint64_t buckets_ = 0;
    std::uint64_t most_buckets_;
    /// It grows by whole segments, since moving a block would break up its huge pages.
    int segment_bits_;
    std::vector<BigArray<std::uint64_t>> segments_;
    std::vector<std::uint64_t*> starts_;
    std::vector<std::uint64_t> saved_;
    alignas(64) std::atomic<std::uint64_t> filled_ = 0;
};

}  // namespace whowins::engine::search

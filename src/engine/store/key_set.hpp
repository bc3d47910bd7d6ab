#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "base/big_array.hpp"
#include "base/hash.hpp"
#include "base/watch.hpp"
#include "whowins/game.hpp"

namespace whowins::engine {

/// A key's hash is [ 6 bits: its shard of a wide layer | 58 bits: its place in the shard ].
constexpr std::size_t most_shards = 64;
inline std::size_t shard_of(std::uint64_t hash, std::size_t shards) { return hash >> 58 & (shards - 1); }
inline std::size_t home_slot(std::uint64_t hash, std::size_t slots) {
    return static_cast<std::size_t>(static_cast<unsigned __int128>(hash << 6) * slots >> 64);
}

constexpr std::uint64_t vacant = ~std::uint64_t{0};

/// Lets the common one-word key be compiled without loops.
///
/// Narrow layers of one-word keys use a linear hash. Counters then hardly collide, and as a move adds the
/// same amount to every key, sorted keys probe in order. In a full table that order would pile keys up.
template <bool wide>
struct KeyShape {
    std::size_t given_words;
    bool linear = false;

    [[nodiscard]] std::size_t words() const { return wide ? given_words : 1; }
    [[nodiscard]] std::uint64_t hash(const std::uint64_t* key) const {
        return linear ? *key * 0x9E3779B97F4A7C15ULL >> 6 : hash_words({key, words()});
    }
    [[nodiscard]] bool same(const std::uint64_t* left, const std::uint64_t* right) const {
        for (std::size_t word = 0; word < words(); ++word) {
            if (left[word] != right[word]) return false;
        }
        return true;
    }
    void copy(const std::uint64_t* from, std::uint64_t* to) const {
        for (std::size_t word = 0; word < words(); ++word) to[word] = from[word];
    }
};

/// The keys of one shard: a hash table while they are found, then a list in the order of their hashes.
class KeySet {
public:
    KeySet(std::size_t words, bool linear) : words_(words), linear_(linear) {}

    [[nodiscard]] bool is_linear() const { return linear_; }

    [[nodiscard]] std::size_t size() const { return size_; }

    void reserve(std::size_t keys, Watch& watch);
    void add(const std::uint64_t* keys, std::size_t count, Watch& watch);
    void close();

    /// These two are for a closed set.
    [[nodiscard]] const std::uint64_t* key(std::size_t index) const { return &slots_[index * words_]; }
    [[nodiscard]] std::size_t find(KeyView key) const;

private:
    template <bool wide>
    void insert(const std::uint64_t* keys, std::size_t count);
    template <bool wide>
    void sort_into(BigArray<std::uint64_t>& sorted);

    void compact(BigArray<std::uint64_t>& slots) const;

    std::size_t words_;
    bool linear_;
    std::size_t size_ = 0;
    std::size_t room_ = 0;  ///< Keys that fit before the table must grow.
    BigArray<std::uint64_t> slots_;
};

}  // namespace whowins::engine

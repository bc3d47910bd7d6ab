#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace whowins {

/// Folds one more word into a hash whose high bits are well mixed.
inline std::uint64_t mix(std::uint64_t hash, std::uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15ULL;
    return (hash ^ hash >> 32) * 0xD6E8FEB86659FD93ULL;
}

inline std::uint64_t hash_words(std::span<const std::uint64_t> words) {
    std::uint64_t hash = 0;
    for (const std::uint64_t word : words) hash = mix(hash, word);
    return hash;
}

struct WordsHash {
    std::size_t operator()(std::span<const std::uint64_t> words) const { return hash_words(words); }
};

}  // namespace whowins

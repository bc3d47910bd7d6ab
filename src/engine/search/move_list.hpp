#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/hash.hpp"

namespace whowins::engine::search {

/// With one player or two, the mover is the lowest bit of a key.
constexpr std::uint64_t mover_bit = 1;

/// A move without its next position.
struct Edge {
    std::int64_t gain;   ///< What the mover earns; or for the prize, 1 for a win and -1 for a loss.
    std::uint16_t name;  ///< Tells which bits of the key it flips, and so is alike at many positions.
    bool ends;
    std::uint8_t length;  ///< How many moves it counts for; a `stuck` that ends the game is none.
};

inline std::uint16_t name_of_move(const std::uint64_t* from, const std::uint64_t* to, std::size_t words) {
    std::uint64_t hash = 1 + (from[0] & mover_bit);
    for (std::size_t word = 0; word < words; ++word) hash = mix(mix(hash, word), from[word] ^ to[word]);
    return static_cast<std::uint16_t>(hash >> 48);
}

/// The moves of one position in written order. It keeps its room from one use to the next.
struct MoveList {
    void make_room(std::size_t moves, std::size_t words) {
        if (moves <= room) return;
        room = moves + moves / 2;
        edges.resize(room);
        keys.resize(room * words);
    }

    std::size_t size = 0;
    std::size_t room = 0;
    std::vector<Edge> edges;
    std::vector<std::uint64_t> keys;  ///< One for each edge; meaningless if it ends the game.
};

}  // namespace whowins::engine::search

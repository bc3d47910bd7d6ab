// How a solve named and grouped its positions, as plain data. A saved solution holds this, so it can be read
// however later releases pack, mirror, fold or rank theirs.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "whowins/game.hpp"

namespace whowins {

/// A position is its mover and its cells: those of each variable in declared order, row by row. A cell's
/// place is its value less the lowest of its range.
struct KeyScheme {
    /// Where a key holds a cell's place. The mover has the lowest bits of word 0.
    struct Field {
        std::size_t word = 0;
        int shift = 0;
        std::int64_t low = 0;
        std::int64_t high = 0;
    };
    /// How a cell of an image comes from a cell of the position.
    struct Origin {
        std::size_t cell = 0;
        bool reverses = false;
        std::vector<std::uint32_t> table{};  ///< The new place for each old one; empty to keep or reverse it.
    };
    using Image = std::vector<Origin>;
    struct Stretch {
        std::size_t first = 0;
        std::size_t count = 0;
    };
    /// A part of the rank.
    struct Term {
        enum class Kind : std::uint8_t {
            mover,   ///< The number of the player to move.
            sum,     ///< Of the cells.
            others,  ///< How many cells are not `mark`.
        };

        Kind kind = Kind::mover;
        std::int64_t weight = 0;
        std::int64_t mark = 0;
        std::vector<std::size_t> cells{};
    };
    struct Address {
        std::int64_t rank;
        Key key;
    };

    /// Nothing if no key can hold the position.
    [[nodiscard]] std::optional<Address> address_of(const std::vector<std::int64_t>& cells, int mover) const;
    /// Whether every number in it refers to something, so that `address_of` is safe.
    [[nodiscard]] bool is_sound() const;

    std::size_t words = 1;
    std::vector<Field> fields{};
    std::optional<Image> mirror{};  ///< First, if player 1 is to move, this is applied and player 0 moves.
    std::vector<Stretch> sorted{};  ///< Then each of these is put in rising order,
    std::vector<Image> images{};    ///< and the least key is taken among the result and these images of it.
    std::vector<Term> rank{};
};

/// The order of keys: each is read as a number whose last word is the highest.
inline bool precedes(KeyView left, KeyView right) {
    std::size_t word = left.size() - 1;
    while (word > 0 && left[word] == right[word]) --word;
    return left[word] < right[word];
}

}  // namespace whowins

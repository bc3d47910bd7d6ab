#pragma once

#include <cstdint>
#include <vector>

#include "rules/program.hpp"

namespace whowins::rules {

/// Where each cell lies in a key. A field holds `cell - low` in as few bits as its range needs, and never
/// straddles two words. The top bit of a word stays clear unless one field needs all 64.
///
///     word 0:  [0][ ...  | cell 1 | cell 0 | mover ]      word 1:  [0][ ... | cell k ]
///
/// The variables that most moves touch lie highest, so that sorted keys come in runs that agree on them.
class Layout {
public:
    struct Field {
        std::size_t word = 0;
        int shift = 0;
        int bits = 0;
        std::int64_t low = 0;
        std::int64_t high = 0;
        std::size_t variable = 0;
        std::size_t mirror = 0;  ///< The cell that belongs to the other of two players, or this one.
        bool holds_player = false;
        bool is_fixed = false;  ///< Never assigned, so its range is its first value.

        [[nodiscard]] std::uint64_t mask() const {
            return bits == 0 ? 0 : ~std::uint64_t{0} >> (64 - bits) << shift;
        }
        /// A field holds its value's place in its range, from 0 to this.
        [[nodiscard]] std::uint64_t last() const { return static_cast<std::uint64_t>(high) - low; }
        [[nodiscard]] std::uint64_t place(KeyView key) const { return (key[word] & mask()) >> shift; }
        [[nodiscard]] std::int64_t read(KeyView key) const {
            return static_cast<std::int64_t>(place(key) + low);
        }
    };

    /// Bits that mirroring moves together.
    struct Crossing {
        std::size_t from_word;
        std::size_t to_word;
        int up;  ///< Places; down if negative.
        std::uint64_t mask;

        [[nodiscard]] std::uint64_t moved(std::uint64_t word) const {
            return up >= 0 ? (word & mask) << up : (word & mask) >> -up;
        }
    };

    /// `is_fixed` tells the cells that keep their first value, if any are known to.
    explicit Layout(const Program& program, const std::vector<bool>& is_fixed = {});

    /// The cells must be within their ranges.
    [[nodiscard]] Key pack(const std::vector<std::int64_t>& cells, int mover) const;
    void unpack(KeyView key, std::vector<std::int64_t>& cells) const;
    [[nodiscard]] std::uint64_t mover_mask() const { return (std::uint64_t{1} << mover_bits) - 1; }
    [[nodiscard]] int mover(KeyView key) const { return static_cast<int>(key[0] & mover_mask()); }
    /// The bits of a key that hold the mover and these variables.
    [[nodiscard]] Key bits_of(const std::vector<bool>& variables) const;
    /// The first cell outside its range, or the number of cells.
    [[nodiscard]] std::size_t first_stray(const std::vector<std::int64_t>& cells) const;
    /// The same position with two players' roles swapped.
    [[nodiscard]] Key mirrored(KeyView key) const;

    std::vector<Field> fields;
    std::vector<std::size_t> cells_upward;  ///< The cells in the order of their fields.
    std::vector<Crossing> crossings;        ///< For two players: together they mirror all but the mover.
    std::size_t words = 1;
    std::size_t bits = 0;  ///< Up to the top of the last field.
    int mover_bits;

private:
    void find_crossings();
};

}  // namespace whowins::rules

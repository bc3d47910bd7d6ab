#pragma once

#include <cstdint>
#include <vector>

#include "rules/program.hpp"

namespace whowins::rules {

/// Where each cell lies in a key. A field holds `cell - low` in as few bits as its range needs, and never
/// straddles two words. The top bit of a word stays clear unless one field needs all 64.
///
///     word 0:  [0][ ...  | cell 1 | cell 0 | mover ]      word 1:  [0][ ... | cell k ]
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
    };

    /// A weighted count of one variable's cells: their sum, or how many are not `blank`.
    struct Measure {
        std::size_t variable;
        bool is_sum;
        std::int64_t blank;
    };

    explicit Layout(const Program& program);

    /// The cells must be within their ranges.
    [[nodiscard]] Key pack(const std::vector<std::int64_t>& cells, int mover) const;
    void unpack(KeyView key, std::vector<std::int64_t>& cells) const;
    [[nodiscard]] int mover(KeyView key) const { return static_cast<int>(key[0] & ((1U << mover_bits) - 1)); }
    /// The first cell outside its range, or the number of cells.
    [[nodiscard]] std::size_t first_stray(const std::vector<std::int64_t>& cells) const;

    std::vector<Field> fields;
    std::vector<Measure> measures;
    std::size_t words = 1;
    int mover_bits;
};

/// Whether the moves treat two players alike: they never name one, nor rely on their order.
bool treats_players_alike(const Program& program);

}  // namespace whowins::rules

#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/big_array.hpp"
#include "base/watch.hpp"

namespace whowins::heaps {

/// Who wins each position that a search has settled. Positions lie end to end, so that a look-up touches
/// memory twice at most.
class KnownPositions {
public:
    [[nodiscard]] std::optional<bool> wins(std::u16string_view position) const;
    /// The position must be new, and shorter than 2^15.
    void add(std::u16string_view position, bool wins, Watch& watch);

private:
    [[nodiscard]] std::u16string_view position_at(std::size_t start) const;
    void index(std::size_t start);

    BigArray<char16_t> records_;  ///< Twice the length, plus 1 for a win; then the position.
    /// The high bits of a position's hash over where it starts, or 0.
    BigArray<std::uint64_t> slots_{64, 0};
    std::size_t size_ = 0;
};

}  // namespace whowins::heaps

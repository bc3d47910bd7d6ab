#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace whowins::heaps::splitting {

/// Sorts the values of a heap into common and rare, so that a split reaches a common value just when
/// one of its parts is common and the other rare.
///
/// A label is a value written another way: `2 * rank + 1` if it is common, `2 * rank` if it is rare.
/// Ranks keep the order of the values of one colour, and the label that a split reaches is the xor of
/// the labels of its parts.
struct Colouring {
    unsigned mask = 1;         ///< A value is common if it has an odd number of these bits...
    unsigned alternates = 0;   ///< ...but if this is 1, the colours swap at every other heap:
    unsigned take_parity = 0;  ///< those that differ in parity from what a splitting move takes.

    [[nodiscard]] unsigned colour(std::uint64_t heap, unsigned value) const {
        return static_cast<unsigned>(__builtin_parity(value & mask)) ^ (alternates & (heap ^ take_parity));
    }
    [[nodiscard]] bool is_common(std::uint64_t heap, unsigned value) const {
        return colour(heap, value) != 0;
    }

    /// The value without the mask's lowest bit, which its colour gives back. The mask must not be 0.
    [[nodiscard]] unsigned rank(unsigned value) const {
        return (value & below()) | ((value >> 1) & ~below());
    }
    [[nodiscard]] unsigned label(std::uint64_t heap, unsigned value) const {
        return 2 * rank(value) + colour(heap, value);
    }
    [[nodiscard]] unsigned value(std::uint64_t heap, unsigned label) const {
        const unsigned spread = ((label / 2) & below()) | (((label / 2) & ~below()) << 1);
        return colour(heap, spread) == label % 2 ? spread : spread | (below() + 1);
    }

    friend bool operator==(const Colouring&, const Colouring&) = default;

private:
    [[nodiscard]] unsigned below() const { return ~mask & (mask - 1); }
};

/// For each value, how many even and how many odd heaps have it. The size is a power of two.
using Census = std::vector<std::array<std::int64_t, 2>>;

/// The colouring that leaves fewest heaps rare; its mask is never 0. It may alternate only if all
/// splitting moves take amounts of one parity, `take_parity`.
[[nodiscard]] Colouring best_colouring(const Census& census, std::optional<unsigned> take_parity);

}  // namespace whowins::heaps::splitting

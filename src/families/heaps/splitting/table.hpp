#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/big_array.hpp"
#include "base/watch.hpp"
#include "families/heaps/splitting/kernels.hpp"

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

/// The moves of an octal game, sorted by what they leave.
struct Moves {
    Moves(std::vector<std::uint8_t> code, bool unequal_parts);

    std::vector<std::uint8_t> digits;
    bool unequal;
    std::vector<std::uint32_t> leaving_one;  ///< The amounts that may be taken to leave one heap.
    std::vector<std::uint32_t> leaving_two;
};

struct Split {
    std::uint32_t take;
    std::uint64_t part;  ///< The smaller one.
};

/// The Grundy values found so far, and the way to find one more.
class Table {
public:
    Table(Moves moves, Watch& watch);

    [[nodiscard]] const Moves& moves() const { return moves_; }
    [[nodiscard]] const Kernels& kernels() const { return kernels_; }
    [[nodiscard]] std::uint64_t size() const { return values_.size(); }
    [[nodiscard]] std::span<const std::uint16_t> values() const { return values_.slice(0, values_.size()); }
    [[nodiscard]] unsigned largest() const { return largest_; }
    [[nodiscard]] const Colouring& colouring() const { return colouring_; }
    /// All rare heaps but heap 0, which is no part of a split. Ascending.
    [[nodiscard]] const std::vector<std::uint64_t>& rare_heaps() const { return rare_heaps_; }

    [[nodiscard]] std::uint64_t work() const { return work_; }
    void count_work(std::uint64_t work) { work_ += work; }

    /// Computes the next heap.
    void add_heap();
    /// Appends values that are common and, once `cut` has dropped the wrong ones, at most `largest()`.
    void add_guesses(std::span<const std::uint16_t> values);
    void cut(std::uint64_t size) { values_.resize_unfilled(size); }
    /// A split of `heap` that reaches `value` with a smaller part of at least `least_part`. Small parts
    /// come first.
    [[nodiscard]] std::optional<Split> find_split(std::uint64_t heap, unsigned value,
                                                  std::uint64_t least_part);
    /// How many heaps had this value when the colouring was last chosen.
    [[nodiscard]] std::int64_t frequency(unsigned value) const {
        return value < census_.size() ? census_[value][0] + census_[value][1] : 0;
    }
    /// Chooses the colouring that suits the values so far.
    void recolour();

private:
    /// The largest that the smaller part may be when `rest`, at least 1, is split.
    [[nodiscard]] std::uint64_t last_part(std::uint64_t rest) const {
        return (rest - (moves_.unequal ? 1 : 0)) / 2;
    }
    void make_room(std::uint64_t heaps);
    void mark_unsplit(std::uint64_t heap);
    void mark_small_parts(std::uint64_t rest, std::uint64_t parts);
    void mark_rare_parts(std::uint64_t rest, std::uint64_t above);
    [[nodiscard]] unsigned least_unreached(std::uint64_t heap);

    Moves moves_;
    Watch& watch_;
    Kernels kernels_ = find_kernels();
    BigArray<std::uint16_t> values_{1, 0};
    std::uint64_t room_ = 0;  ///< How many values the watch has allowed.
    unsigned largest_ = 0;
    unsigned bound_ = 2;  ///< A power of two above every value, and so above every xor of them.
    std::vector<std::uint8_t> marks_;
    Colouring colouring_;
    std::vector<std::uint64_t> rare_heaps_;
    Census census_;
    std::uint64_t counted_ = 1;  ///< The first heap that is not in the census.
    std::uint64_t work_ = 0;
};

}  // namespace whowins::heaps::splitting

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/big_array.hpp"
#include "base/watch.hpp"
#include "families/heaps/splitting/colouring.hpp"
#include "families/heaps/splitting/kernels.hpp"

namespace whowins::heaps::splitting {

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

// Sprague and Grundy: a heap's value is the least that no move reaches, and a split reaches the xor
// of its parts' values. Few of the splits need be marked one by one. Those with a small part reach
// most values, and each value that they miss is sought among the others a vector at a time.
//
// Sparse spaces (Berlekamp, Conway and Guy, Winning Ways, chapter 4): only a split with a rare part
// reaches a common value. So once those are marked, a common value that is missing needs no search.
#include "families/heaps/splitting/table.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>
#include <limits>

#include "whowins/error.hpp"

namespace whowins::heaps::splitting {
namespace {

constexpr std::uint64_t searched_per_mark = 16;  // A search reads this many splits in the time of one mark.
/// Marking this many splits for each possible value leaves few values to be searched for.
constexpr std::uint64_t small_parts_per_value = 4;

}  // namespace

Moves::Moves(std::vector<std::uint8_t> code, bool unequal_parts)
    : digits(std::move(code)), unequal(unequal_parts) {
    for (std::uint32_t take = 0; take < digits.size(); ++take) {
        if ((digits[take] & 2) != 0) leaving_one.push_back(take);
        if ((digits[take] & 4) != 0) leaving_two.push_back(take);
    }
}

Table::Table(Moves moves, Watch& watch) : moves_(std::move(moves)), watch_(watch) {}

void Table::add_heap() {
    const std::uint64_t heap = size();
    const unsigned value = least_unreached(heap);
    if (value > std::numeric_limits<std::uint16_t>::max()) {
        throw Error(ErrorCode::limit, "the game has a Grundy value past the limit of 65535");
    }
    make_room(1);
    values_.push_back(static_cast<std::uint16_t>(value));
    largest_ = std::max(largest_, value);
    assert(value <= bound_);
    if (value == bound_) bound_ *= 2;
    if (!moves_.leaving_two.empty() && !colouring_.is_common(heap, value)) rare_heaps_.push_back(heap);
}

void Table::add_guesses(std::span<const std::uint16_t> values) {
    make_room(values.size());
    values_.append(values);
}

void Table::make_room(std::uint64_t heaps) {
    if (size() + heaps <= room_) return;
    const std::uint64_t more = std::max<std::uint64_t>(heaps, 1 << 16);
    watch_.expect(more * sizeof(std::uint16_t));
    room_ = size() + more;
}

unsigned Table::least_unreached(std::uint64_t heap) {
    marks_.assign(bound_ + 1, 0);
    mark_unsplit(heap);
    const std::uint64_t small_parts = small_parts_per_value * bound_;
    const bool sparse = rare_heaps_.size() * searched_per_mark < heap;
    for (const std::uint32_t take : moves_.leaving_two) {
        if (take >= heap) break;
        mark_small_parts(heap - take, small_parts);
        if (sparse) mark_rare_parts(heap - take, small_parts);
    }
    work_ += 20 + bound_ / 16;

    const std::uint8_t* marks = marks_.data();
    for (unsigned value = 0;; ++value) {
        value =
            static_cast<const std::uint8_t*>(std::memchr(marks + value, 0, marks_.size() - value)) - marks;
        if (value == bound_ || (sparse && colouring_.is_common(heap, value))) return value;
        if (!find_split(heap, value, small_parts + 1)) return value;
    }
}

void Table::mark_unsplit(std::uint64_t heap) {
    if (heap < moves_.digits.size() && (moves_.digits[heap] & 1) != 0) marks_[0] = 1;
    for (const std::uint32_t take : moves_.leaving_one) {
        if (take >= heap) break;
        marks_[values_[heap - take]] = 1;
    }
    work_ += moves_.leaving_one.size();
}

void Table::mark_small_parts(std::uint64_t rest, std::uint64_t parts) {
    // Local pointers, because a store of a byte might change any member.
    std::uint8_t* marks = marks_.data();
    const std::uint16_t* values = values_.data();
    const std::uint64_t last = std::min(parts, last_part(rest));
#pragma GCC unroll 4
    for (std::uint64_t part = 1; part <= last; ++part) marks[values[part] ^ values[rest - part]] = 1;
    work_ += last;
}

void Table::mark_rare_parts(std::uint64_t rest, std::uint64_t above) {
    std::uint8_t* marks = marks_.data();
    const std::uint16_t* values = values_.data();
    const std::uint64_t barred = moves_.unequal ? rest : 0;
    const auto first = std::upper_bound(rare_heaps_.begin(), rare_heaps_.end(), above);
    const std::span<const std::uint64_t> parts(first, std::lower_bound(first, rare_heaps_.end(), rest));
    for (const std::uint64_t part : parts) {
        if (2 * part != barred) marks[values[part] ^ values[rest - part]] = 1;
    }
    work_ += parts.size();
}

std::optional<Split> Table::find_split(std::uint64_t heap, unsigned value, std::uint64_t least_part) {
    // The moves take turns, since one may never reach a value that another reaches at once.
    for (std::uint64_t first = least_part; 2 * first <= heap;) {
        const std::uint64_t next = moves_.leaving_two.size() == 1 ? heap : 2 * first + 255;
        for (const std::uint32_t take : moves_.leaving_two) {
            if (take >= heap || last_part(heap - take) < first) break;
            const std::uint64_t last = std::min(next - 1, last_part(heap - take));
            const std::uint64_t part = kernels_.find_split(values_.data(), heap - take, first, last,
                                                           static_cast<std::uint16_t>(value));
            work_ += 15 + (part - first) / searched_per_mark;
            if (part <= last) return Split{take, part};
        }
        first = next;
    }
    return std::nullopt;
}

void Table::recolour() {
    const std::vector<std::uint32_t>& takes = moves_.leaving_two;
    if (takes.empty()) return;
    census_.resize(bound_);
    work_ += size() - counted_ + 20 * bound_;
    for (; counted_ < size(); ++counted_) ++census_[values_[counted_]][counted_ % 2];

    std::optional<unsigned> take_parity = takes[0] % 2;
    for (const std::uint32_t take : takes) {
        if (take % 2 != takes[0] % 2) take_parity.reset();
    }
    const Colouring best = best_colouring(census_, take_parity);
    if (best == colouring_) return;
    colouring_ = best;
    rare_heaps_.clear();
    for (std::uint64_t heap = 1; heap < size(); ++heap) {
        if (!colouring_.is_common(heap, values_[heap])) rare_heaps_.push_back(heap);
    }
    work_ += 2 * size();
}

// Under a mask, rare heaps less common ones is the sum of (-1)^parity(value & mask) over all heaps.
// That is the Walsh-Hadamard transform of the census, so one transform scores every mask.
namespace {

// Walsh and Hadamard's transform: for every mask at once, the counts of even parity less those of odd.
void transform(std::vector<std::int64_t>& counts) {
    for (std::size_t bit = 1; bit < counts.size(); bit *= 2) {
        for (std::size_t low = 0; low < counts.size(); ++low) {
            if ((low & bit) != 0) continue;
            const std::int64_t high = counts[low | bit];
            counts[low | bit] = counts[low] - high;
            counts[low] += high;
        }
    }
}

}  // namespace

Colouring best_colouring(const Census& census, std::optional<unsigned> take_parity) {
    Colouring best;
    std::int64_t least = std::numeric_limits<std::int64_t>::max();
    const unsigned parity = take_parity.value_or(0);
    for (unsigned alternates = 0; alternates <= (take_parity ? 1U : 0U); ++alternates) {
        std::vector<std::int64_t> excess;
        excess.reserve(census.size());
        for (const auto& heaps : census) {
            excess.push_back(heaps[parity] + (alternates != 0 ? -1 : 1) * heaps[1 - parity]);
        }
        transform(excess);
        for (unsigned mask = 1; mask < excess.size(); ++mask) {
            if (excess[mask] >= least) continue;
            least = excess[mask];
            best = {mask, alternates, parity};
        }
    }
    return best;
}

}  // namespace whowins::heaps::splitting

// In a sparse space only the moves that split off a rare part, or do not split, reach common values.
// If a heap is common, its value is the least common one that these few moves miss; and it is common
// just when some move reaches each smaller rare value. So a block of heaps is solved in two passes:
//
// 1. Guess that every heap is common. Moves to heaps before the block are followed for the whole
//    block at once, on rows of bits. Those within it are added as each guess is made.
// 2. Check, again on rows of bits, that each smaller rare value has a witness. The splits that were
//    witnesses for earlier blocks mostly serve again.
//
// By induction the guesses are right up to the first heap that fails the check.
#include "families/heaps/splitting/block_solver.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

namespace whowins::heaps::splitting {
namespace {

constexpr unsigned most_labels = 2048;       // The rows then take 34 MB, and the wakes 68 MB.
constexpr std::size_t most_steps = 1 << 17;  // They are kept sorted, so adding them takes the square of this.
constexpr std::uint64_t every_other_bit = 0x5555'5555'5555'5555;

/// A power of two above every label, and every xor of them. The mask's bits are among the values'.
unsigned count_labels(const Table& table) {
    return std::max(2 * ranks_at_once, std::bit_ceil(table.largest() + 1));
}

/// One more than the greatest rank of a value up to the largest.
unsigned count_ranks(const Table& table) {
    unsigned greatest = 0;
    for (unsigned value = 0; value <= table.largest(); ++value) {
        greatest = std::max(greatest, table.colouring().rank(value));
    }
    return greatest + 1;
}

/// The first heap in `heaps`, or `block_heaps`.
std::size_t first_of(const HeapBits& heaps) {
    for (std::size_t word = 0; word < block_words; ++word) {
        if (heaps.words[word] != 0) return 64 * word + std::countr_zero(heaps.words[word]);
    }
    return block_heaps;
}

void flip(HeapBits& heaps, std::size_t heap) { heaps.words[heap / 64] ^= std::uint64_t{1} << (heap % 64); }

void drop_from(HeapBits& heaps, std::size_t heap) {
    if (heap == block_heaps) return;
    heaps.words[heap / 64] &= (std::uint64_t{1} << (heap % 64)) - 1;
    std::fill(heaps.words.begin() + heap / 64 + 1, heaps.words.end(), 0);
}

}  // namespace

bool BlockSolver::suits(const Table& table) {
    const std::vector<std::uint64_t>& rare = table.rare_heaps();
    const Moves& moves = table.moves();
    // Small games are soon done, and a step never takes a whole heap.
    if (table.size() < 4 * block_heaps + moves.digits.size() || moves.leaving_two.empty()) return false;
    if (moves.digits.size() > RecentRows::depth / 2 || table.largest() >= most_labels) return false;
    if (rare.size() > table.size() / 4 || rare.size() * moves.leaving_two.size() > most_steps) return false;
    // A rare heap wastes the rest of its block, and they come in crowds.
    constexpr std::size_t crowd = 8;
    return rare.size() < crowd || rare[rare.size() - crowd] + crowd * block_heaps / 4 < table.size();
}

BlockSolver::BlockSolver(Table& table, Watch& watch)
    : table_(table),
      colouring_(table.colouring()),
      largest_(table.largest()),
      labels_(count_labels(table)),
      rank_count_(count_ranks(table)),
      recent_(labels_, watch),
      witnesses_(rank_count_),
      reached_((rank_count_ + 63) / 64),
      having_(largest_ + 1),
      wanting_(rank_count_) {
    watch.expect(rank_count_ * reached_.size() * sizeof(Wake));
    wakes_.resize(rank_count_ * reached_.size());
    reaching_.resize(64 * reached_.size());
    sums_.resize(steps_.size() * reaching_.size() + 1);
    for (unsigned parity = 0; parity < 2; ++parity) {
        for (unsigned rank = 0; rank < rank_count_; ++rank) {
            common_values_[parity].push_back(
                static_cast<std::uint16_t>(colouring_.value(parity, 2 * rank + 1)));
        }
    }
    for (const std::uint32_t take : table.moves().leaving_one) {
        // The value stays as it is, so its colour changes only if colours alternate.
        unsplit_steps_.push_back({take, take & colouring_.alternates});
        add_step(take, take & colouring_.alternates);
    }
    table_.count_work(5000 * labels_ + 1000 * wakes_.size());
}

bool BlockSolver::is_current() const {
    return colouring_ == table_.colouring() && largest_ == table_.largest();
}

std::size_t BlockSolver::add_block(std::size_t count) {
    assert(count <= usable_heaps && is_current());
    start_ = table_.size();
    recent_.start_block(table_);
    learn_steps();
    follow_steps();
    follow_long_steps(count);
    const std::size_t guessed = guess(count);
    const std::size_t right = check(guessed);
    for (std::size_t heap = right; heap < guessed; ++heap) recent_.flip(heap, 2 * ranks_[heap] + 1);
    recent_.keep(right);
    table_.cut(start_ + right);
    return right;
}

void BlockSolver::add_step(std::uint64_t distance, unsigned label) {
    if (distance > RecentRows::depth) {
        long_steps_.push_back({distance, label});
        return;
    }
    std::vector<Step>& alike = steps_[distance % 8];
    const auto after = std::upper_bound(alike.begin(), alike.end(), label,
                                        [](unsigned wanted, Step step) { return wanted < step.label; });
    alike.insert(after, {static_cast<std::uint32_t>(distance), label});
    if (distance >= block_heaps || label % 2 != 0) return;
    wake_length_ = std::max<std::size_t>(wake_length_, distance);
    for (unsigned from = 0; from < rank_count_; ++from) {
        const unsigned to = from ^ (label / 2);
        if (to >= rank_count_) continue;
        Wake& wake = wakes_[from * reached_.size() + to / 64];
        wake.ranks[Wake::origin + distance] |= std::uint64_t{1} << (to % 64);
    }
}

void BlockSolver::learn_steps() {
    const std::vector<std::uint32_t>& takes = table_.moves().leaving_two;
    for (; rare_heaps_learnt_ < table_.rare_heaps().size(); ++rare_heaps_learnt_) {
        const std::uint64_t part = table_.rare_heaps()[rare_heaps_learnt_];
        for (const std::uint32_t take : takes)
            add_step(part + take, colouring_.label(part, table_.values()[part]));
    }
}

void BlockSolver::follow_steps() {
    std::fill(reaching_.begin(), reaching_.end(), HeapBits{});
    const unsigned ranks = (rank_count_ + ranks_at_once - 1) / ranks_at_once * ranks_at_once;
    table_.kernels().follow(recent_.rows(), steps_, {reaching_.data(), ranks}, sums_.data());
    for (const std::vector<Step>& alike : steps_) {
        if (!alike.empty()) table_.count_work(ranks * (2 + alike.size()));
    }
    for (std::size_t set = 0; set < reached_.size(); ++set) {
        table_.kernels().transpose(&reaching_[64 * set], reached_[set]);
    }
    table_.count_work(1000 * reached_.size());
}

void BlockSolver::follow_long_steps(std::size_t count) {
    if (long_steps_.empty()) return;
    const std::span<const std::uint16_t> values = table_.values();
    std::array<std::vector<std::uint16_t>, 2> labels;  // By the heap's parity, then by value.
    for (unsigned parity = 0; parity < 2; ++parity) {
        for (unsigned value = 0; value <= largest_; ++value) {
            labels[parity].push_back(static_cast<std::uint16_t>(colouring_.label(parity, value)));
        }
    }
    for (const auto [distance, label] : long_steps_) {
        for (std::size_t heap = distance < start_ ? 0 : distance - start_ + 1; heap < count; ++heap) {
            const std::uint64_t other = start_ + heap - distance;
            const unsigned to = label ^ labels[other % 2][values[other]];
            if (to / 2 >= rank_count_) continue;
            reached_[to / 128].of_heap[heap] |= std::uint64_t{to % 2} << (to / 2 % 64);
        }
    }
    table_.count_work(2 * count * long_steps_.size());
}

std::size_t BlockSolver::guess(std::size_t count) {
    const std::size_t ranked =
        table_.kernels().guess(reached_, wakes_.data(), wake_length_, rank_count_, {ranks_.data(), count});
    std::fill(having_.begin(), having_.end(), HeapBits{});
    std::array<std::uint16_t, block_heaps> values{};
    std::size_t heap = 0;
    for (; heap < ranked; ++heap) {
        values[heap] = common_values_[(start_ + heap) % 2][ranks_[heap]];
        if (values[heap] > largest_) break;
        flip(having_[values[heap]], heap);
    }
    table_.add_guesses({values.data(), heap});  // It may throw, so the rows change only after it.
    for (std::size_t guessed = 0; guessed < heap; ++guessed) recent_.flip(guessed, 2 * ranks_[guessed] + 1);
    table_.count_work(ranked * (15 + reached_.size() * wake_length_ / 16));
    return heap;
}

std::size_t BlockSolver::check(std::size_t count) {
    // 1. A heap wants a witness for each value below its own that is rare for it.
    std::fill(wanting_.begin(), wanting_.end(), HeapBits{});
    HeapBits larger;
    for (unsigned value = largest_ + 1; value-- > 0;) {
        const std::uint64_t rare = (colouring_.is_common(start_, value) ? 0 : every_other_bit) |
                                   (colouring_.is_common(start_ + 1, value) ? 0 : ~every_other_bit);
        HeapBits& wanting = wanting_[colouring_.rank(value)];
        for (std::size_t word = 0; word < block_words; ++word) {
            wanting.words[word] |= larger.words[word] & rare;
            larger.words[word] |= having_[value].words[word];
        }
    }
    // 2. Only heaps before the first failure matter.
    for (unsigned rank = 0; rank < rank_count_; ++rank) {
        drop_from(wanting_[rank], count);
        count = std::min(count, witness(rank, wanting_[rank]));
    }
    return count;
}

std::size_t BlockSolver::witness(unsigned rank, HeapBits& wanting) {
    const auto strike = [&](std::span<const Step> steps) {
        table_.count_work(10 + 3 * table_.kernels().strike(recent_.rows(), 2 * rank, steps, wanting));
    };
    strike(unsplit_steps_);
    strike(witnesses_[rank]);
    for (std::size_t heap = first_of(wanting); heap != block_heaps; heap = first_of(wanting)) {
        const unsigned value = colouring_.value(start_ + heap, 2 * rank);
        const std::optional<Split> split = table_.find_split(start_ + heap, value, 1);
        if (!split) return heap;
        flip(wanting, heap);
        if (split->part + split->take > RecentRows::depth) continue;

        // From every later heap this part is the smaller one, so Grundy's game allows the step too.
        const unsigned part_value = table_.values()[split->part];
        const Step step{static_cast<std::uint32_t>(split->part + split->take),
                        colouring_.label(split->part, part_value)};
        strike({&step, 1});
        // It serves again as often as the other part's value comes up.
        const bool promising = 2 * table_.frequency(value ^ part_value) >= table_.frequency(part_value);
        if (promising) witnesses_[rank].push_back(step);
    }
    return block_heaps;
}

RecentRows::RecentRows(unsigned labels, Watch& watch) {
    watch.expect(labels * stride * sizeof(std::uint64_t));
    words_ = BigArray<std::uint64_t>(labels * stride, 0);
}

void RecentRows::start_block(const Table& table) {
    // Older heaps would slide out before they were read. What the rows hold now goes the same way.
    if (table.size() > next_heap_ + depth) next_heap_ = table.size() - depth;
    while (true) {
        if (block_start_ >= 2 * depth) slide();
        if (next_heap_ == table.size()) return;
        flip(0, table.colouring().label(next_heap_, table.values()[next_heap_]));
        keep(1);
    }
}

void RecentRows::slide() {
    for (std::uint64_t* row = words_.begin(); row != words_.end(); row += stride) {
        std::fill(std::copy(row + depth / 64, row + stride, row), row + stride, 0);
    }
    block_start_ -= depth;
}

}  // namespace whowins::heaps::splitting

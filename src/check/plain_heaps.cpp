#include "check/plain_heaps.hpp"

#include <algorithm>
#include <cassert>

#include "numbers/words.hpp"

namespace whowins::check {
namespace {

/// About a second. A step is one heap of one successor.
constexpr std::uint64_t most_search_steps = 10'000'000;
// A position past either of these would use up those steps anyway.
constexpr std::uint32_t largest_searched_heap = 1000;
constexpr std::size_t most_searched_heaps = 4000;

}  // namespace

std::optional<std::uint32_t> HeapColumn::at(const mpz_class& heap) const {
    if (is_below(heap, numbers.size())) return numbers[to_word(heap)];
    if (!period) return std::nullopt;
    return numbers[period->start + remainder_of(heap - from_word(period->start), period->length)];
}

PlainHeaps::PlainHeaps(const HeapRule& rule, bool misere, std::uint64_t last, std::uint64_t most_moves,
                       Watch& watch)
    : rule_(rule), misere_(misere), watch_(watch) {
    constexpr std::uint64_t cost_of_heap = 16;
    std::vector<std::uint32_t>& numbers = values.numbers;
    std::vector<std::uint64_t> seen_at(1);  // For each value, one more than the last heap with a move to it.
    const bool has_wins = !misere || !rule.splits();
    for (std::uint64_t heap = 0, work = 0; heap <= last && work < most_moves; ++heap) {
        std::uint64_t moves = 0;
        bool leaves_loss = false;
        rule.for_each_move(heap, [&](std::uint64_t /*take*/, std::uint64_t smaller, std::uint64_t larger) {
            seen_at[numbers[smaller] ^ numbers[larger]] = heap + 1;
            leaves_loss = leaves_loss || (misere && has_wins && wins.numbers[larger] == 0);
            ++moves;
        });
        std::uint32_t mex = 0;
        while (mex < seen_at.size() && seen_at[mex] == heap + 1) ++mex;
        if (mex == seen_at.size()) seen_at.resize(2 * seen_at.size());
        numbers.push_back(mex);
        if (has_wins) wins.numbers.push_back((misere ? moves == 0 || leaves_loss : mex != 0) ? 1 : 0);
        work += moves + cost_of_heap;
        if (heap % 64 == 63) watch.advance(64);
    }
}

std::optional<mpz_class> PlainHeaps::value(const mpz_class& heap) const {
    if (const auto known = values.at(heap)) return mpz_class(*known);
    // A Nim heap moves to each smaller one, so by induction its value is its size.
    return rule_.kind == HeapRule::Kind::nim ? std::optional(heap) : std::nullopt;
}

void PlainHeaps::add(Sum& sum, const mpz_class& heap, int count) const {
    if (heap == 0) return;
    if (count > 0) {
        sum.heaps.insert(heap);
    } else {
        assert(sum.heaps.contains(heap));
        sum.heaps.erase(sum.heaps.find(heap));
    }
    const std::optional<mpz_class> own = value(heap);
    sum.total ^= own.value_or(0);
    sum.unknown += own ? 0 : count;
    sum.large += own > 1 ? count : 0;
}

PlainHeaps::Sum PlainHeaps::sum_of(const Heaps& heaps) const {
    Sum sum;
    for (const mpz_class& heap : heaps) add(sum, heap, 1);
    return sum;
}

bool PlainHeaps::is_searched(const Sum& sum) const {
    return misere_ && sum.heaps.size() <= most_searched_heaps &&
           (sum.heaps.empty() || *sum.heaps.rbegin() <= largest_searched_heap);
}

std::optional<bool> PlainHeaps::loses(const Sum& sum) {
    if (sum.heaps.size() <= 1) {
        if (const auto won = wins.at(sum.heaps.empty() ? 0 : *sum.heaps.begin())) return *won == 0;
    }
    if (is_searched(sum)) {
        if (const std::optional<bool> lost = search(sum)) return lost;
    }
    if (sum.unknown > 0 || (misere_ && !rule_.only_subtracts())) return std::nullopt;
    used_theorem = misere_;
    return sum.total == (misere_ && sum.large == 0 ? 1 : 0);
}

std::optional<bool> PlainHeaps::loses_after(Sum& sum, const mpz_class& heap, const Heaps& leave) {
    add(sum, heap, -1);
    for (const mpz_class& part : leave) add(sum, part, 1);
    const std::optional<bool> lost = loses(sum);
    for (const mpz_class& part : leave) add(sum, part, -1);
    add(sum, heap, 1);
    return lost;
}

std::vector<PlainHeaps::Position> PlainHeaps::successors(const Position& position) {
    std::vector<Position> found;
    for (std::size_t index = 0; index < position.size() && steps_ <= most_search_steps; ++index) {
        if (index > 0 && position[index] == position[index - 1]) continue;
        rule_.for_each_move(position[index],
                            [&](std::uint64_t /*take*/, std::uint64_t smaller, std::uint64_t larger) {
                                Position& next = found.emplace_back(position);
                                next[index] = larger;
                                next.push_back(smaller);
                                std::erase(next, 0);
                                std::ranges::sort(next);
                                steps_ += next.size() + 1;
                            });
    }
    watch_.advance();
    return found;
}

std::optional<bool> PlainHeaps::search(const Sum& sum) {
    Position root;
    for (const mpz_class& heap : sum.heaps) root.push_back(to_word<std::uint32_t>(heap));
    struct Frame {
        Position position;
        std::vector<Position> untried;
        bool has_moves;
    };
    std::vector<Frame> path;
    const auto enter = [&](Position position) {
        std::vector<Position> next = successors(position);
        const bool has_moves = !next.empty();
        path.push_back({std::move(position), std::move(next), has_moves});
    };
    if (!is_lost_.contains(root)) enter(root);
    while (!path.empty()) {
        if (steps_ > most_search_steps) return std::nullopt;
        Frame& frame = path.back();
        const auto known = frame.untried.empty() ? is_lost_.end() : is_lost_.find(frame.untried.back());
        if (frame.untried.empty() || (known != is_lost_.end() && known->second)) {
            is_lost_[frame.position] = frame.untried.empty() && frame.has_moves;
            path.pop_back();
        } else if (known == is_lost_.end()) {
            enter(frame.untried.back());
        } else {
            frame.untried.pop_back();
        }
    }
    return is_lost_.at(root);
}

}  // namespace whowins::check

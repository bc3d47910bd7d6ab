#include "check/plain_heaps.hpp"

#include <algorithm>

namespace whowins::check {
namespace {

constexpr std::uint64_t most_search_steps = 10'000'000;  // A step is one heap of one successor.
constexpr std::uint32_t largest_searched_heap = 1000;

}  // namespace

std::optional<std::uint32_t> HeapColumn::at(const mpz_class& heap) const {
    if (heap < numbers.size()) return numbers[heap.get_ui()];
    if (!period) return std::nullopt;
    const mpz_class place = (heap - period->start) % period->length;
    return numbers[period->start + place.get_ui()];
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

std::optional<mpz_class> PlainHeaps::total(const Heaps& heaps) const {
    mpz_class sum;
    for (const mpz_class& heap : heaps) {
        const std::optional<mpz_class> own = value(heap);
        if (!own) return std::nullopt;
        sum ^= *own;
    }
    return sum;
}

std::optional<bool> PlainHeaps::loses(const Heaps& heaps) {
    if (std::ranges::count_if(heaps, [](const mpz_class& heap) { return heap != 0; }) <= 1) {
        if (const auto won = wins.at(heaps.empty() ? 0 : std::ranges::max(heaps))) return *won == 0;
    }
    if (misere_) {
        if (const std::optional<bool> lost = search(heaps)) return lost;
        if (!rule_.only_subtracts()) return std::nullopt;
    }
    const std::optional<mpz_class> sum = total(heaps);
    if (!sum) return std::nullopt;
    used_theorem = misere_;
    const bool is_reversed =
        misere_ && std::ranges::all_of(heaps, [&](const mpz_class& heap) { return *value(heap) <= 1; });
    return *sum == (is_reversed ? 1 : 0);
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

std::optional<bool> PlainHeaps::search(const Heaps& heaps) {
    Position root;
    for (const mpz_class& heap : heaps) {
        if (heap > largest_searched_heap) return std::nullopt;
        if (heap != 0) root.push_back(heap.get_ui());
    }
    std::ranges::sort(root);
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

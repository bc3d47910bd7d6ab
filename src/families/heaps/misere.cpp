// Misere Kayles has a closed rule (Sibert and Conway, 1992): the outcome is that of normal play, except in a
// few families of small heaps. Other rules that split are searched.
#include "families/heaps/misere.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "base/text.hpp"
#include "whowins/error.hpp"

namespace whowins::heaps {
namespace {

[[noreturn]] void fail_too_large(const std::string& limit) {
    throw Error(ErrorCode::limit,
                "misere play of this rule has no closed form here, and the search has a limit of " + limit,
                "use smaller heaps");
}

}  // namespace

bool misere_kayles_differs(const SmallHeaps& heaps) {
    const auto count = [&](std::initializer_list<std::uint64_t> sizes) {
        return std::count_if(heaps.begin(), heaps.end(), [&](std::uint64_t heap) {
            return std::find(sizes.begin(), sizes.end(), heap) != sizes.end();
        });
    };
    const auto only = [&](std::initializer_list<std::uint64_t> sizes) {
        return count(sizes) + count({0}) == std::ssize(heaps);
    };
    const bool odd_small = count({1, 4, 20}) % 2 == 1;
    const bool odd_middle = count({9, 12, 17}) % 2 == 1;
    if (only({1, 4, 5})) return odd_small || count({5}) % 2 == 0;
    if (count({25}) == 1 && only({1, 4, 20, 9, 12, 17, 25}))
        return odd_small && (!odd_middle || only({1, 4, 9, 25}));
    if (!only({1, 4, 20, 9, 12, 17})) return false;
    return !odd_middle || (!odd_small && (only({1, 4, 9}) || (only({1, 4, 12}) && count({12}) == 1)));
}

void MisereSearch::add(Position& position, char16_t heap_class) const {
    if (heap_class == 1 && position.starts_with(char16_t{1})) {
        position.erase(0, 1);
    } else if (heap_class != 0) {
        position.insert(std::upper_bound(position.begin(), position.end(), heap_class), heap_class);
    }
}

void MisereSearch::classify_up_to(std::uint64_t heap) {
    while (class_of_.size() <= heap) {
        std::vector<Position> moves;
        rule_.for_each_move(class_of_.size(),
                            [&](std::uint64_t /*take*/, std::uint64_t smaller, std::uint64_t larger) {
                                Position& parts = moves.emplace_back();
                                add(parts, class_of_[smaller]);
                                add(parts, class_of_[larger]);
                            });
        std::sort(moves.begin(), moves.end());
        moves.erase(std::unique(moves.begin(), moves.end()), moves.end());
        const auto [entry, is_new] = classes_.try_emplace(moves, static_cast<char16_t>(moves_.size()));
        if (is_new) moves_.push_back(std::move(moves));
        class_of_.push_back(entry->second);
        watch_.advance();
    }
}

bool MisereSearch::wins(const SmallHeaps& heaps) {
    Position position;
    std::uint64_t counters = 0;
    for (const std::uint64_t heap : heaps) {
        if (heap > most_counters || (counters += heap) > most_counters)
            fail_too_large(with_commas(most_counters) + " counters");
        classify_up_to(heap);
        add(position, class_of_[heap]);
    }
    return search(position);
}

// Each move takes a counter or adds a heap, so the limit on counters also bounds the depth.
bool MisereSearch::search(const Position& position) {
    if (position.empty()) return true;
    if (++steps_ % 8192 == 0) watch_.advance(8192);
    if (steps_ > most_steps) fail_too_large(with_commas(most_steps) + " steps");
    if (const std::optional<bool> known = known_.wins(position)) return *known;
    const auto settle = [&](bool is_win) {
        known_.add(position, is_win, watch_);
        return is_win;
    };
    Position next;
    for (std::size_t index = position.size(); index-- > 0;) {
        if (index > 0 && position[index] == position[index - 1]) continue;
        for (const Position& parts : moves_[position[index]]) {
            next = position;
            next.erase(index, 1);
            for (const char16_t part : parts) add(next, part);
            if (!search(next)) return settle(true);
        }
    }
    return settle(false);
}

namespace {

constexpr std::uint64_t start_bits = (std::uint64_t{1} << 40) - 1;

std::uint64_t hash_of(std::u16string_view position) { return std::hash<std::u16string_view>{}(position); }

}  // namespace

std::u16string_view KnownPositions::position_at(std::size_t start) const {
    return {records_.data() + start, records_[start - 1] / std::size_t{2}};
}

std::optional<bool> KnownPositions::wins(std::u16string_view position) const {
    const std::uint64_t hash = hash_of(position);
    for (std::size_t at = hash;; ++at) {
        const std::uint64_t slot = slots_[at & (slots_.size() - 1)];
        if (slot == 0) return std::nullopt;
        const std::size_t start = slot & start_bits;
        if ((slot ^ hash) <= start_bits && position_at(start) == position)
            return records_[start - 1] % 2 == 1;
    }
}

void KnownPositions::index(std::size_t start) {
    const std::uint64_t hash = hash_of(position_at(start));
    const std::size_t last = slots_.size() - 1;
    std::size_t at = hash & last;
    while (slots_[at] != 0) at = (at + 1) & last;
    slots_[at] = (hash & ~start_bits) | start;
}

void KnownPositions::add(std::u16string_view position, bool wins, Watch& watch) {
    assert(position.size() < 1U << 15 && !this->wins(position));
    if (2 * ++size_ > slots_.size()) {
        watch.expect(2 * slots_.size() * sizeof(std::uint64_t));
        slots_ = {2 * slots_.size(), 0};
        for (std::size_t start = 1; start <= records_.size(); start += position_at(start).size() + 1)
            index(start);
    }
    records_.push_back(static_cast<char16_t>(2 * position.size() + (wins ? 1 : 0)));
    records_.append(position);
    index(records_.size() - position.size());
}

}  // namespace whowins::heaps

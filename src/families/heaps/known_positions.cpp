#include "families/heaps/known_positions.hpp"

namespace whowins::heaps {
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

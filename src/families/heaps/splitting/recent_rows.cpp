#include "families/heaps/splitting/recent_rows.hpp"

#include <algorithm>

namespace whowins::heaps::splitting {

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

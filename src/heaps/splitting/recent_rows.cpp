#include "heaps/splitting/recent_rows.hpp"

namespace whowins::heaps::splitting {

RecentRows::RecentRows(unsigned labels, Watch& watch) : latest_(labels) {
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
    for (std::size_t label = 0; label < latest_.size(); ++label) {
        if (latest_[label] == 0) continue;
        std::uint64_t* row = &words_[label * stride];
        std::fill(std::copy(row + depth / 64, row + stride, row), row + stride, 0);
    }
    block_start_ -= depth;
}

}  // namespace whowins::heaps::splitting

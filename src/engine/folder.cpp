#include "engine/folder.hpp"

namespace whowins::engine {

Folder::Folder(const Symmetries& classes, std::size_t words)
    : classes_(classes), keys_(words * batch_lanes), columns_(words * batch_lanes) {
    for (std::size_t word = 0; word < words; ++word) next_.push_back(&columns_[word * batch_lanes]);
}

void Folder::outcomes(const OutcomeBlock& block) {
    if (block.ending) return sink_->outcomes(block);
    const std::size_t words = next_.size();
    std::uint64_t* keys = keys_.data();
    for (std::size_t word = 0; word < words; ++word) {
        const std::uint64_t* column = block.next[word];
        for_each_lane(block.lanes,
                      [=](std::size_t i, std::size_t lane) { keys[i * words + word] = column[lane]; });
    }
    classes_.make_canonical(keys, block.lanes.size());
    for (std::size_t word = 0; word < words; ++word) {
        std::uint64_t* column = &columns_[word * batch_lanes];
        for_each_lane(block.lanes,
                      [=](std::size_t i, std::size_t lane) { column[lane] = keys[i * words + word]; });
    }
    OutcomeBlock folded = block;
    folded.next = next_;
    sink_->outcomes(folded);
}

}  // namespace whowins::engine

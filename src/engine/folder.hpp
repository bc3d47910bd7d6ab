#pragma once

#include <vector>

#include "model/batch_game.hpp"
#include "model/search_aids.hpp"

namespace whowins::engine {

/// Passes outcomes on with each next position replaced by that of its class. A rank is the same throughout a
/// class, so the advance holds.
class Folder final : public OutcomeSink {
public:
    Folder(const Symmetries& classes, std::size_t words);

    OutcomeSink& before(OutcomeSink& sink) {
        sink_ = &sink;
        return *this;
    }

    void outcomes(const OutcomeBlock& block) override;
    void end_move(Lanes lanes) override { sink_->end_move(lanes); }
    void restart(std::size_t lane) override { sink_->restart(lane); }

private:
    const Symmetries& classes_;
    OutcomeSink* sink_ = nullptr;
    std::vector<std::uint64_t> keys_;
    std::vector<std::uint64_t> columns_;
    std::vector<const std::uint64_t*> next_;
};

}  // namespace whowins::engine

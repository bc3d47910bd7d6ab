#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/search/ground.hpp"
#include "engine/search/pattern_moves.hpp"

namespace whowins::engine::search {

/// A search's only source of moves, one for each thread: patterns while they pay, and else `Successors`.
class MoveSource final : private OutcomeSink {
public:
    struct Request {
        const std::uint64_t* key;
        MoveList* moves;
    };

    MoveSource(Ground& ground, unsigned worker);

    /// Whether many positions at once cost little more than one.
    [[nodiscard]] bool wants_batches() const { return !patterns_; }
    /// For up to `batch_lanes` positions. Throws an error in the rules, or the refusal of an amount. With
    /// `is_hasty`, the moves are only as good as the real ones: see `Kernels::list_moves`.
    void list(std::span<const Request> requests, bool is_hasty) {
        if (requests.size() == 1 && patterns_ && ground_.for_prize) {
            if (!patterns_->list(requests[0].key, is_hasty, *requests[0].moves))
                list_one_in_batch(requests[0]);
        } else {
            list_each(requests, is_hasty);
        }
    }
    /// Drops the patterns if they do not pay. Call it now and then.
    void review();

    std::size_t failed_request = 0;  ///< After an error.

private:
    void list_each(std::span<const Request> requests, bool is_hasty);
    void list_one_in_batch(const Request& request);
    void run_batch(std::span<const Request> requests);
    void outcomes(const OutcomeBlock& block) override;
    void end_move(Lanes /*lanes*/) override {}
    void restart(std::size_t lane) override { requests_[waiting_[lane]].moves->size = 0; }

    Ground& ground_;
    Successors& successors_;
    std::optional<PatternMoves> patterns_;
    std::span<const Request> requests_;
    std::vector<std::size_t> waiting_;  ///< For each lane, its request.
    std::vector<std::uint64_t> keys_;
};

/// A move of the plain evaluator as a search sees it. Throws the refusal of its amount.
Edge edge_of(const Ground& ground, KeyView position, const Turn& turn, std::size_t move);

}  // namespace whowins::engine::search

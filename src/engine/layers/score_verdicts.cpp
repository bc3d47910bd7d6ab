// With a prize and no chance, a position's row is one `Verdict`. Moves within a layer go to retrograde
// analysis.
#include <deque>

#include "engine/layers/backward.hpp"
#include "engine/verdict.hpp"

namespace whowins::engine {
namespace {

class VerdictScorer final : public Backward<Verdict>::Scorer {
public:
    VerdictScorer(Backward<Verdict>& pass, unsigned worker) : Scorer(pass), worker_(worker) {}

    void score(Backward<Verdict>::Part& part, std::size_t first, std::size_t count,
               std::optional<Retrograde>& within) {
        best_ = &part.rows[first];
        first_ = static_cast<Index>(first);
        within_ = &within;
        std::fill_n(best_, count, -decided);
        std::fill_n(lengths_.begin(), count, 1);
        pass_.expand(part, first, count, worker_, *this);
        // Counting the move keeps the order of verdicts, so it is done for the best one only.
        for (std::size_t lane = 0; lane < count; ++lane)
            best_[lane] = lengths_[lane] == 0 ? best_[lane] : one_move_earlier(best_[lane]);
        pass_.watch.advance(count);
    }

    // Each outcome is a whole move.
    void outcomes(const OutcomeBlock& block) override {
        Verdict* __restrict best = best_;
        if (block.ending) {
            const Verdict verdict = pass_.layers.task.ledger.prize_of_mover(block.ending) * decided;
            return for_each_lane(block.lanes, [&, length = block.length()](std::size_t, std::size_t lane) {
                best[lane] = std::max(best[lane], verdict);
                lengths_[lane] = length;
            });
        }
        const Verdict* __restrict rows = look_up(block);
        if (block.advance == 0)
            return (*within_)->add_moves(worker_, first_, block.lanes, places_.data(), block.flips);
        for_each_lane(block.lanes, [=, places = places_.data(), turned = block.flips ? -1 : 0](
                                       std::size_t i, std::size_t lane) {
            best[lane] = std::max(best[lane], (rows[places[i]] ^ turned) - turned);
        });
    }
    void end_move(Lanes /*lanes*/) override {}
    // A move that is heard twice changes nothing.
    void restart(std::size_t /*lane*/) override {}

private:
    unsigned worker_;
    Verdict* best_ = nullptr;
    std::array<int, batch_lanes> lengths_{};
    Index first_ = 0;
    std::optional<Retrograde>* within_ = nullptr;
};

}  // namespace

Scored score_verdicts(Layers& layers) {
    const Phase phase(layers.task, "solving for verdicts");
    Backward<Verdict> pass(layers, {}, BatchPlan::Form::none);
    std::deque<VerdictScorer> scorers;
    while (scorers.size() < pass.watch.threads()) scorers.emplace_back(pass, scorers.size());
    pass.run([&](Backward<Verdict>::Part& part) {
        std::optional<Retrograde> within;
        if (part.layer.has_inner_moves || part.layer.has_loops) within.emplace(part.size, pass.watch);
        pass.for_each_batch(part, [&](std::size_t first, std::size_t count, unsigned worker) {
            scorers[worker].score(part, first, count, within);
        });
        if (within) within->solve({part.rows.data(), part.size});
        return Gleaned();
    });
    return {};
}

}  // namespace whowins::engine

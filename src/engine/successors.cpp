#include "engine/successors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "model/payoffs.hpp"

namespace whowins::engine {

Successors::Successors(const Task& task, const BatchPlan& plan, const BatchProgram* program)
    : task_(task), plan_(plan), expander_(program != nullptr ? program->expander() : nullptr) {
    if (task.ledger.classes != nullptr) folder_.emplace(*task.ledger.classes, task.ledger.words);
}

void Successors::expand(const std::uint64_t* keys, std::size_t count, OutcomeSink& sink) {
    assert(count > 0 && count <= batch_lanes);
    const std::size_t words = task_.ledger.words;
    positions_ += count;
    if (!expander_) {
        for (std::size_t lane = 0; lane < count; ++lane)
            expand_plainly({&keys[lane * words], words}, static_cast<std::uint16_t>(lane), sink);
        return;
    }
    for (const std::uint16_t lane : expander_->expand(keys, count, folder_ ? folder_->before(sink) : sink)) {
        sink.restart(lane);
        expand_plainly({&keys[lane * words], words}, lane, sink);
    }
    if (task_.watch.seconds() > next_look_) remark_if_slow();
}

void Successors::expand_plainly(KeyView position, std::uint16_t lane, OutcomeSink& sink) {
    const Ledger& ledger = task_.ledger;
    ++plain_;
    failed_lane = lane;
    Turn turn = ledger.game.turn(position, false);
    const int mover = ledger.game.mover(position);
    const auto rank = [&](KeyView key) {
        return plan_.rank_weights.empty() ? 0 : ledger.batch->rank(key, plan_.rank_weights);
    };
    const std::int64_t own_rank = rank(position);
    std::vector<std::uint64_t> room;  // The columns of one lane overlap.
    std::vector<const std::uint64_t*> next;
    std::vector<FixedAmount> earned;
    std::vector<Amounts> earnings;
    for (Move<Key>& move : turn.moves) {
        if (!plan_.final_keys) turn_discounts_into_chance(move.outcomes);
        for (const Outcome<Key>& outcome : move.outcomes) {
            const Step step = ledger.step(mover, outcome);
            const FixedAmount probability(step.probability);
            earned.clear();
            earnings.clear();
            if (!outcome.earnings.empty())
                earned = std::vector<FixedAmount>(step.payoff.begin(), step.payoff.end());
            for (const FixedAmount& amount : earned) earnings.push_back(amount.for_all());
            OutcomeBlock block{
                {&lane, 1}, step.ending,           step.flips, turn.stuck, move.outcomes.size() == 1,
                0,          probability.for_all(), earnings};
            if (!outcome.ending || plan_.final_keys) {
                const Key key = outcome.ending ? outcome.next : ledger.stored(outcome.next);
                room.resize(lane + key.size());
                std::copy(key.begin(), key.end(), room.begin() + lane);
                next.clear();
                for (std::size_t word = 0; word < key.size(); ++word) next.push_back(&room[word]);
                block.next = next;
                block.advance = outcome.ending ? 0 : rank(key) - own_rank;
            }
            sink.outcomes(block);
        }
        if (move.outcomes.size() > 1) sink.end_move({&lane, 1});
    }
    task_.watch.advance();
}

void Successors::report(Effort& effort) const {
    effort.batched += positions_ - plain_;
    effort.plain += plain_;
    if (expander_) expander_->report(effort);
}

void Successors::remark_if_slow() {
    // The plain evaluator is about this many times slower, so from such a share on it takes most of the time.
    constexpr std::uint64_t slowness = 50;
    next_look_ = 2 * task_.watch.seconds();
    Effort effort;
    report(effort);
    const auto worst =
        std::ranges::max_element(effort.plain_by_blame, {}, [](const auto& entry) { return entry.second; });
    if (worst == effort.plain_by_blame.end() || worst->second * slowness < positions_) return;
    task_.watch.note(fmt::format("this is slow because line {} {}. {}", worst->first.line,
                                 worst->first.why.fault, worst->first.why.fix));
}

Crew::Crew(const Task& task, BatchPlan plan, bool in_batches)
    : task_(task), plan_(std::move(plan)), workers_(task.watch.threads()) {
    plan_.mirrored = task.ledger.mirrored;
    plan_.skipped_styles = task.tuning.skipped_styles;
    if (in_batches && task.ledger.batch != nullptr) program_ = task.ledger.batch->compile(plan_);
}

Crew::~Crew() {
    for (const std::unique_ptr<Successors>& worker : workers_) {
        if (worker && task_.profile != nullptr) worker->report(task_.profile->effort);
    }
}

Successors& Crew::operator[](unsigned worker) {
    if (!workers_[worker]) workers_[worker] = std::make_unique<Successors>(task_, plan_, program_.get());
    return *workers_[worker];
}

}  // namespace whowins::engine

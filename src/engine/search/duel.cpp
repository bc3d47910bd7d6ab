// Values, lengths and best moves for two players, all from questions of yes or no. Which move is given never
// depends on what the table happens to hold: the candidates are asked about in a fixed order.
#include "engine/search/duel.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "engine/search/prover.hpp"
#include "engine/search/random_plays.hpp"

namespace whowins::engine::search {
namespace {

/// Stints that a question gets on one thread, since most are over before another could start.
constexpr std::uint64_t lone_stints = 16;

/// Finds a value from `low` to `high`, given `bound(goal)`, which answers as a prover does. The goals gallop
/// from `guess` until one is passed, and then halve the rest.
template <class Bound>
Value close_in(Value low, Value high, Value guess, const Bound& bound) {
    bool has_risen = false;
    bool has_fallen = false;
    for (Value step = 1; low < high; step = std::min(2 * step, horizon)) {
        const Value goal =
            std::clamp(has_risen && has_fallen ? low + (high - low + 1) / 2 : guess, low + 1, high);
        const Value found = bound(goal);
        (found >= goal ? low : high) = found;
        (found >= goal ? has_risen : has_fallen) = true;
        guess = found >= goal ? low + step : high + 1 - step;
    }
    return low;
}

class Duel final : public Search {
public:
    Duel(const StagedGame& game, Proof most, Watch& watch, const Tuning& tuning)
        : ground_(game, watch, tuning),
          commons_(std::in_place, ground_, ground_.for_prize && most == Proof::outcome),
          is_narrow_(ground_.for_prize && most == Proof::outcome),
          workers_(watch.threads()) {}

    [[nodiscard]] Turn turn_at(const Key& position) const override { return ground_.turn_at(position); }

    Decision decide(const Key& position, const Turn& turn, bool as_listed) override {
        if (as_listed) widen_table();
        const Choices choices{position, turn};
        ground_.watch.begin("searching", "positions");
        const Decision decision = ground_.for_prize ? decide_prize(choices) : decide_sum(choices);
        if (!as_listed) return decision;
        ground_.watch.describe("searching for the length of best play");
        if (!ground_.for_prize || decision.gain == 0)
            return follow(position, turn, decision.gain, std::nullopt);
        const auto bound = [&](Value goal) { return ask(position, goal); };
        const Value value = decision.gain > 0 ? close_in(1, horizon, horizon, bound)
                                              : close_in(-horizon, -1, -horizon, bound);
        return follow(position, turn, decision.gain, horizon - std::abs(value));
    }

    Decision follow(const Key& position, const Turn& turn, Gain gain,
                    std::optional<std::uint64_t> length) override {
        const auto value =
            static_cast<Value>(length ? *gain * (horizon - static_cast<Value>(*length)) : *gain);
        std::size_t move = 0;
        while (move + 1 < turn.moves.size() && bound_of({position, turn}, move, value) < value) ++move;
        return {gain, move, length};
    }

    Gain gain_of(const Key& position, const Turn& turn, std::size_t move) override {
        const Choices choices{position, turn};
        if (!has_experience_) trial_order(choices);
        if (!ground_.for_prize) return sum_of(choices, move, -horizon);
        if (bound_of(choices, move, 1) >= 1) return 1;
        return bound_of(choices, move, 0) >= 0 ? 0 : -1;
    }

    std::size_t move_toward(const Key& position, const Turn& turn, Aim aim) override {
        if (aim.moves) widen_table();
        const Value lasting = aim.moves ? horizon - static_cast<Value>(*aim.moves) : 0;
        const Value goal = !aim.moves ? checked_sum(aim.gain) : aim.gain > 0 ? lasting : 1 - lasting;
        // The move that was proved with the least effort most likely has the smallest proof.
        std::vector<std::pair<int, std::size_t>> efforts;
        efforts.reserve(turn.moves.size());
        for (std::size_t move = 0; move < turn.moves.size(); ++move)
            efforts.emplace_back(effort_to_reach({position, turn}, move, goal), move);
        std::ranges::sort(efforts);
        for (const auto& [effort, move] : efforts) {
            if (bound_of({position, turn}, move, goal) >= goal) return move;
        }
        return 0;
    }

    [[nodiscard]] std::uint64_t expansions() const override {
        std::uint64_t total = earlier_expansions_;
        for (const Worker& worker : workers_) total += worker.prover ? worker.prover->expansions : 0;
        return total;
    }

private:
    struct Choices {
        const Key& position;
        const Turn& turn;

        [[nodiscard]] const Key& next(std::size_t move) const { return turn.moves[move].outcomes[0].next; }
    };
    struct Worker {
        std::unique_ptr<MoveSource> source;
        std::unique_ptr<Prover> prover;
    };

    MoveSource& source(unsigned worker) {
        std::unique_ptr<MoveSource>& source = workers_[worker].source;
        if (!source) source = std::make_unique<MoveSource>(ground_, worker);
        return *source;
    }

    Prover& prover(unsigned worker) {
        std::unique_ptr<Prover>& prover = workers_[worker].prover;
        if (!prover) prover = std::make_unique<Prover>(ground_, *commons_, source(worker));
        return *prover;
    }

    /// Starts afresh with a table that can hold lengths.
    void widen_table() {
        if (!std::exchange(is_narrow_, false)) return;
        earlier_expansions_ = expansions();
        for (Worker& worker : workers_) worker.prover.reset();
        Experience experience = std::move(commons_->experience);
        const std::uint32_t symmetric_depth = commons_->symmetric_depth;
        commons_.reset();
        commons_.emplace(ground_, false);
        commons_->experience = std::move(experience);
        commons_->symmetric_depth = symmetric_depth;
    }

    std::vector<std::size_t> trial_order(const Choices& choices) {
        if (has_experience_ && choices.turn.moves.size() == 1) return {0};
        Trials trials = run_trials(ground_, source(0), choices.position, choices.turn);
        if (!std::exchange(has_experience_, true)) {
            commons_->experience = std::move(trials.experience);
            commons_->symmetric_depth = symmetric_depth(trials);
        }
        return std::move(trials.order);
    }

    // Where pieces are only ever added, a position soon stops meeting its images, and finding its class is a
    // waste. That is not so where they move about, or where the classes are large.
    std::uint32_t symmetric_depth(const Trials& trials) {
        constexpr double share_of_play = 0.6;
        if (ground_.symmetries == nullptr) return 0;
        if (source(0).wants_batches() || trials.unfinished > 0 || trials.has_large_classes)
            return ~std::uint32_t{0};
        return static_cast<std::uint32_t>(share_of_play * trials.mean_length) + 1;
    }

    Decision decide_prize(const Choices& choices) {
        const std::size_t count = choices.turn.moves.size();
        for (std::size_t move = 0; move < count; ++move) {
            if (edge_of(ground_, choices.position, choices.turn, move).gain > 0) return {1, move};
        }
        const std::vector<std::size_t> order = trial_order(choices);
        for (const Value goal : {1, 0}) {
            for (std::size_t tried = 0; tried < count; ++tried) {
                ground_.watch.describe(
                    progress_in_words(goal == 1 ? " for a win" : " for a draw", tried, count));
                if (bound_of(choices, order[tried], goal) >= goal) return {goal, order[tried]};
            }
        }
        return {-1, order[0]};
    }

    Decision decide_sum(const Choices& choices) {
        const std::vector<std::size_t> order = trial_order(choices);
        Value best = -horizon;
        std::size_t best_move = 0;
        for (std::size_t tried = 0; tried < order.size(); ++tried) {
            ground_.watch.describe(progress_in_words("", tried, order.size()));
            const Value at_least = tried == 0 ? best : bound_of(choices, order[tried], best + 1);
            if (tried > 0 && at_least <= best) continue;
            best_move = order[tried];
            best = sum_of(choices, best_move, at_least);
        }
        return {best, best_move};
    }

    Value sum_of(const Choices& choices, std::size_t move, Value at_least) {
        return close_in(at_least, horizon, at_least == -horizon ? 0 : at_least,
                        [&](Value goal) { return bound_of(choices, move, goal); });
    }

    [[nodiscard]] Passage passage_of(const Choices& choices, std::size_t move, const Edge& edge) const {
        return {ground_.for_prize, ((choices.position[0] ^ choices.next(move)[0]) & mover_bit) != 0,
                checked_sum(edge.gain)};
    }

    /// Answers for a move as a prover does for a position.
    Value bound_of(const Choices& choices, std::size_t move, Value goal) {
        const Edge edge = edge_of(ground_, choices.position, choices.turn, move);
        if (edge.ends) return value_of_ending(edge, ground_.for_prize);
        const Passage passage = passage_of(choices, move, edge);
        if (!ground_.for_prize) checked_sum(passage.goal_after(goal));
        return passage.value_from(ask(choices.next(move), passage.goal_after(goal)));
    }

    /// As `Bounds::effort`, or more than any if the move is not known to reach the goal.
    [[nodiscard]] int effort_to_reach(const Choices& choices, std::size_t move, Value goal) const {
        constexpr int unknown = 100;
        const Edge edge = edge_of(ground_, choices.position, choices.turn, move);
        if (edge.ends) return 0;
        const Passage passage = passage_of(choices, move, edge);
        const Value needed = passage.goal_after(goal);
        Key stored = choices.next(move);
        Bounds known = commons_->table.find(stored.data(), hash_words(stored));
        if (known.effort == 0 && ground_.symmetries != nullptr) {
            ground_.symmetries->make_canonical(stored.data(), 1);
            known = commons_->table.find(stored.data(), hash_words(stored));
        }
        return (passage.flips ? known.high < needed : known.low >= needed) ? known.effort : unknown;
    }

    Value ask(const Key& position, Value goal) {
        BoundsTable& table = commons_->table;
        table.is_shared = false;
        prover(0).ask(position, goal);
        for (std::uint64_t stints = 0;; ++stints) {
            if (const std::optional<Value> answer = prover(0).work()) return *answer;
            if (table.wants_to_grow()) table.grow(ground_.watch);
            const std::uint64_t lone = ground_.tuning.lone_expansions;
            if (workers_.size() > 1 && expansions() >= lone && (stints >= lone_stints || lone == 0)) break;
        }
        for (unsigned worker = 1; worker < workers_.size(); ++worker) prover(worker).ask(position, goal);
        for (;; table.grow(ground_.watch)) {
            if (const std::optional<Value> answer = work_together()) return *answer;
        }
    }

    /// Until one thread has the answer, or the table should grow.
    std::optional<Value> work_together() {
        BoundsTable& table = commons_->table;
        std::vector<std::optional<Value>> answers(workers_.size());
        std::atomic<bool> is_over = false;
        table.is_shared = true;
        parallel_for(workers_.size(), workers_.size(), [&](std::size_t task, unsigned /*worker*/) {
            try {
                while (!is_over.load(std::memory_order_relaxed)) {
                    answers[task] = workers_[task].prover->work();
                    if (answers[task] || table.wants_to_grow()) is_over = true;
                }
            } catch (...) {
                is_over = true;
                throw;
            }
        });
        const auto found = std::ranges::find_if(answers, [](const auto& one) { return one.has_value(); });
        return found == answers.end() ? std::nullopt : *found;
    }

    Ground ground_;
    std::optional<Commons> commons_;
    bool is_narrow_;
    bool has_experience_ = false;
    std::vector<Worker> workers_;
    std::uint64_t earlier_expansions_ = 0;
};

}  // namespace

std::unique_ptr<Search> make_duel(const StagedGame& game, Proof most, Watch& watch, const Tuning& tuning) {
    return std::make_unique<Duel>(game, most, watch, tuning);
}

}  // namespace whowins::engine::search

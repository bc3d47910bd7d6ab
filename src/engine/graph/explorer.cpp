#include "engine/graph/explorer.hpp"

#include <algorithm>
#include <limits>

#include "base/parallel.hpp"
#include "engine/graph/route.hpp"

namespace whowins::engine {
namespace {

/// A header is [ 29 bits: an overshot final's number | 3 bits: Mark | 32 bits: step ].
enum Mark : std::uint64_t { goes_on, ends, ends_at_key, ends_overshot, move_done, stuck_done };

std::uint64_t header(Mark mark, Index step = 0, std::uint64_t number = 0) {
    return number << 35 | std::uint64_t{mark} << 32 | step;
}
Mark mark_of(std::uint64_t header) { return static_cast<Mark>(header >> 32 & 7); }

// Final positions within their ranges get the even numbers, and those that overshoot the odd.
Index final_target(std::uint64_t number, bool overshot) {
    return Edge::first_ending + static_cast<Index>(2 * number + (overshot ? 1 : 0));
}

}  // namespace

/// Turns the columns of a batch into a record for each position.
class Explorer::Recorder final : public OutcomeSink {
public:
    explicit Recorder(Explorer& explorer) : explorer_(explorer) {}

    void outcomes(const OutcomeBlock& block) override {
        const Mark mark = !block.ending                                  ? goes_on
                          : block.next.empty()                           ? ends
                          : block.next.size() == explorer_.ledger_.words ? ends_at_key
                                                                         : ends_overshot;
        done_ = header(block.stuck ? stuck_done : move_done);
        std::size_t stepped = block.lanes[0];
        Index step = step_of(block, stepped);
        for (const std::uint16_t lane : block.lanes) {
            if (!same_step(block, lane, stepped)) step = step_of(block, stepped = lane);
            Record& record = records[lane];
            if (mark == ends_overshot) {
                Key key;
                for (const std::uint64_t* word : block.next) key.push_back(word[lane]);
                record.push_back(header(mark, step, explorer_.final_index(key)));
            } else {
                record.push_back(header(mark, step));
                for (const std::uint64_t* word : block.next) record.push_back(word[lane]);
            }
            if (block.is_certain) record.push_back(done_);
        }
        if (++blocks_ % 1024 == 0) explorer_.watch_.advance();
    }

    void end_move(Lanes lanes) override {
        for (const std::uint16_t lane : lanes) records[lane].push_back(done_);
    }
    void restart(std::size_t lane) override { records[lane].clear(); }

    Record* records = nullptr;

private:
    static bool same_step(const OutcomeBlock& block, std::size_t lane, std::size_t other) {
        const auto agrees = [&](const Amounts& amounts) {
            return amounts.numerator(lane) == amounts.numerator(other) &&
                   amounts.denominator(lane) == amounts.denominator(other);
        };
        return agrees(block.probability) && std::all_of(block.earnings.begin(), block.earnings.end(), agrees);
    }

    // Steps are known by their raw parts, which saves reducing fractions and taking a lock.
    Index step_of(const OutcomeBlock& block, std::size_t lane) {
        parts_.assign(1, static_cast<std::uint64_t>(block.ending.player) << 8 |
                             static_cast<std::uint64_t>(block.ending.kind) << 1 | (block.flips ? 1 : 0));
        bool is_large = false;
        const auto add = [&](const Amounts& amounts) {
            parts_.push_back(amounts.numerator(lane));
            parts_.push_back(amounts.denominator(lane));
            is_large = is_large || amounts.large != nullptr;
        };
        add(block.probability);
        std::for_each(block.earnings.begin(), block.earnings.end(), add);
        if (is_large) return explorer_.step_index(make_step(block, lane));
        const auto [entry, is_new] = known_.try_emplace(parts_);
        if (is_new) entry->second = explorer_.step_index(make_step(block, lane));
        return entry->second;
    }

    [[nodiscard]] Step make_step(const OutcomeBlock& block, std::size_t lane) const {
        Step step{block.probability.exact(lane), explorer_.ledger_.prize(block.ending), block.ending,
                  block.flips};
        for (const Amounts& amounts : block.earnings) step.payoff.push_back(amounts.exact(lane));
        return step;
    }

    Explorer& explorer_;
    std::unordered_map<Key, Index, WordsHash> known_;
    Key parts_;
    std::uint64_t done_ = 0;  ///< The header that ends the current move.
    std::uint64_t blocks_ = 0;
};

std::size_t Explorer::StepHash::operator()(const Step& step) const {
    std::uint64_t hash =
        mix(step.probability.hash(), static_cast<std::uint64_t>(step.ending.kind) + 8 * step.ending.player);
    for (const Rational& amount : step.payoff) hash = mix(hash, amount.hash());
    return hash;
}

Explorer::Explorer(const Task& task, bool count_finals)
    : keys(task.ledger.words),
      task_(task),
      ledger_(task.ledger),
      watch_(task.watch),
      count_finals_(count_finals),
      finals_(ledger_.words) {
    crew_.emplace(task, BatchPlan{.final_keys = count_finals}, false);
    step_index({});
    for (unsigned worker = 0; worker < watch_.threads(); ++worker)
        recorders_.push_back(std::make_unique<Recorder>(*this));
    for (const Outcome<Key>& outcome : ledger_.game.start()) {
        const bool overshot = outcome.next.size() != ledger_.words;
        const Index target = !outcome.ending ? keys.add(ledger_.stored(outcome.next), watch_)
                                             : final_target(overshot ? final_index(outcome.next)
                                                                     : finals_.add(outcome.next, watch_),
                                                            overshot);
        start.push_back({target, 0});
    }
}

Explorer::~Explorer() = default;

Index Explorer::step_index(Step step) {
    if (std::all_of(step.payoff.begin(), step.payoff.end(),
                    [](const Rational& amount) { return amount == 0; }))
        step.payoff.clear();
    const std::lock_guard lock(sharing_);
    const auto [entry, is_new] = step_indexes_.try_emplace(step, static_cast<Index>(graph.steps.size()));
    if (is_new) graph.steps.push_back(std::move(step));
    return entry->second;
}

Index Explorer::ending_at(KeyView position) { return final_target(finals_.add(position, watch_), false); }

KeyView Explorer::final_key(Index target) const {
    const Index number = target - Edge::first_ending;
    return number % 2 == 0 ? finals_.key(number / 2) : KeyView();
}

Index Explorer::final_index(const Key& key) {
    const std::lock_guard lock(sharing_);
    return overshot_finals_.try_emplace(key, static_cast<Index>(overshot_finals_.size())).first->second;
}

Traits Explorer::sample() {
    constexpr std::size_t edges_a_position = 32;
    const Phase phase(task_, "sampling");
    explore(task_.tuning.sample_positions, edges_a_position * task_.tuning.sample_positions);
    Traits found = traits();
    found.cyclic = !found.is_complete && find_components(graph, watch_).has_rounds;
    return found;
}

void Explorer::run() {
    if (traits().is_complete) return;
    const Phase phase(task_, "exploring the graph");
    explore(~std::size_t{0}, ~std::size_t{0});
}

Traits Explorer::traits() const {
    return {.positions = graph.size(),
            .is_complete = graph.size() == keys.size(),
            .mirrored = ledger_.mirrored,
            .folded = ledger_.classes != nullptr,
            .has_chance = graph.has_chance,
            .is_verdict = ledger_.for_prize && ledger_.one_value && !graph.has_chance};
}

Successors& Explorer::successors() {
    use_batches();
    return (*crew_)[0];
}

void Explorer::use_batches() {
    if (ledger_.batch != nullptr && !std::exchange(in_batches_, true))
        crew_.emplace(task_, BatchPlan{.final_keys = count_finals_});
}

void Explorer::explore(std::size_t most_positions, std::size_t most_edges) {
    constexpr std::size_t edges_at_once = 1 << 17;
    constexpr std::size_t edges_a_plain_position = 32;
    const std::size_t plain_positions = task_.tuning.plain_positions;
    watch_.begin("exploring", "positions");
    watch_.advance(graph.size());
    while (graph.size() < keys.size() && graph.size() < most_positions && graph.edges.size() < most_edges) {
        const Index first = graph.size();
        const std::size_t batches =
            std::clamp<std::size_t>(edges_at_once * first / (1 + graph.edges.size()) / batch_lanes, 1, 32);
        const std::size_t count = std::min<std::size_t>(keys.size() - first, batches * batch_lanes);
        // Positions with very many moves also repay compiling, however few they are.
        if (first + count > plain_positions || graph.edges.size() > edges_a_plain_position * plain_positions)
            use_batches();
        if (records_.size() < count) records_.resize(count);
        const std::size_t chunk = in_batches_ ? batch_lanes : 32;
        const std::size_t chunks = (count + chunk - 1) / chunk;
        const auto work = [&](std::size_t task, unsigned worker) {
            expand(first + task * chunk, std::min(chunk, count - task * chunk), &records_[task * chunk],
                   worker);
        };
        parallel_for(chunks >= 4 ? watch_.threads() : 1, chunks, std::cref(work));
        for (std::size_t i = 0; i < count; ++i) {
            if (constexpr std::size_t ahead = 4; i + ahead < count) prefetch(records_[i + ahead]);
            add_position(records_[i]);
        }
        if (!remark.empty() && watch_.seconds() > patient_seconds) watch_.note(std::exchange(remark, {}));
    }
    records_ = std::vector<Record>();
}

void Explorer::expand(Index first, std::size_t count, Record* records, unsigned worker) {
    Recorder& recorder = *recorders_[worker];
    Successors& successors = (*crew_)[worker];
    recorder.records = records;
    for (std::size_t lane = 0; lane < count; ++lane) recorder.restart(lane);
    try {
        successors.expand(keys.key(first).data(), count, recorder);
    } catch (const Error& error) {
        if (error.code == ErrorCode::limit && error.cause != Cause::in_rules) throw;
        rethrow_with_route(ledger_, graph, keys, first + successors.failed_lane, error);
    }
    watch_.advance(count);
}

void Explorer::prefetch(const Record& record) const {
    for (std::size_t at = 0; at < record.size();) {
        const Mark mark = mark_of(record[at++]);
        if (mark == goes_on) keys.prefetch({&record[at], ledger_.words});
        if (mark == goes_on || mark == ends_at_key) at += ledger_.words;
    }
    asm volatile("");  // Or g++ would find that this has no effect, and drop the call.
}

void Explorer::add_position(const Record& record) {
    for (std::size_t at = 0; at < record.size();) {
        const std::uint64_t word = record[at++];
        const Mark mark = mark_of(word);
        if (mark >= move_done) {
            close_move();
            continue;
        }
        Index target = final_target(word >> 35, mark == ends_overshot);
        if (mark == goes_on || mark == ends_at_key) {
            const KeyView key(&record[at], ledger_.words);
            target = mark == goes_on ? keys.add(key, watch_) : final_target(finals_.add(key, watch_), false);
            at += ledger_.words;
        }
        graph.edges.push_back({target, static_cast<Index>(word)});
    }
    if (graph.edges.size() >= std::numeric_limits<Index>::max()) {
        throw Error(ErrorCode::limit, "the game has more than the limit of 4.2 billion stored outcomes");
    }
    const auto mover =
        static_cast<std::uint16_t>(ledger_.mirrored ? 0 : ledger_.game.mover(keys.key(graph.size())));
    graph.movers.push_back(
        {static_cast<std::uint16_t>(mover & 0x7FFF), mark_of(record.back()) == stuck_done});
    graph.first_move.push_back(static_cast<Index>(graph.first_edge.size() - 1));
    if (graph.size() % 256 == 0 || record.size() > 4096) watch_.advance();
}

// A move whose paths of chance all come to the same thing has no chance in it.
void Explorer::close_move() {
    const std::size_t first = graph.first_edge.back();
    if (graph.edges.size() > first + 1) {
        const Edge lead = graph.edges[first];
        const auto agrees = [&](Edge edge) {
            return edge.target == lead.target && graph.steps[edge.step].same_effect(graph.steps[lead.step]);
        };
        if (std::all_of(graph.edges.begin() + first + 1, graph.edges.end(), agrees)) {
            Step certain = graph.steps[lead.step];
            certain.probability = 1;
            graph.edges.resize_unfilled(first);
            graph.edges.push_back({lead.target, step_index(std::move(certain))});
        } else {
            graph.has_chance = true;
        }
    }
    graph.first_edge.push_back(static_cast<Index>(graph.edges.size()));
}

}  // namespace whowins::engine

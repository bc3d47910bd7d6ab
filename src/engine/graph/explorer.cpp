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
        const Mark mark = !block.ending ? goes_on : block.next.empty() ? ends : ends_at_key;
        std::size_t stepped = block.lanes[0];
        Index step = step_of(block, stepped);
        for (const std::uint16_t lane : block.lanes) {
            if (!same_step(block, lane, stepped)) step = step_of(block, stepped = lane);
            records[lane].push_back(header(mark, step));
            for (const std::uint64_t* word : block.next) records[lane].push_back(word[lane]);
        }
    }

    void end_move(Lanes lanes, bool stuck) override {
        for (const std::uint16_t lane : lanes)
            records[lane].push_back(header(stuck ? stuck_done : move_done));
        if (++moves_ % 1024 == 0) explorer_.watch_.advance();
    }

    std::unique_ptr<Expander> expander;
    Record* records = nullptr;

private:
    static bool same_step(const OutcomeBlock& block, std::size_t lane, std::size_t other) {
        const auto agrees = [&](FractionColumn column) {
            return column.numerator[lane] == column.numerator[other] &&
                   column.denominator[lane] == column.denominator[other];
        };
        return (block.probability.numerator == nullptr || agrees(block.probability)) &&
               std::all_of(block.earnings.begin(), block.earnings.end(), agrees);
    }

    Index step_of(const OutcomeBlock& block, std::size_t lane) {
        parts_.clear();
        parts_.push_back(static_cast<std::uint64_t>(block.ending.player) << 8 |
                         static_cast<std::uint64_t>(block.ending.kind) << 2 | (block.flips ? 2 : 0) |
                         (block.probability.numerator != nullptr ? 1 : 0));
        const auto add = [&](FractionColumn column) {
            parts_.push_back(column.numerator[lane]);
            parts_.push_back(column.denominator[lane]);
        };
        if (block.probability.numerator != nullptr) add(block.probability);
        std::for_each(block.earnings.begin(), block.earnings.end(), add);
        const auto [entry, is_new] = known_.try_emplace(parts_);
        if (is_new) entry->second = explorer_.step_index(make_step(block, lane));
        return entry->second;
    }

    [[nodiscard]] Step make_step(const OutcomeBlock& block, std::size_t lane) const {
        const auto fraction = [&](FractionColumn column) {
            return Rational(column.numerator[lane], column.denominator[lane]);
        };
        Step step{block.probability.numerator != nullptr ? fraction(block.probability) : 1,
                  explorer_.ledger_.prize(block.ending), block.ending, block.flips};
        for (const FractionColumn amount : block.earnings) step.payoff.push_back(fraction(amount));
        return step;
    }

    Explorer& explorer_;
    std::unordered_map<Key, Index, WordsHash> known_;
    Key parts_;
    std::uint64_t moves_ = 0;
};

std::size_t Explorer::StepHash::operator()(const Step& step) const {
    std::uint64_t hash =
        mix(step.probability.hash(), static_cast<std::uint64_t>(step.ending.kind) + 8 * step.ending.player);
    for (const Rational& amount : step.payoff) hash = mix(hash, amount.hash());
    return hash;
}

Explorer::Explorer(const Ledger& ledger, bool count_finals, Watch& watch, const Tuning& tuning)
    : keys(ledger.game.key_words()),
      ledger_(ledger),
      count_finals_(count_finals),
      watch_(watch),
      tuning_(tuning),
      words_(ledger.game.key_words()),
      finals_(words_) {
    step_index({});
    for (unsigned worker = 0; worker < watch.threads(); ++worker)
        recorders_.push_back(std::make_unique<Recorder>(*this));
    for (const Outcome<Key>& outcome : ledger.game.start()) {
        const bool overshot = outcome.next.size() != words_;
        const Index target = !outcome.ending ? keys.add(ledger.stored(outcome.next), watch)
                                             : final_target(overshot ? final_index(outcome.next)
                                                                     : finals_.add(outcome.next, watch),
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

Index Explorer::final_index(const Key& key) {
    const std::lock_guard lock(sharing_);
    return overshot_finals_.try_emplace(key, static_cast<Index>(overshot_finals_.size())).first->second;
}

bool Explorer::run(std::size_t positions) {
    constexpr std::size_t most_at_once = 32 * batch_lanes;
    while (graph.size() < keys.size() && graph.size() < positions) {
        const Index first = graph.size();
        std::size_t count = std::min<std::size_t>(keys.size() - first, most_at_once);
        // Positions with very many moves also repay compiling, however few they are.
        if (!compiled_ &&
            (first + count > tuning_.plain_positions || graph.edges.size() > 20 * tuning_.plain_positions)) {
            compiled_ = true;
            if (ledger_.batch != nullptr)
                program_ = ledger_.batch->compile({ledger_.mirrored, count_finals_});
        }
        if (records_.size() < count) records_.resize(count);
        const std::size_t chunk = program_ ? batch_lanes : 32;
        const std::size_t chunks = (count + chunk - 1) / chunk;
        const auto work = [&](std::size_t task, unsigned worker) {
            expand(first + task * chunk, std::min(chunk, count - task * chunk), &records_[task * chunk],
                   *recorders_[worker]);
        };
        parallel_for(chunks >= 4 ? watch_.threads() : 1, chunks, std::cref(work));
        for (std::size_t i = 0; i < count; ++i) {
            if (constexpr std::size_t ahead = 4; i + ahead < count) prefetch(records_[i + ahead]);
            add_position(records_[i]);
        }
    }
    return graph.size() == keys.size();
}

void Explorer::expand(Index first, std::size_t count, Record* records, Recorder& recorder) {
    for (std::size_t lane = 0; lane < count; ++lane) records[lane].clear();
    if (program_) {
        if (!recorder.expander) recorder.expander = program_->expander();
        recorder.records = records;
        for (const std::uint16_t lane : recorder.expander->expand(keys.key(first).data(), count, recorder)) {
            record_plainly(first + lane, records[lane]);
        }
    } else {
        for (std::size_t lane = 0; lane < count; ++lane) record_plainly(first + lane, records[lane]);
    }
    watch_.advance(count);
}

void Explorer::record_plainly(Index position, Record& record) {
    const Game& game = ledger_.game;
    Turn turn;
    try {
        turn = game.turn(keys.key(position), false);
    } catch (const Error& error) {
        if (error.code == ErrorCode::limit && error.place.line == 0) throw;
        rethrow_with_route(ledger_, graph, keys, position, error);
    }
    const int mover = game.mover(keys.key(position));
    record.clear();
    for (const Move<Key>& move : turn.moves) {
        for (const Outcome<Key>& outcome : move.outcomes) {
            const Index step = step_index(ledger_.step(mover, outcome));
            if (outcome.ending && !count_finals_) {
                record.push_back(header(ends, step));
            } else if (outcome.next.size() != words_) {
                record.push_back(header(ends_overshot, step, final_index(outcome.next)));
            } else {
                record.push_back(header(outcome.ending ? ends_at_key : goes_on, step));
                const Key next = ledger_.stored(outcome.next);
                record.insert(record.end(), next.begin(), next.end());
            }
        }
        record.push_back(header(turn.stuck ? stuck_done : move_done));
    }
    watch_.advance();
}

void Explorer::prefetch(const Record& record) const {
    for (std::size_t at = 0; at < record.size();) {
        const Mark mark = mark_of(record[at++]);
        if (mark == goes_on) keys.prefetch({&record[at], words_});
        if (mark == goes_on || mark == ends_at_key) at += words_;
    }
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
            const KeyView key(&record[at], words_);
            target = mark == goes_on ? keys.add(key, watch_) : final_target(finals_.add(key, watch_), false);
            at += words_;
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

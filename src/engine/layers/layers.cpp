#include "engine/layers/layers.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "base/parallel.hpp"
#include "engine/layers/rank.hpp"

namespace whowins::engine {

const std::uint64_t* gather_keys(const OutcomeBlock& block, std::uint64_t* keys) {
    const std::size_t words = block.next.size();
    if (words == 1 && block.lanes.back() + 1U == block.lanes.size()) return block.next[0];
    for (std::size_t word = 0; word < words; ++word) {
        const std::uint64_t* column = block.next[word];
        for (std::size_t i = 0; i < block.lanes.size(); ++i) keys[i * words + word] = column[block.lanes[i]];
    }
    return keys;
}

/// One thread's part of the forward pass. Keys for a wide layer wait in a queue per shard, so that a
/// lock is taken once for many.
class Layers::Finder final : public OutcomeSink {
public:
    explicit Finder(Layers& layers) : layers_(layers), keys_(batch_lanes * layers.words) {}

    void begin(std::int64_t rank, std::size_t size) {
        rank_ = rank;
        size_ = size;
    }

    void outcomes(const OutcomeBlock& block) override {
        note_kind(block);
        if (block.ending) return;
        if (block.advance <= 0) throw Unsuitable{};
        Target& target = targets_[block.advance];
        if (target.layer == nullptr) target.layer = &layers_.layer_at(rank_ + block.advance, rank_, size_);
        const std::uint64_t* keys = gather_keys(block, keys_.data());
        if (target.layer->shards.size() == 1) return add(*target.layer, 0, keys, block.lanes.size());
        layers_.words == 1 ? enqueue<false>(target, keys, block.lanes.size())
                           : enqueue<true>(target, keys, block.lanes.size());
    }

    void end_move(Lanes /*lanes*/, bool /*stuck*/) override {}

    void flush() {
        for (auto& [advance, target] : targets_) {
            for (std::size_t shard = 0; shard < target.layer->shards.size() && !target.queues.empty();
                 ++shard)
                flush(target, shard);
        }
        targets_.clear();
    }

    bool has_chance = false;
    bool has_fractions = false;

private:
    static constexpr std::size_t queue_size = 256;

    struct Target {
        Layer* layer = nullptr;
        BigArray<std::uint64_t> queues;
        std::array<std::uint32_t, most_shards> waiting{};
    };

    void note_kind(const OutcomeBlock& block) {
        const auto [part, whole] = block.probability;
        for (std::size_t i = 0; part != nullptr && !has_chance && i < block.lanes.size(); ++i) {
            has_chance = part[block.lanes[i]] != whole[block.lanes[i]];
        }
        for (std::size_t i = 0; !block.earnings.empty() && !has_fractions && i < block.lanes.size(); ++i) {
            has_fractions = block.earnings[0].denominator[block.lanes[i]] != 1;
        }
    }

    template <bool wide>
    void enqueue(Target& target, const std::uint64_t* keys, std::size_t count) {
        const KeyShape<wide> shape{layers_.words};
        const std::size_t shards = target.layer->shards.size();
        target.queues.resize_unfilled(shards * queue_size * shape.words());
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint64_t* key = &keys[i * shape.words()];
            const std::size_t shard = shard_of(shape.hash(key), shards);
            shape.copy(key, &target.queues[(shard * queue_size + target.waiting[shard]) * shape.words()]);
            if (++target.waiting[shard] == queue_size) flush(target, shard);
        }
    }

    void flush(Target& target, std::size_t shard) {
        add(*target.layer, shard, &target.queues[shard * queue_size * layers_.words],
            std::exchange(target.waiting[shard], 0));
    }

    void add(Layer& layer, std::size_t shard, const std::uint64_t* keys, std::size_t count) {
        const std::lock_guard lock(layer.locks[shard]);
        layer.shards[shard].add(keys, count, layers_.watch);
    }

    Layers& layers_;
    std::vector<std::uint64_t> keys_;
    std::map<std::int64_t, Target> targets_;
    std::int64_t rank_ = 0;
    std::size_t size_ = 0;
};

Layers::Layers(const Ledger& ledger, std::vector<std::int64_t> weights, bool known_chance, Watch& watch,
               const Tuning& tuning)
    : ledger(ledger),
      watch(watch),
      tuning(tuning),
      words(ledger.game.key_words()),
      has_chance(known_chance),
      plan_{.mirrored = ledger.mirrored, .probabilities = !known_chance, .rank_weights = std::move(weights)} {
}

void Layers::compile() {
    expanders_.clear();
    expanders_.resize(watch.threads());
    program_ = ledger.batch->compile(plan_);
    if (!program_) throw Unsuitable{};
}

std::int64_t Layers::rank(KeyView position) const {
    return weighted_sum(plan_.rank_weights, ledger.batch->measures(position));
}

Layer& Layers::layer_at(std::int64_t rank, std::int64_t source, std::size_t expected) {
    const std::lock_guard lock(creating_);
    const std::size_t shards = expected >= tuning.wide_layer
                                   ? std::min<std::size_t>(most_shards, std::bit_ceil(8 * watch.threads()))
                                   : 1;
    const auto [entry, is_new] = by_rank.try_emplace(rank, shards, words);
    entry->second.lowest_source = is_new ? source : std::min(entry->second.lowest_source, source);
    // A near layer will be about as large as its source; far ones may be many, and stay small.
    if (is_new && rank - source <= 4) {
        for (KeySet& shard : entry->second.shards) shard.reserve(expected / shards + batch_lanes + 16, watch);
    }
    return entry->second;
}

void Layers::discover() {
    compile();
    watch.begin("exploring", "positions");
    for (const Outcome<Key>& outcome : ledger.game.start()) {
        if (outcome.ending) continue;
        const Key key = ledger.stored(outcome.next);
        layer_at(rank(key), rank(key), 0).shards[0].add(key.data(), 1, watch);
    }
    std::vector<std::unique_ptr<Finder>> finders;
    while (finders.size() < watch.threads()) finders.push_back(std::make_unique<Finder>(*this));
    std::size_t number = 0;
    for (auto& entry : by_rank) {
        Layer& layer = entry.second;
        parallel_for(watch.threads(), layer.shards.size(),
                     [&](std::size_t shard, unsigned) { layer.shards[shard].close(); });
        for (const KeySet& shard : layer.shards) layer.size += shard.size();
        layer.number = number++;
        positions += layer.size;
        if (by_rank.size() > 20'000 && positions < 8 * number) throw Unsuitable{};  // Too narrow for batches.
        for (const auto& finder : finders) finder->begin(entry.first, layer.size);
        for_each_batch(layer, tuning.wide_layer, [&](Stretch batch, unsigned worker) {
            expand(layer, batch, worker, *finders[worker], {});
        });
        for (const auto& finder : finders) {
            finder->flush();
            has_chance = has_chance || finder->has_chance;
            has_fractions = has_fractions || finder->has_fractions;
        }
    }
    plan_.probabilities = has_chance;
    plan_.checks = needs_checks_;
    compile();
}

void Layers::for_each_batch(const Layer& layer, std::size_t shared_from,
                            const std::function<void(Stretch, unsigned)>& work) {
    std::vector<Stretch> batches;
    for (std::size_t shard = 0; shard < layer.shards.size(); ++shard) {
        const std::size_t size = layer.shards[shard].size();
        for (std::size_t first = 0; first < size; first += batch_lanes)
            batches.push_back({shard, first, std::min(batch_lanes, size - first)});
    }
    parallel_for(layer.size >= shared_from ? watch.threads() : 1, batches.size(),
                 [&](std::size_t task, unsigned worker) {
                     work(batches[task], worker);
                     watch.advance(batches[task].count);
                 });
}

void Layers::expand(const Layer& layer, Stretch batch, unsigned worker, OutcomeSink& sink,
                    const std::function<void(std::size_t)>& restart) {
    if (!expanders_[worker]) expanders_[worker] = program_->expander();
    const KeySet& shard = layer.shards[batch.shard];
    for (const std::uint16_t lane : expanders_[worker]->expand(shard.key(batch.first), batch.count, sink)) {
        needs_checks_ = true;
        if (restart) restart(lane);
        expand_plainly({shard.key(batch.first + lane), words}, lane, sink);
    }
}

// Sends what the plain evaluator finds as blocks of one lane.
void Layers::expand_plainly(KeyView position, std::uint16_t lane, OutcomeSink& sink) const {
    using Column = std::array<std::int64_t, batch_lanes>;
    std::array<Column, 4> columns;
    const auto column_of = [&](const Rational& fraction, std::size_t first) {
        if (!fraction.is_small()) throw Unsuitable{};
        std::tie(columns[first][lane], columns[first + 1][lane]) = fraction.small_parts();
        return FractionColumn{columns[first].data(), columns[first + 1].data()};
    };
    std::vector<std::uint64_t> key_room(lane + words);
    std::vector<const std::uint64_t*> next;
    for (std::size_t word = 0; word < words; ++word) next.push_back(&key_room[word]);

    const Turn turn = ledger.game.turn(position, false);
    for (const Move<Key>& move : turn.moves) {
        for (const Outcome<Key>& outcome : move.outcomes) {
            const Step step = ledger.step(ledger.game.mover(position), outcome);
            OutcomeBlock block{{&lane, 1}, step.ending, step.flips, 0, column_of(step.probability, 0)};
            FractionColumn earned;
            if (!outcome.earnings.empty()) block.earnings = {&(earned = column_of(step.payoff[0], 2)), 1};
            if (!outcome.ending) {
                const Key key = ledger.stored(outcome.next);
                std::copy(key.begin(), key.end(), key_room.begin() + lane);
                block.next = next;
                block.advance = rank(key) - rank(position);
            }
            sink.outcomes(block);
        }
        sink.end_move({&lane, 1}, turn.stuck);
    }
}

}  // namespace whowins::engine

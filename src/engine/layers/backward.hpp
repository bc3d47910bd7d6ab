#pragma once

#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "base/parallel.hpp"
#include "engine/layers/layers.hpp"

namespace whowins::engine {

/// The backward pass, for any of the scorers in scorers.hpp.
template <class Scorer>
class Backward {
public:
    using Value = typename Scorer::Value;
    using Found = typename Scorer::Found;
    using LayerValues = std::vector<std::vector<Value>>;  ///< For each shard, in the order of its keys.

    template <class... Shared>
    explicit Backward(Layers& layers, const Shared&... shared) : layers_(layers) {
        while (workers_.size() < layers.watch.threads())
            workers_.push_back(std::make_unique<Worker>(*this, shared...));
    }

    /// `finish` may change a layer's values, and those still in use, before anything reads them.
    std::vector<LayerValues> run(const std::function<void(const Layer&)>& finish = {}) {
        layers_.watch.begin("solving", "positions");
        values.resize(layers_.by_rank.size());
        for (auto entry = layers_.by_rank.rbegin(); entry != layers_.by_rank.rend(); ++entry) {
            rank_ = entry->first;
            const Layer& layer = entry->second;
            score(layer);
            for (; !expiry_.empty() && expiry_.rbegin()->first >= rank_;
                 expiry_.erase(std::prev(expiry_.end()))) {
                in_use.erase(expiry_.rbegin()->second);
            }
            if (finish) finish(layer);
            if (layer.lowest_source < rank_) build_tables(layer);
        }
        return std::move(values);
    }

    [[nodiscard]] const Scorer& scorer(unsigned worker) const { return workers_[worker]->scorer; }

    /// A hash table of keys, each followed by its `Found`. As the keys come sorted, it is filled from left to
    /// right.
    struct Table {
        BigArray<std::uint64_t> words;
        std::size_t slots = 0;
        bool linear = false;
    };
    struct Tables {
        std::size_t layer;
        std::vector<Table> shards;
    };

    std::vector<LayerValues> values;        ///< By the layer's number.
    std::map<std::int64_t, Tables> in_use;  ///< The layers that lower ones still move to, by rank.

private:
    static constexpr std::size_t found_words =
        sizeof(Found) / sizeof(std::uint64_t);  // NOLINT(bugprone-sizeof-expression)

    struct Worker final : OutcomeSink {
        template <class... Shared>
        explicit Worker(Backward& pass, const Shared&... shared)
            : pass(pass),
              scorer(pass.layers_.ledger, shared...),
              key_room(batch_lanes * pass.layers_.words) {}

        void outcomes(const OutcomeBlock& block) override {
            if (block.ending) return scorer.add(block, nullptr);
            const std::vector<Table>& tables = pass.in_use.at(pass.rank_ + block.advance).shards;
            const std::uint64_t* keys = gather_keys(block, key_room.data());
            pass.layers_.words == 1 ? look_up<false>(tables, keys, block.lanes.size())
                                    : look_up<true>(tables, keys, block.lanes.size());
            scorer.add(block, found.data());
        }
        void end_move(Lanes lanes, bool stuck) override { scorer.end_move(lanes, stuck); }

        template <bool wide>
        void look_up(const std::vector<Table>& tables, const std::uint64_t* keys, std::size_t count) {
            const KeyShape<wide> shape{pass.layers_.words, tables[0].linear};
            const std::size_t stride = shape.words() + found_words;
            const std::size_t shards = tables.size();
            // The forward pass put every key there, so the search needs no other end.
            const auto fetch = [&](std::size_t i, const std::uint64_t* slot) {
                while (!shape.same(slot, &keys[i * shape.words()])) slot += stride;
                std::memcpy(static_cast<void*>(&found[i]), slot + shape.words(),
                            found_words * sizeof(std::uint64_t));
            };
            if (!wide && shape.linear) {
                const std::uint64_t* first = tables[0].words.data();
                for (std::size_t i = 0, slots = tables[0].slots; i < count; ++i)
                    fetch(i, first + home_slot(shape.hash(&keys[i]), slots) * stride);
                return;
            }
            std::array<const std::uint64_t*, batch_lanes> homes;
            for (std::size_t i = 0; i < count; ++i) {
                const std::uint64_t hash = shape.hash(&keys[i * shape.words()]);
                const Table& table = tables[shard_of(hash, shards)];
                homes[i] = &table.words[home_slot(hash, table.slots) * stride];
                __builtin_prefetch(homes[i], 0, 2);
            }
            for (std::size_t i = 0; i < count; ++i) fetch(i, homes[i]);
        }

        Backward& pass;
        Scorer scorer;
        std::vector<std::uint64_t> key_room;
        std::array<Found, batch_lanes> found{};
    };

    void score(const Layer& layer) {
        layers_.watch.expect(layer.size * sizeof(Value));
        LayerValues& scored = values[layer.number];
        scored.resize(layer.shards.size());
        parallel_for(layers_.watch.threads(), scored.size(),
                     [&](std::size_t shard, unsigned) { scored[shard].resize(layer.shards[shard].size()); });
        layers_.for_each_batch(layer, layers_.tuning.wide_layer / 16, [&](Stretch batch, unsigned index) {
            Worker& worker = *workers_[index];
            for (std::size_t lane = 0; lane < batch.count; ++lane) worker.scorer.reset(lane);
            layers_.expand(layer, batch, index, worker, [&](std::size_t lane) { worker.scorer.reset(lane); });
            for (std::size_t lane = 0; lane < batch.count; ++lane)
                scored[batch.shard][batch.first + lane] = worker.scorer.take(lane);
        });
    }

    void build_tables(const Layer& layer) {
        expiry_.emplace(layer.lowest_source, rank_);
        Tables& tables = in_use[rank_] = {layer.number, std::vector<Table>(layer.shards.size())};
        parallel_for(layers_.watch.threads(), layer.shards.size(), [&](std::size_t shard, unsigned) {
            Table& table = tables.shards[shard];
            table.linear = layer.shards[shard].is_linear();
            table.slots = 1 + layer.shards[shard].size() * (layer.size <= 8192 ? 8 : 7) / 2;
            layers_.words == 1 ? fill<false>(table, layer, shard) : fill<true>(table, layer, shard);
        });
    }

    template <bool wide>
    void fill(Table& table, const Layer& layer, std::size_t shard) {
        const KeyShape<wide> shape{layers_.words, table.linear};
        const KeySet& keys = layer.shards[shard];
        const std::size_t stride = shape.words() + found_words;
        // No search reads a slot between its home and its key that is empty, so empty slots stay unwritten.
        layers_.watch.expect(table.slots * stride * sizeof(std::uint64_t));
        table.words.resize_unfilled((table.slots + 64) * stride);
        const Value* scored = values[layer.number][shard].data();
        for (std::size_t index = 0, slot = 0; index < keys.size(); ++index, ++slot) {
            slot = std::max(slot, home_slot(shape.hash(keys.key(index)), table.slots));
            if (slot >= table.slots + 64) table.words.resize_unfilled((slot + 1) * stride);
            shape.copy(keys.key(index), &table.words[slot * stride]);
            const Found found = Scorer::found(scored[index]);
            std::memcpy(&table.words[slot * stride + shape.words()], static_cast<const void*>(&found),
                        found_words * sizeof(std::uint64_t));
        }
    }

    Layers& layers_;
    std::vector<std::unique_ptr<Worker>> workers_;
    std::multimap<std::int64_t, std::int64_t>
        expiry_;  ///< The rank of each layer in use, by its lowest source.
    std::int64_t rank_ = 0;
};

}  // namespace whowins::engine

// When every move raises a rank, the positions of one rank form a layer that depends on higher ones
// alone. A forward pass lists each layer's keys; a backward pass makes the moves again and looks their
// values up. No move is ever stored.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "engine/engine.hpp"
#include "engine/ledger.hpp"
#include "engine/store/key_set.hpp"

namespace whowins::engine {

/// Thrown when layers turn out not to suit a game. The stored graph serves then.
struct Unsuitable {};

struct Layer {
    Layer(std::size_t shard_count, std::size_t words) : locks(shard_count) {
        while (shards.size() < shard_count) shards.emplace_back(words, shard_count == 1 && words == 1);
    }

    std::vector<KeySet> shards;
    std::vector<std::mutex> locks;
    std::size_t number = 0;  ///< Its place among the layers, from the start.
    std::size_t size = 0;
    std::int64_t lowest_source = 0;  ///< The lowest rank that moves here.
};

/// A stretch of one shard, to be expanded by one thread.
struct Stretch {
    std::size_t shard;
    std::size_t first;
    std::size_t count;
};

class Layers {
public:
    Layers(const Ledger& ledger, std::vector<std::int64_t> weights, bool known_chance, Watch& watch,
           const Tuning& tuning);

    /// The forward pass.
    void discover();

    [[nodiscard]] std::int64_t rank(KeyView position) const;
    /// Calls `work(stretch, worker)` on batches that cover the layer, on several threads if it has
    /// `shared_from` positions.
    void for_each_batch(const Layer& layer, std::size_t shared_from,
                        const std::function<void(Stretch, unsigned)>& work);
    /// Sends a batch's moves to `sink`. Before a lane's moves are sent afresh, `restart` is told.
    void expand(const Layer& layer, Stretch batch, unsigned worker, OutcomeSink& sink,
                const std::function<void(std::size_t)>& restart);

    Ledger ledger;
    Watch& watch;
    Tuning tuning;
    std::size_t words;
    std::map<std::int64_t, Layer> by_rank;
    std::uint64_t positions = 0;
    bool has_chance = false;
    bool has_fractions = false;

private:
    class Finder;

    void compile();
    Layer& layer_at(std::int64_t rank, std::int64_t source, std::size_t expected);
    void expand_plainly(KeyView position, std::uint16_t lane, OutcomeSink& sink) const;

    BatchPlan plan_;
    std::atomic<bool> needs_checks_ = false;
    std::unique_ptr<BatchProgram> program_;
    std::vector<std::unique_ptr<Expander>> expanders_;
    std::mutex creating_;
};

/// The next keys of a block's lanes, one after another; copied to `keys` unless they lie so already.
const std::uint64_t* gather_keys(const OutcomeBlock& block, std::uint64_t* keys);

}  // namespace whowins::engine

// The forward pass of layers that spill. Each member expands its own blocks, and sorts what it finds into
// runs; the team merges those into the blocks of the next layer. Runs do not outlive the program, so a pass
// that resumes expands again the finished layers that lead past the last one.
#include "base/meter.hpp"
#include "engine/spill/collector.hpp"
#include "engine/spill/messages.hpp"
#include "engine/spill/passes.hpp"
#include "engine/spill/runs.hpp"

namespace whowins::engine {
namespace {

/// A member's share of a finished layer.
struct FoundShare {
    std::int64_t rank = 0;
    std::vector<StoredBlock> blocks{};
    std::vector<std::int64_t> targets{};
    Layers::Seen seen{};
    std::uint64_t successors = 0;
    std::uint64_t rounds = 0;

    friend void parts(auto& bytes, FoundShare& share) {
        bytes(share.rank, share.blocks, share.targets, share.seen, share.successors, share.rounds);
    }
};

class SpilledForward {
public:
    SpilledForward(Layers& layers, Spill& spill)
        : layers_(layers),
          spill_(spill),
          team_(spill.team),
          watch_(layers.task.watch),
          words_(layers.task.ledger.words),
          block_rows_(layers.task.tuning.block_rows),
          collectors_(layers, Finder::plan(layers)),
          runs_(layers.task, spill),
          room_(collectors_.room() / 2) {}

    void run() {
        watch_.begin("exploring", "positions");
        spill_.begin_pass(bytes_of(layers_.rank.weights, layers_.task.ledger.classes != nullptr));
        const Ledger& ledger = layers_.task.ledger;
        for (const Outcome<Key>& outcome : ledger.game.start()) {
            if (outcome.ending) continue;
            const Key key = ledger.stored(outcome.next);
            const std::int64_t rank = collectors_.all[0].rank = ledger.batch->rank(key, layers_.rank.weights);
            layers_.by_rank[rank].has_start = true;
            open_[rank] = rank;
            if (team_.leads()) collectors_.all[0].add_start(key);
        }
        resume();
        while (!open_.empty()) {
            const FoundShare share = layers_.rank.is_strict ? find_in_parts(open_.begin()->first)
                                                            : find_whole(open_.begin()->first);
            spill_.record(bytes_of(share));
            publish(share);
            if (share.blocks.size() > 1) return_free_memory();
        }
    }

private:
    void resume() {
        std::vector<FoundShare> recalled;
        while (const std::optional<std::string> entry = spill_.recall()) {
            publish(recalled.emplace_back(ByteReader(*entry).take<FoundShare>()));
            watch_.advance(layers_.by_rank[finished_].size);
        }
        for (const FoundShare& share : recalled) {
            if (!share.targets.empty() && share.targets.back() > finished_) expand_blocks(share);
        }
        for (Collector& collector : collectors_.all) {
            while (!collector.found.empty() && collector.found.begin()->first <= finished_)
                collector.take(collector.found.begin()->first);
        }
    }

    void publish(const FoundShare& own) {
        finished_ = own.rank;
        Layer& layer = layers_.by_rank[own.rank];
        layer.lowest_source = open_.extract(own.rank).mapped();
        std::uint64_t rounds = 1;
        for (FoundShare& share : from_all(team_, own)) {
            for (const std::int64_t target : share.targets) {
                std::int64_t& lowest = open_.try_emplace(target, own.rank).first->second;
                lowest = std::min(lowest, own.rank);
            }
            for (const StoredBlock& block : share.blocks) layer.size += block.count;
            std::ranges::move(share.blocks, std::back_inserter(layer.blocks));
            layers_.seen.include(share.seen);
            layer.has_loops = layer.has_loops || share.seen.loops;
            layer.has_inner_moves = layer.has_inner_moves || share.seen.inner_moves;
            layer.successors += share.successors;
            rounds = std::max(rounds, share.rounds);
        }
        sort_blocks(layer.blocks);
        layers_.count_rounds(rounds, layer.size);
    }

    FoundShare find_in_parts(std::int64_t rank) {
        FoundShare share{rank};
        Keys waiting;
        std::uint64_t merged = 0;
        std::size_t holder = 0;
        runs_.merge(rank, collectors_.take(rank), team_.size(), room_ / 2, [&](Keys stretch) {
            gather_blocks(std::move(stretch), merged, holder, waiting);
            store(waiting, waiting.size() / words_ / block_rows_ * block_rows_, share);
        });
        store(waiting, waiting.size() / words_, share);
        waiting = {};
        expand_blocks(share);
        for (const StoredBlock& block : share.blocks) watch_.advance(block.count * team_.size());
        return with_sights(std::move(share));
    }

    // A block belongs to the member who has its first key, so the others send that `holder` the rest of it.
    void gather_blocks(Keys stretch, std::uint64_t& merged, std::size_t& holder, Keys& waiting) {
        Strings parcels(team_.size());
        std::size_t sent = 0;
        const std::vector<std::size_t> counts = from_all(team_, stretch.size() / words_);
        for (std::size_t member = 0; member < counts.size(); merged += counts[member++]) {
            const std::size_t lacking =
                std::min<std::size_t>(counts[member], (block_rows_ - merged % block_rows_) % block_rows_);
            if (member == team_.number() && lacking > 0) {
                sent = lacking * words_;
                parcels[holder] = frame_keys(stretch.slice(0, sent), words_, true);
            }
            if (counts[member] > lacking) holder = member;
        }
        parcels = exchange(team_, std::move(parcels));
        for (std::size_t member = 0; member < parcels.size(); ++member) {
            if (!parcels[member].empty()) unframe_keys(parcels[member], words_, waiting);
            if (member == team_.number()) waiting.append(stretch.slice(sent, stretch.size()));
        }
    }

    // Moves within a layer add to it until a round finds nothing new. That is left to the leader, in memory.
    FoundShare find_whole(std::int64_t rank) {
        FoundShare share{rank};
        KeyIndex known(words_);
        Keys fresh;
        runs_.merge(rank, collectors_.take(rank), 1, room_ / 2,
                    [&](const Keys& stretch) { fresh.append(stretch.all()); });
        begin_layer(rank);
        for (;; ++share.rounds) {
            const std::size_t before = known.all().size();
            for (std::size_t at = 0; at < fresh.size() / words_; ++at)
                known.add(key_at(fresh.all(), at, words_), watch_);
            const KeyView keys = known.all().subspan(before);
            if (keys.empty()) break;
            layers_.for_each_batch(keys.size() / words_, layers_.task.tuning.wide_layer,
                                   [&](std::size_t first, std::size_t count, unsigned worker) {
                                       expand(&keys[first * words_], count, worker);
                                       watch_.advance(count);
                                   });
            fresh = collectors_.take(rank);
        }
        fresh.resize_unfilled(0);
        fresh.append(known.all());
        sort_keys(fresh, words_, watch_.threads(), watch_);
        store(fresh, fresh.size() / words_, share);
        return with_sights(std::move(share));
    }

    /// Moves so many of the first keys into blocks.
    void store(Keys& keys, std::size_t count, FoundShare& share) {
        const std::size_t earlier = share.blocks.size();
        share.blocks.resize(earlier + (count + block_rows_ - 1) / block_rows_);
        parallel_for(
            watch_.threads(), share.blocks.size() - earlier, [&](std::size_t at, unsigned /*worker*/) {
                const KeyView own =
                    keys.slice(at * block_rows_ * words_, std::min(count, (at + 1) * block_rows_) * words_);
                share.blocks[earlier + at] = {
                    Key(own.begin(), own.begin() + static_cast<std::ptrdiff_t>(words_)),
                    own.size() / words_,
                    spill_.add_frame(frame_keys(own, words_)),
                    {},
                    team_.number()};
                watch_.advance();
            });
        if (count > 0) std::copy(keys.begin() + count * words_, keys.end(), keys.begin());
        keys.resize_unfilled(keys.size() - count * words_);
    }

    void begin_layer(std::int64_t rank) {
        for (Collector& collector : collectors_.all) {
            collector.rank = rank;
            collector.seen = {.chance = layers_.seen.chance};
            collector.targets.clear();
            collector.successors = 0;
        }
    }

    void expand_blocks(const FoundShare& share) {
        begin_layer(share.rank);
        parallel_for(watch_.threads(), share.blocks.size(), [&](std::size_t at, unsigned worker) {
            const StoredBlock& block = share.blocks[at];
            Keys keys;
            unframe_keys(spill_.frame_at(block.keys), words_, keys);
            for (std::size_t first = 0; first < block.count; first += batch_lanes)
                expand(&keys[first * words_], std::min(batch_lanes, block.count - first), worker);
        });
    }

    void expand(const std::uint64_t* keys, std::size_t count, unsigned worker) {
        Collector& collector = collectors_.all[worker];
        collector.expand(keys, count);
        watch_.advance();
        if (collector.held_bytes < room_ / watch_.threads()) return;
        const bool is_resuming = collector.rank <= finished_;
        for (auto next = collector.found.begin(); next != collector.found.end();) {
            const std::int64_t target = next++->first;
            if (target == collector.rank && !is_resuming) continue;
            Keys run = collector.take(target);
            if (target <= finished_) continue;
            sort_distinct_keys(run, words_, 1, watch_);
            runs_.add(target, run.all(), 1);
        }
    }

    /// Adds what the layer's moves were seen to do.
    FoundShare with_sights(FoundShare share) {
        std::set<std::int64_t> targets;
        for (Collector& collector : collectors_.all) {
            targets.merge(collector.targets);
            share.seen.include(collector.seen);
            share.successors += collector.successors;
        }
        share.targets.assign(targets.upper_bound(share.rank), targets.end());
        return share;
    }

    Layers& layers_;
    Spill& spill_;
    Team& team_;
    Watch& watch_;
    std::size_t words_;
    std::size_t block_rows_;
    Collectors collectors_;
    Runs runs_;
    /// Half the usual, since what each thread frees stays with it while the runs are merged.
    std::uint64_t room_;
    std::map<std::int64_t, std::int64_t>
        open_;                           ///< The ranks that are still to come, with their lowest sources.
    std::int64_t finished_ = INT64_MIN;  ///< The highest that is done.
};

}  // namespace

void find_spilled(Layers& layers) {
    jointly(layers.spill->team, [&] { SpilledForward(layers, *layers.spill).run(); });
}

}  // namespace whowins::engine

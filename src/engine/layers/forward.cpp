// The forward pass. Layers are finished in the order of their ranks, since nothing later can add to them.
#include <algorithm>
#include <array>
#include <mutex>

#include "base/parallel.hpp"
#include "engine/layers/finder.hpp"
#include "engine/spill/passes.hpp"

namespace whowins::engine {
namespace {

class ForwardPass {
public:
    explicit ForwardPass(Layers& layers)
        : layers_(layers),
          watch_(layers.task.watch),
          ledger_(layers.task.ledger),
          crew_(layers.task, Finder::plan(layers)) {
        while (finders_.size() < watch_.threads()) finders_.emplace_back(*this, finders_.size());
    }

    void run() {
        watch_.begin("exploring", "positions");
        for (const Outcome<Key>& outcome : ledger_.game.start()) {
            if (outcome.ending) continue;
            const Key key = ledger_.stored(outcome.next);
            rank_ = ledger_.batch->rank(key, layers_.rank.weights);
            layers_.by_rank[rank_].has_start = true;
            finders_[0].add_start(key);
            finders_[0].flush();
        }
        while (!open_.empty()) finish_lowest();
    }

private:
    struct Open {
        Open(std::size_t words, std::size_t bits, std::int64_t source)
            : set(words, bits), lowest_source(source) {}

        KeySet set;
        std::int64_t lowest_source;
        std::uint64_t round = 0;  ///< The last for which it was prepared.
    };

    class SetFinder final : public Finder {
    public:
        SetFinder(ForwardPass& pass, unsigned worker)
            : Finder(pass.layers_, pass.crew_, worker), pass_(pass) {}

        void add(std::int64_t advance, std::span<const std::uint64_t* const> columns, Lanes lanes) override {
            Target& target = targets_[static_cast<std::size_t>(advance) % targets_.size()];
            if (target.set == nullptr || target.advance != advance) {
                if (target.set != nullptr) target.queues.flush(*target.set, pass_.watch_);
                if (target.set == nullptr) in_use_.push_back(&target);
                target.advance = advance;
                target.set = &pass_.set_at(advance);
            }
            if (std::optional<DenseKeys>& dense = pass_.layers_.dense) {
                dense->add(columns[0], lanes, target.set->found(pass_.is_shared_ ? worker_ : 0),
                           pass_.is_shared_);
            } else {
                target.queues.add(*target.set, columns, lanes, pass_.watch_);
            }
        }

        void flush() {
            for (Target* target : in_use_)
                target->queues.flush(*std::exchange(target->set, nullptr), pass_.watch_);
            in_use_.clear();
        }

    private:
        struct Target {
            std::int64_t advance = 0;
            KeySet* set = nullptr;
            KeySet::Queues queues;
        };

        ForwardPass& pass_;
        std::array<Target, cached_advances> targets_;
        std::vector<Target*> in_use_;
    };

    // The first to ask in a round prepares the set, before any thread adds to it.
    KeySet& set_at(std::int64_t advance) {
        const std::lock_guard lock(opening_);
        Open& open =
            open_.try_emplace(rank_ + advance, ledger_.words, ledger_.batch->key_bits(), rank_).first->second;
        open.lowest_source = std::min(open.lowest_source, rank_);
        if (std::exchange(open.round, layers_.rounds) == layers_.rounds) return open.set;
        // The next layer will be about as large as this one; far ones may be many, and stay small.
        const bool is_next = !layers_.dense && advance > 0 &&
                             std::next(open_.begin())->first == rank_ + advance && advance <= 2;
        constexpr std::size_t shards_a_thread = 8;
        open.set.prepare(is_next ? open_.begin()->second.set.slots_in_use() : 0,
                         is_shared_ ? shards_a_thread * watch_.threads() : 1, watch_);
        return open.set;
    }

    // Moves within the layer add to it, so it is expanded in rounds until one finds nothing new.
    void finish_lowest() {
        rank_ = open_.begin()->first;
        Open& open = open_.begin()->second;
        Layer& layer = layers_.by_rank[rank_];
        layer.lowest_source = open.lowest_source;
        const std::size_t words = ledger_.words;
        Keys all;
        bool is_sorted = true;
        for (Keys fresh; !(fresh = open.set.take_found(watch_)).empty();) {
            sort_keys(fresh, words, watch_.threads(), watch_);
            expand(fresh, layer);
            is_sorted = all.empty();
            if (is_sorted) {
                all = std::move(fresh);
            } else {
                all.append(fresh.all());
            }
        }
        open_.erase(open_.begin());
        if (all.empty()) return void(layers_.by_rank.erase(rank_));
        if (!is_sorted) sort_keys(all, words, watch_.threads(), watch_);
        layer.keys = SortedKeys(all, words, watch_);
        layer.size = layer.keys.size();
    }

    void expand(const Keys& keys, Layer& layer) {
        const std::size_t count = keys.size() / ledger_.words;
        layers_.count_rounds(1, count);
        is_shared_ = layers_.is_wide(count, layers_.task.tuning.wide_layer);
        for (SetFinder& finder : finders_) finder.seen = {.chance = layers_.seen.chance};
        layers_.for_each_batch(count, layers_.task.tuning.wide_layer,
                               [&](std::size_t first, std::size_t size, unsigned worker) {
                                   finders_[worker].expand(&keys[first * ledger_.words], size);
                                   watch_.advance(size);
                               });
        for (SetFinder& finder : finders_) {
            finder.flush();
            layers_.seen.include(finder.seen);
            layer.has_loops = layer.has_loops || finder.seen.loops;
            layer.has_inner_moves = layer.has_inner_moves || finder.seen.inner_moves;
        }
    }

    Layers& layers_;
    Watch& watch_;
    const Ledger& ledger_;
    Crew crew_;
    std::deque<SetFinder> finders_;
    std::map<std::int64_t, Open> open_;
    std::mutex opening_;
    std::int64_t rank_ = 0;
    bool is_shared_ = false;
};

}  // namespace

void Layers::Seen::include(const Seen& more) {
    *this = {chance || more.chance,           draws || more.draws,
             losses || more.losses,           loops || more.loops,
             inner_moves || more.inner_moves, unfinished_lanes || more.unfinished_lanes};
}

Layers::Layers(const Task& task, const Explorer& sample)
    : task(task),
      spill(task.keeping.spill),
      outcomes_a_position(static_cast<double>(sample.graph.edges.size()) / sample.graph.size()) {}

// A rank of no stages fits any game, so the fitting ends.
void Layers::find(const Traits& known, Explorer& sample) {
    constexpr int patient_fits = 8;
    const Phase phase(task, "exploring");
    RankFitter fitter(task, sample);
    for (std::size_t fits = 1, most_stages = 64;; ++fits) {
        rank = fitter.fit(most_stages);
        by_rank.clear();
        positions = rounds = 0;
        seen = {.chance = known.has_chance};
        if (spill != nullptr && rank.weights.empty()) {
            spill->obstacle = "nothing in its positions only rises or only falls";
            if (!std::exchange(spill, nullptr)->team.leads()) throw Unsuitable{};
        }
        if (spill == nullptr && task.ledger.batch->key_bits() <= task.tuning.dense_bits)
            dense.emplace(task.ledger.batch->key_bits());
        try {
            spill != nullptr ? find_spilled(*this) : ForwardPass(*this).run();
            break;
        } catch (const Misfit& misfit) {
            for (const auto& [from, to] : misfit.moves) fitter.add_move(from, to);
            if (fits >= patient_fits) most_stages = rank.stages / 2;
        } catch (const TooNarrow&) {
            if (rank.stages <= 1) throw Unsuitable{"its positions form long, thin chains"};
            most_stages = rank.stages / 2;
        }
    }
    // Where few layers are open at once and each fits the cache, following sorted keys is as quick and takes
    // no room.
    constexpr std::uint64_t cached_positions = 1 << 15;
    std::uint64_t most_open = 0;
    for (auto entry = by_rank.begin(); entry != by_rank.end(); ++entry) {
        const auto span = static_cast<std::uint64_t>(entry->first - entry->second.lowest_source);
        most_open = std::max(most_open,
                             (1 + std::min<std::uint64_t>(span, by_rank.size())) * entry->second.keys.size());
    }
    const bool fits_cache = most_open < cached_positions && positions > cached_positions;
    if (dense && (fits_cache || !dense->make_places(positions, task.watch))) dense.reset();
}

void Layers::count_rounds(std::uint64_t more_rounds, std::uint64_t more_positions) {
    constexpr std::uint64_t many_rounds = 20'000;
    constexpr std::uint64_t least_mean_width = 8;
    rounds += more_rounds;
    positions += more_positions;
    if (rounds > many_rounds && positions < least_mean_width * rounds) throw TooNarrow{};
}

bool Layers::is_wide(std::size_t count, std::size_t shared_from) const {
    return task.watch.threads() > 1 &&
           static_cast<double>(count) * outcomes_a_position >= static_cast<double>(shared_from);
}

// A thread takes several batches in a row, since neighbours share their cache misses.
void Layers::for_each_batch(std::size_t count, std::size_t shared_from,
                            const std::function<void(std::size_t, std::size_t, unsigned)>& work) const {
    const unsigned threads = is_wide(count, shared_from) ? task.watch.threads() : 1;
    const std::size_t run = batch_lanes * std::clamp<std::size_t>(count / batch_lanes / threads / 16, 1, 64);
    const auto take = [&](std::size_t index, unsigned worker) {
        for (std::size_t first = index * run; first < std::min(count, (index + 1) * run);
             first += batch_lanes)
            work(first, std::min(batch_lanes, count - first), worker);
    };
    parallel_for(threads, (count + run - 1) / run, std::cref(take));
}

}  // namespace whowins::engine

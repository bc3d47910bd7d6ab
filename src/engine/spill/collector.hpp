#pragma once

#include <deque>
#include <map>
#include <set>

#include "engine/layers/finder.hpp"

namespace whowins::engine {

/// Lists the positions that one thread's moves reach, repeats and all. Sorting them later is quicker than
/// hashing them now, and takes no more room than they do.
class Collector final : public Finder {
public:
    using Finder::Finder;

    std::int64_t rank = 0;  ///< Of the positions that are being expanded.
    std::map<std::int64_t, Keys> found;
    std::set<std::int64_t> targets;  ///< The ranks that were reached,
    std::uint64_t successors = 0;    ///< and how often.
    std::uint64_t held_bytes = 0;

    /// Takes one rank's keys away.
    Keys take(std::int64_t target) {
        Keys keys = std::move(found[target]);
        found.erase(target);
        held_bytes -= keys.all().size_bytes();
        return keys;
    }

private:
    void add(std::int64_t advance, std::span<const std::uint64_t* const> columns, Lanes lanes) override {
        const std::size_t words = columns.size();
        Keys& keys = found[rank + advance];
        keys.resize_unfilled(keys.size() + lanes.size() * words);
        for (std::size_t word = 0; word < words; ++word) {
            for_each_lane(lanes, [to = keys.end() - lanes.size() * words + word, from = columns[word], words](
                                     std::size_t i, std::size_t lane) { to[i * words] = from[lane]; });
        }
        targets.insert(rank + advance);
        successors += lanes.size();
        held_bytes += lanes.size() * words * sizeof(std::uint64_t);
    }
};

/// One for each thread.
class Collectors {
public:
    Collectors(const Layers& layers, BatchPlan plan)
        : task_(layers.task), crew_(layers.task, std::move(plan)) {
        while (all.size() < task_.watch.threads()) all.emplace_back(layers, crew_, all.size());
    }

    /// Takes one rank's keys from all, and sorts them without repeats.
    Keys take(std::int64_t target) {
        Keys keys = all[0].take(target);
        for (std::size_t worker = 1; worker < all.size(); ++worker)
            keys.append(all[worker].take(target).all());
        sort_distinct_keys(keys, task_.ledger.words, task_.watch.threads(), task_.watch);
        return keys;
    }

    /// The bytes that the work on a part of a layer should take. The rest is for copies, and for what the
    /// allocator holds back.
    [[nodiscard]] std::uint64_t room() const {
        return std::min(task_.watch.spare_memory() / 3, task_.tuning.most_part_bytes);
    }

    std::deque<Collector> all;

private:
    const Task& task_;
    Crew crew_;
};

/// Puts the members' blocks of a layer in order.
inline void sort_blocks(std::vector<StoredBlock>& blocks) {
    std::ranges::sort(blocks, precedes, &StoredBlock::first);
}

}  // namespace whowins::engine

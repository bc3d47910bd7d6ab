#include "engine/store/key_set.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cassert>

namespace whowins::engine {
namespace {

constexpr std::uint64_t top_bit = std::uint64_t{1} << 63;
constexpr std::size_t queue_size = batch_lanes;

}  // namespace

void DenseKeys::add(const std::uint64_t* column, Lanes lanes, Keys& found, bool is_shared) {
    std::uint64_t* const seen = seen_.data();
    const auto add_from = [&](const auto& key_at) {
        for_each_where(
            lanes.size(),
            [&](std::size_t i) {
                return (std::atomic_ref(seen[key_at(i) / 64]).load(std::memory_order_relaxed) >>
                            key_at(i) % 64 &
                        1) == 0;
            },
            [&](std::size_t i) {
                const std::uint64_t key = key_at(i);
                std::uint64_t& word = seen[key / 64];
                const std::uint64_t bit = std::uint64_t{1} << key % 64;
                if (((is_shared ? std::atomic_ref(word).fetch_or(bit, std::memory_order_relaxed)
                                : std::exchange(word, word | bit)) &
                     bit) == 0)
                    found.push_back(key);
            });
    };
    if (is_run(lanes)) return add_from([keys = column + lanes[0]](std::size_t i) { return keys[i]; });
    add_from([=](std::size_t i) { return column[lanes[i]]; });
}

bool DenseKeys::make_places(std::uint64_t positions, Watch& watch) {
    const auto bytes_in_pages_of = [&](std::size_t page_bytes) {
        std::uint64_t bytes = 0;
        for (std::size_t first = 0, words = page_bytes / sizeof(Index) / 64; first < seen_.size();
             first += words) {
            const auto page = seen_.slice(first, std::min(first + words, seen_.size()));
            bytes += std::any_of(page.begin(), page.end(), [](std::uint64_t word) { return word != 0; })
                         ? page_bytes
                         : 0;
        }
        return bytes;
    };
    constexpr std::uint64_t most_bytes_a_position = 64;
    constexpr std::uint64_t most_waste = 40 << 20;
    const std::uint64_t bytes = bytes_in_pages_of(4 << 10);
    const std::uint64_t huge_bytes = bytes_in_pages_of(2 << 20);
    seen_ = {};
    if (bytes > most_bytes_a_position * positions + (4 << 20)) return false;
    // Huge pages make look-ups quicker, which repays some waste in all but small games.
    const bool takes_huge_pages =
        huge_bytes <= bytes + std::min(most_waste, 2 * most_bytes_a_position * positions);
    watch.expect(takes_huge_pages ? huge_bytes : bytes);
    places_ = BigArray<Index>::zeroed(std::size_t{1} << bits_, takes_huge_pages);
    return true;
}

void DenseKeys::place(const Keys& layer, Watch& watch) {
    for_each_stretch(watch.threads(), layer.size(), [&](std::size_t from, std::size_t to) {
        for (std::size_t index = from; index < to; ++index) places_[layer[index]] = static_cast<Index>(index);
    });
}

KeySet::KeySet(std::size_t words, std::size_t key_bits) : words_(words) {
    while (words == 1 && key_bits + (2 << low_bits_) <= std::size_t{65} + low_bits_ && low_bits_ < 5)
        ++low_bits_;
}

// Sorted positions often lead to neighbours that share a slot, and those become one entry.
template <std::size_t fixed>
std::size_t KeySet::make_entries(std::span<const std::uint64_t* const> columns, Lanes lanes,
                                 std::uint64_t* __restrict entries) const {
    if (fixed != 1) {
        for (std::size_t word = 0; word < words_; ++word) {
            for (std::size_t i = 0; i < lanes.size(); ++i)
                entries[i * words_ + word] = columns[word][lanes[i]] | (word == 0 ? top_bit : 0);
        }
        return lanes.size();
    }
    const std::uint64_t* keys = columns[0];
    const std::uint64_t low_mask = (1U << low_bits_) - 1;
    const std::uint64_t spread = std::uint64_t{1} << ((1 << low_bits_) - low_bits_);
    std::size_t last = 0;
    std::uint64_t high = keys[lanes[0]] & ~low_mask;
    std::uint64_t entry = 0;
    for_each_lane(lanes, [&](std::size_t, std::size_t lane) {
        const std::uint64_t is_other =
            std::exchange(high, keys[lane] & ~low_mask) != (keys[lane] & ~low_mask) ? 1 : 0;
        last += is_other;
        entries[last] = entry =
            (entry & (is_other - 1)) | high * spread | std::uint64_t{1} << (keys[lane] & low_mask);
    });
    return last + 1;
}

template <std::size_t fixed>
std::uint64_t KeySet::hash_of(const std::uint64_t* entry) const {
    return fixed == 1 ? mix(0, *entry >> (1 << low_bits_)) : hash_words({entry, fixed != 0 ? fixed : words_});
}

template <std::size_t fixed>
void KeySet::add(Shard& shard, const std::uint64_t* entries, std::size_t count, Watch& watch) {
    assert(count <= queue_size);
    reserve(shard, shard.used + count, watch);
    const std::size_t words = fixed != 0 ? fixed : words_;
    std::uint64_t* const begin = shard.slots.begin();
    std::uint64_t* const end = shard.slots.end();
    const int low_bits = low_bits_;
    const std::uint64_t head = fixed == 1 ? ~std::uint64_t{0} << (1 << low_bits) : ~std::uint64_t{0};
    const auto differences = [=](const std::uint64_t* entry, const std::uint64_t* slot, std::uint64_t mask) {
        std::uint64_t all = (*slot ^ *entry) & mask;
        for (std::size_t word = 1; word < words; ++word) all |= slot[word] ^ entry[word];
        return all;
    };
    // All the cache misses are started before any is waited for.
    std::array<std::uint64_t*, queue_size> homes;
    for (std::size_t i = 0, shard_bits = shard_bits_, shift = 64 - shard.slot_bits; i < count; ++i)
        __builtin_prefetch(homes[i] =
                               begin + (hash_of<fixed>(&entries[i * words]) << shard_bits >> shift) * words);
    std::array<std::uint64_t, queue_size> before;
    std::array<std::uint16_t, queue_size> added;
    std::size_t additions = 0;
    const auto may_be_new = [&](std::size_t i) {
        return differences(&entries[i * words], homes[i], head | entries[i * words]) != 0;
    };
    for_each_where(count, may_be_new, [&](std::size_t i) {
        const std::uint64_t* entry = &entries[i * words];
        std::uint64_t* slot = homes[i];
        // One test for "empty or the same", since which of the two it is cannot be predicted.
        while (std::min(*slot, differences(entry, slot, head)) != 0) {
            if ((slot += words) == end) slot = begin;
        }
        before[additions] = std::exchange(*slot, *slot | *entry);
        added[additions++] = static_cast<std::uint16_t>(i);
        for (std::size_t word = 1; word < words; ++word) slot[word] = entry[word];
    });

    const std::size_t known = shard.found.size();
    shard.found.resize_unfilled(known + (additions * words << low_bits) + 2);
    std::uint64_t* found = &shard.found[known];
    std::size_t used = 0;
    for (std::size_t at = 0; at < additions; ++at) {
        const std::uint64_t* entry = &entries[added[at] * words];
        used += before[at] == 0 ? 1 : 0;
        if (fixed != 1) {
            std::copy_n(entry, words, found);
            *found &= ~top_bit;
            found += before[at] == 0 ? words : 0;
            continue;
        }
        // Two are written whether or not they are there, which saves most of the branches.
        const std::uint64_t high = *entry >> (1 << low_bits) << low_bits;
        for (std::uint64_t fresh = *entry & ~head & ~before[at], first = 1; first != 0 || fresh != 0;
             first = 0) {
            for (int turn = 0; turn < 2; ++turn, fresh &= fresh - 1) {
                *found = high | std::countr_zero(fresh | top_bit);
                found += fresh != 0 ? 1 : 0;
            }
        }
    }
    shard.used += used;
    shard.found.resize_unfilled(found - shard.found.data());
}

// A table that fits the cache is kept sparse, for few collisions; a large one is filled further.
void KeySet::reserve(Shard& shard, std::size_t used, Watch& watch) {
    const std::size_t slots = used < (1 << 14) ? 4 * used : std::max<std::size_t>(1 << 16, 2 * used);
    if (slots * words_ <= shard.slots.size()) return;
    shard.slot_bits = static_cast<int>(std::bit_width(slots - 1));
    watch.expect((words_ * sizeof(std::uint64_t)) << shard.slot_bits);
    shard.used = 0;
    move_in(std::exchange(shard.slots, BigArray<std::uint64_t>::zeroed(words_ << shard.slot_bits, true)));
}

// Each shard must have room. As slots lie in the order of their hashes, both tables are passed through once.
void KeySet::move_in(const BigArray<std::uint64_t>& slots) {
    for (const std::uint64_t* old = slots.begin(); old != slots.end(); old += words_) {
        if (*old == 0) continue;
        const std::uint64_t hash = words_ == 1 ? hash_of<1>(old) : hash_of<0>(old);
        Shard& shard = shards_[hash >> 1 >> (63 - shard_bits_)];
        std::size_t at = (hash << shard_bits_ >> (64 - shard.slot_bits)) * words_;
        while (shard.slots[at] != 0) at = at + words_ == shard.slots.size() ? 0 : at + words_;
        for (std::size_t word = 0; word < words_; ++word) shard.slots[at + word] = old[word];
        ++shard.used;
    }
}

void KeySet::prepare(std::size_t slots, std::size_t shards, Watch& watch) {
    BigArray<std::uint64_t> old;
    if (shards > 1 && shards_.size() == 1) {
        // Hashes spread evenly, and a shard has room for twice what it is asked to hold.
        slots = std::max(slots, shards_[0].used == 0 ? 0 : shards_[0].used + 64 * shards);
        old = std::move(shards_[0].slots);
        shards_[0].used = 0;
        shard_bits_ = static_cast<int>(std::bit_width(shards - 1));
        while (shards_.size() >> shard_bits_ == 0) shards_.emplace_back();
    }
    for (Shard& shard : shards_) reserve(shard, slots / shards_.size(), watch);
    move_in(old);
}

Keys KeySet::take_found(Watch& watch) {
    std::vector<std::size_t> first{0};
    for (const Shard& shard : shards_) first.push_back(first.back() + shard.found.size());
    Keys all = std::exchange(shards_[0].found, {});
    all.resize_unfilled(first.back());
    parallel_for(all.size() > (1 << 16) ? watch.threads() : 1, shards_.size() - 1,
                 [&](std::size_t task, unsigned) {
                     const Keys found = std::exchange(shards_[task + 1].found, {});
                     std::copy(found.begin(), found.end(), all.begin() + first[task + 1]);
                 });
    return all;
}

std::size_t KeySet::slots_in_use() const {
    std::size_t used = 0;
    for (const Shard& shard : shards_) used += shard.used;
    return used;
}

void KeySet::Queues::add(KeySet& set, std::span<const std::uint64_t* const> columns, Lanes lanes,
                         Watch& watch) {
    with_words(set.words_, [&](auto fixed) {
        const std::size_t words = fixed != 0 ? fixed : set.words_;
        const std::size_t shards = set.shards_.size();
        entries_.resize_unfilled((shards > 1 ? shards + 1 : 1) * queue_size * words);
        const std::size_t count = set.make_entries<fixed>(columns, lanes, entries_.data());
        if (shards == 1) return set.add<fixed>(set.shards_[0], entries_.data(), count, watch);
        waiting_.resize(shards);
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint64_t* entry = &entries_[i * words];
            const std::size_t shard = set.hash_of<fixed>(entry) >> (64 - set.shard_bits_);
            std::uint64_t* const queue = &entries_[(shard + 1) * queue_size * words];
            for (std::size_t word = 0; word < words; ++word)
                queue[waiting_[shard] * words + word] = entry[word];
            if (++waiting_[shard] < queue_size) continue;
            const std::lock_guard lock(set.shards_[shard].adding);
            set.add<fixed>(set.shards_[shard], queue, std::exchange(waiting_[shard], 0), watch);
        }
    });
}

void KeySet::Queues::flush(KeySet& set, Watch& watch) {
    for (std::size_t shard = 0; shard < waiting_.size(); ++shard) {
        if (waiting_[shard] == 0) continue;
        const std::lock_guard lock(set.shards_[shard].adding);
        with_words(set.words_, [&](auto fixed) {
            set.add<fixed>(set.shards_[shard], &entries_[(shard + 1) * queue_size * set.words_],
                           waiting_[shard], watch);
        });
    }
    waiting_.clear();
}

}  // namespace whowins::engine

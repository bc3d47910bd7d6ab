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
    std::array<std::uint64_t, batch_lanes> unseen;
    std::size_t count = 0;
    for_each_lane(lanes, [&](std::size_t, std::size_t lane) {
        const std::uint64_t key = unseen[count] = column[lane];
        count += ~std::atomic_ref(seen[key / 64]).load(std::memory_order_relaxed) >> key % 64 & 1;
    });
    if (count == 0) return;
    std::size_t size = found.size();
    found.resize_unfilled(size + count);
    for (const std::uint64_t key : std::span(unseen).first(count)) {
        std::uint64_t& word = seen[key / 64];
        const std::uint64_t bit = std::uint64_t{1} << key % 64;
        found[size] = key;
        size += ((is_shared ? std::atomic_ref(word).fetch_or(bit, std::memory_order_relaxed)
                            : std::exchange(word, word | bit)) &
                 bit) == 0
                    ? 1
                    : 0;
    }
    found.resize_unfilled(size);
}

bool DenseKeys::make_places(std::uint64_t positions, Watch& watch) {
    constexpr std::size_t page_bytes = 4096;
    constexpr std::size_t words_a_page = page_bytes / sizeof(Index) / 64;
    constexpr std::uint64_t most_bytes_a_position = 64;
    std::uint64_t bytes = 0;
    for (std::size_t first = 0; first < seen_.size(); first += words_a_page) {
        const auto page = seen_.slice(first, std::min(first + words_a_page, seen_.size()));
        bytes += std::any_of(page.begin(), page.end(), [](std::uint64_t word) { return word != 0; })
                     ? page_bytes
                     : 0;
    }
    seen_ = {};
    if (bytes > most_bytes_a_position * positions + (4 << 20)) return false;
    watch.expect(bytes);
    places_ = BigArray<Index>::zeroed(std::size_t{1} << bits_, 2 * bytes > sizeof(Index) << bits_);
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

template <std::size_t fixed>
std::uint64_t KeySet::hash_of(const std::uint64_t* key) const {
    return fixed == 1 ? mix(0, *key >> low_bits_) : hash_words({key, fixed != 0 ? fixed : words_});
}

template <std::size_t fixed>
void KeySet::add(Shard& shard, const std::uint64_t* keys, std::size_t count, Watch& watch) {
    assert(count <= queue_size);
    reserve(shard, shard.used + count, watch);
    const std::size_t words = fixed != 0 ? fixed : words_;
    std::uint64_t* const begin = shard.slots.begin();
    std::uint64_t* const end = shard.slots.end();
    const int low_bits = low_bits_;
    const int shard_bits = shard_bits_;
    const int slot_shift = 64 - shard.slot_bits;
    // All the cache misses are started before any is waited for.
    std::array<std::uint64_t*, queue_size> homes;
    for (std::size_t i = 0; i < count; ++i)
        __builtin_prefetch(
            homes[i] = begin + (hash_of<fixed>(&keys[i * words]) << shard_bits >> slot_shift) * words, 0, 2);
    const std::size_t known = shard.found.size();
    shard.found.resize_unfilled(known + count * words);
    std::uint64_t* found = &shard.found[known];
    std::size_t used = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint64_t* key = &keys[i * words];
        std::uint64_t* slot = homes[i];
        const std::uint64_t head = fixed == 1 ? *key >> low_bits << (1 << low_bits) : *key | top_bit;
        const auto differences = [&] {
            std::uint64_t all = (*slot ^ head) >> (fixed == 1 ? 1 << low_bits : 0);
            for (std::size_t word = 1; word < words; ++word) all |= slot[word] ^ key[word];
            return all;
        };
        // One test for "empty or the same", since which of the two it is cannot be predicted.
        while (std::min(*slot, differences()) != 0) {
            if ((slot += words) == end) slot = begin;
        }
        const std::uint64_t before = *slot;
        const std::uint64_t after =
            before | head | (fixed == 1 ? std::uint64_t{1} << (*key & ((1U << low_bits) - 1)) : 0);
        *found = *key;
        *slot = after;
        for (std::size_t word = 1; word < words; ++word) found[word] = slot[word] = key[word];
        used += before == 0 ? 1 : 0;
        found += before != after ? words : 0;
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
        std::uint64_t hash = mix(0, words_ == 1 ? *old >> (1 << low_bits_) : *old & ~top_bit);
        for (std::size_t word = 1; word < words_; ++word) hash = mix(hash, old[word]);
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
        if (fixed == 1 && shards == 1 && lanes.back() + 1U == lanes[0] + lanes.size())
            return set.add<fixed>(set.shards_[0], columns[0] + lanes[0], lanes.size(), watch);
        keys_.resize_unfilled((shards * queue_size + 1) * words);
        if (shards == 1) {
            for (std::size_t word = 0; word < words; ++word) {
                for (std::size_t i = 0; i < lanes.size(); ++i)
                    keys_[i * words + word] = columns[word][lanes[i]];
            }
            return set.add<fixed>(set.shards_[0], keys_.data(), lanes.size(), watch);
        }
        waiting_.resize(shards);
        std::array<std::uint64_t, fixed != 0 ? fixed : 1> short_key;
        std::uint64_t* const key = fixed != 0 ? short_key.data() : &keys_[shards * queue_size * words];
        for_each_lane(lanes, [&, shift = 64 - set.shard_bits_](std::size_t, std::size_t lane) {
            for (std::size_t word = 0; word < words; ++word) key[word] = columns[word][lane];
            const std::size_t shard = set.hash_of<fixed>(key) >> shift;
            std::uint64_t* const queue = &keys_[shard * queue_size * words];
            for (std::size_t word = 0; word < words; ++word)
                queue[waiting_[shard] * words + word] = key[word];
            if (++waiting_[shard] < queue_size) return;
            const std::lock_guard lock(set.shards_[shard].adding);
            set.add<fixed>(set.shards_[shard], queue, std::exchange(waiting_[shard], 0), watch);
        });
    });
}

void KeySet::Queues::flush(KeySet& set, Watch& watch) {
    for (std::size_t shard = 0; shard < waiting_.size(); ++shard) {
        if (waiting_[shard] == 0) continue;
        const std::lock_guard lock(set.shards_[shard].adding);
        with_words(set.words_, [&](auto fixed) {
            set.add<fixed>(set.shards_[shard], &keys_[shard * queue_size * set.words_], waiting_[shard],
                           watch);
        });
    }
    waiting_.clear();
}

}  // namespace whowins::engine

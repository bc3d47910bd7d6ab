#include "engine/search/bounds_table.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <new>
#include <thread>

#include "base/hash.hpp"

namespace whowins::engine::search {
namespace {

constexpr int effort_bits = 6;
constexpr int narrow_bound_bits = 2;
constexpr int wide_bound_bits = 28;
static_assert(horizon < (1 << (wide_bound_bits - 1)) - 1);

constexpr std::size_t least_slots_in_bucket = 4;
constexpr std::size_t huge_page_words = std::size_t{1} << 18;
constexpr std::size_t most_segment_words = 16 * huge_page_words;
constexpr std::uint64_t most_first_buckets = 1024;
constexpr std::uint64_t most_buckets_ever = std::uint64_t{1} << 32;

}  // namespace

BoundsTable::BoundsTable(std::size_t words, std::size_t key_bits, bool is_narrow, std::uint64_t most_bytes)
    : words_(words),
      bound_bits_(is_narrow ? narrow_bound_bits : wide_bound_bits),
      bounds_shift_(63 - effort_bits - 2 * bound_bits_),
      slot_words_(key_bits <= 64 * (words - 1) + bounds_shift_ ? words : words + 1),
      bucket_words_(std::max(line_words, least_slots_in_bucket * slot_words_)),
      last_word_mask_(slot_words_ == words ? (std::uint64_t{1} << bounds_shift_) - 1
                      : words == 1         ? ~lock_bit
                                           : ~std::uint64_t{0}),
      first_word_mask_(words == 1 ? last_word_mask_ : ~lock_bit),
      most_buckets_(std::clamp<std::uint64_t>(most_bytes / (8 * bucket_words_), 1, most_buckets_ever)),
      segment_bits_(static_cast<int>(std::bit_width(most_segment_words / bucket_words_ | 1)) - 1) {
    // It starts at a size from which doubling ends near the most.
    std::uint64_t buckets = most_buckets_;
    while (buckets > most_first_buckets) buckets /= 2;
    take_room(buckets);
    for (std::size_t bucket = 0; bucket < buckets_; ++bucket)
        std::fill_n(bucket_at(bucket), bucket_words_, 0);
}

void BoundsTable::lock(std::uint64_t* bucket) const {
    while (is_shared && (__atomic_fetch_or(bucket, lock_bit, __ATOMIC_ACQUIRE) & lock_bit) != 0)
        std::this_thread::yield();
}

void BoundsTable::unlock(std::uint64_t* bucket) const {
    if (is_shared) __atomic_store_n(bucket, load(bucket) & ~lock_bit, __ATOMIC_RELEASE);
}

bool BoundsTable::holds(const std::uint64_t* slot, const std::uint64_t* key) const {
    if ((load(slot) & first_word_mask_) != key[0]) return false;
    for (std::size_t word = 1; word < words_; ++word) {
        if ((word + 1 == words_ ? slot[word] & last_word_mask_ : slot[word]) != key[word]) return false;
    }
    return true;
}

// A bound is kept as its distance from the worst that fits, so that 0 is no bound. One that does not fit is
// weakened.
std::uint64_t BoundsTable::packed(Bounds bounds) const {
    const Value most = (1 << (bound_bits_ - 1)) - 1;
    const auto code = [&](Value at_least) -> std::uint64_t {
        return std::clamp(at_least, -most, most) + most;
    };
    return ((code(bounds.low) << bound_bits_ | code(-bounds.high)) << effort_bits | bounds.effort)
           << bounds_shift_;
}

Bounds BoundsTable::bounds_in(const std::uint64_t* slot) const {
    const std::uint64_t bits = load(slot + slot_words_ - 1) >> bounds_shift_;
    const Value most = (1 << (bound_bits_ - 1)) - 1;
    const auto at_least = [&](int shift) {
        const auto code = static_cast<Value>(bits >> shift & ((1U << bound_bits_) - 1));
        return code == 0 ? -horizon : code - most;
    };
    return {at_least(effort_bits + bound_bits_), -at_least(effort_bits),
            static_cast<int>(bits & ((1U << effort_bits) - 1))};
}

Bounds BoundsTable::find_in(std::uint64_t* bucket, const std::uint64_t* key) const {
    Bounds found;
    lock(bucket);
    for (const std::uint64_t* slot = bucket; slot < bucket + bucket_words_; slot += slot_words_) {
        if (!holds(slot, key)) continue;
        found = bounds_in(slot);
        break;
    }
    unlock(bucket);
    return found;
}

// Slots fill from the first, so a key's own slot comes before any that is empty.
bool BoundsTable::store(const std::uint64_t* key, std::uint64_t hash, Bounds bounds) {
    assert(bounds.effort > 0 && bounds.effort < 1 << effort_bits);
    std::uint64_t* bucket = bucket_of(hash);
    lock(bucket);
    std::uint64_t* chosen = bucket;
    std::uint64_t least_effort = ~std::uint64_t{0};
    for (std::uint64_t* slot = bucket; slot < bucket + bucket_words_; slot += slot_words_) {
        const std::uint64_t effort =
            load(slot + slot_words_ - 1) >> bounds_shift_ & ((1U << effort_bits) - 1);
        if (holds(slot, key)) {
            const Bounds known = bounds_in(slot);
            bounds = {std::max(bounds.low, known.low), std::min(bounds.high, known.high),
                      std::max(bounds.effort, known.effort)};
            chosen = slot;
            least_effort = effort;
            break;
        }
        chosen = effort < least_effort ? slot : chosen;
        least_effort = std::min(effort, least_effort);
    }
    for (std::size_t word = 0; word < slot_words_; ++word) {
        std::uint64_t held = word < words_ ? key[word] : 0;
        if (word + 1 == slot_words_) held |= packed(bounds);
        if (chosen + word == bucket && is_shared) held |= lock_bit;
        __atomic_store_n(chosen + word, held, __ATOMIC_RELAXED);
    }
    unlock(bucket);
    return least_effort == 0;
}

bool BoundsTable::wants_to_grow() const {
    const std::uint64_t slots = buckets_ * (bucket_words_ / slot_words_);
    return 2 * buckets_ <= most_buckets_ && filled_.load(std::memory_order_relaxed) > slots / 2;
}

void BoundsTable::take_room(std::size_t buckets) {
    while (starts_.size() << segment_bits_ < buckets) {
        const std::size_t words = std::min(most_buckets_, std::uint64_t{1} << segment_bits_) * bucket_words_;
        const std::size_t alignment = words < huge_page_words ? line_words : huge_page_words;
        BigArray<std::uint64_t> segment;
        segment.resize_unfilled(words + alignment);
        std::uint64_t* first = segments_.emplace_back(std::move(segment)).data();
        starts_.push_back(first + -reinterpret_cast<std::uintptr_t>(first) / 8 % alignment);
    }
    buckets_ = buckets;
}

void BoundsTable::grow(Watch& watch) {
    const std::uint64_t old_buckets = buckets_;
    const std::uint64_t more_bytes = 8 * bucket_words_ * old_buckets;
    try {
        // The open positions need room too.
        if (watch.spare_memory() > more_bytes + more_bytes / 8) take_room(2 * old_buckets);
    } catch (const std::bad_alloc&) {
        assert(buckets_ == old_buckets);
    }
    if (buckets_ == old_buckets) {
        most_buckets_ = buckets_;
        return;
    }
    for (std::size_t bucket = old_buckets; bucket-- > 0;) split(bucket);
}

// Bucket b becomes 2b and 2b + 1, so working downward overwrites only what has been moved.
void BoundsTable::split(std::size_t bucket) {
    saved_.assign(bucket_at(bucket), bucket_at(bucket) + bucket_words_);
    std::array<std::uint64_t*, 2> ends{bucket_at(2 * bucket), bucket_at(2 * bucket + 1)};
    for (std::uint64_t* half : ends) std::fill_n(half, bucket_words_, 0);
    for (std::size_t at = 0; at < bucket_words_ && saved_[at + slot_words_ - 1] >> bounds_shift_ != 0;
         at += slot_words_) {
        std::uint64_t hash = 0;
        for (std::size_t word = 0; word < words_; ++word)
            hash = mix(hash, word + 1 == words_ ? saved_[at + word] & last_word_mask_ : saved_[at + word]);
        std::uint64_t*& end = ends[index_of(hash) - 2 * bucket];
        for (std::size_t word = 0; word < slot_words_; ++word) *end++ = saved_[at + word];
    }
}

}  // namespace whowins::engine::search

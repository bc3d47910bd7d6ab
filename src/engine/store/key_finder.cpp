#include "engine/store/key_finder.hpp"

#include <array>
#include <bit>
#include <numeric>

namespace whowins::engine {
namespace {

constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
/// Below this many keys, a table fits the cache whole and is one stretch.
constexpr std::size_t least_cut = 1 << 14;
/// About this many keys share their high bits.
constexpr std::size_t keys_in_a_stretch = 64;
/// A search by halving costs about as much as putting this many keys in the table.
constexpr std::size_t keys_a_search = 12;
/// Once following has failed, it is not tried for so many blocks.
constexpr int most_doubt = 12;

}  // namespace

// Threads could not share the building of a table while they are busy asking, so a large one is built at
// once.
KeyFinder::KeyFinder(const Keys& keys, std::size_t words, Watch& watch)
    : keys_(keys.data()), size_(keys.size() / words), words_(words), watch_(watch) {
    require_few_positions(size_);
    if (watch.threads() > 1 && size_ > 4 * least_cut) build_table(watch.threads());
}

void KeyFinder::find(Columns columns, Lanes lanes, Index* places, int& doubt) {
    with_words(words_, [&](auto fixed) {
        const std::size_t found = doubt > 0 && has_table_ ? 0 : follow<fixed>(columns, lanes, places);
        doubt = doubt > 0 ? doubt - 1 : 2 * found < lanes.size() ? most_doubt : 0;
        if (found < lanes.size()) look_up<fixed>(columns, lanes.subspan(found), places + found);
    });
}

template <std::size_t fixed>
bool KeyFinder::holds(std::size_t place, Columns columns, std::size_t lane) const {
    const std::size_t words = fixed != 0 ? fixed : words_;
    std::uint64_t differences = 0;
    for (std::size_t word = 0; word < words; ++word)
        differences |= keys_[place * words + word] ^ columns[word][lane];
    return differences == 0;
}

template <std::size_t fixed>
std::size_t KeyFinder::follow(Columns columns, Lanes lanes, Index* __restrict places) {
    for (std::size_t i = 0, jumps = 0; i < lanes.size(); ++jumps) {
        if (!has_table_ && (searches_ += keys_a_search) > size_) build_table(1);
        if (!has_table_) {
            places[i] = search<fixed>(columns, lanes[i]);
        } else if (jumps <= 2 + i / 8) {
            look_up<fixed>(columns, lanes.subspan(i, 1), places + i);
        } else {
            return i;
        }
        // Lanes that the move skips mostly leave gaps of the same size.
        const std::size_t first = places[i] - std::size_t{lanes[i]};
        const std::size_t size = size_;
        while (++i < lanes.size() && first + lanes[i] < size &&
               holds<fixed>(first + lanes[i], columns, lanes[i]))
            places[i] = static_cast<Index>(first + lanes[i]);
    }
    return lanes.size();
}

template <std::size_t fixed>
Index KeyFinder::search(Columns columns, std::size_t lane) const {
    const std::size_t words = fixed != 0 ? fixed : words_;
    std::size_t place = 0;
    for (std::size_t left = size_; left > 1; left -= left / 2) {
        const std::uint64_t* key = &keys_[(place + left / 2) * words];
        bool is_above = false;
        for (std::size_t word = 0; word < words; ++word)
            is_above = key[word] == columns[word][lane] ? is_above : key[word] > columns[word][lane];
        place += is_above ? 0 : left / 2;
    }
    if (!holds<fixed>(place, columns, lane)) fail_unreached();
    return static_cast<Index>(place);
}

// All the cache misses of one step are started before any is waited for.
template <std::size_t fixed>
void KeyFinder::look_up(Columns columns, Lanes lanes, Index* __restrict places) const {
    const std::size_t words = fixed != 0 ? fixed : words_;
    std::array<const Index*, batch_lanes> homes;
    const Index* const slots = slots_.data();
    for_each_lane(lanes, [&](std::size_t i, std::size_t lane) {
        __builtin_prefetch(homes[i] =
                               slots + home_of<fixed>([&](std::size_t word) { return columns[word][lane]; }));
    });
    // No slot from a key's home up to its own is empty.
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        if ((places[i] = *homes[i]) == no_index) fail_unreached();
        __builtin_prefetch(keys_ + places[i] * words);
    }
    for_each_where(
        lanes.size(), [&](std::size_t i) { return !holds<fixed>(places[i], columns, lanes[i]); },
        [&](std::size_t i) {
            const Index* slot = homes[i];
            do {
                if (++slot == slots_.end()) slot = slots;
                if (*slot == no_index) fail_unreached();
            } while (!holds<fixed>(*slot, columns, lanes[i]));
            places[i] = *slot;
        });
}

void KeyFinder::build_table(unsigned threads) {
    const std::lock_guard lock(building_);
    if (has_table_) return;
    if (size_ >= least_cut) choose_cut();
    with_words(words_, [&](auto fixed) { fill<fixed>(threads); });
    has_table_ = true;
}

// The cut is the typical highest bit in which keys differ that lie a stretch apart.
void KeyFinder::choose_cut() {
    std::array<std::size_t, 127> bits;
    for (std::size_t at = 0; at < bits.size(); ++at) {
        const std::uint64_t* key = &keys_[at * ((size_ - keys_in_a_stretch) / bits.size()) * words_];
        const std::uint64_t* later = key + keys_in_a_stretch * words_;
        std::size_t word = words_ - 1;
        while (key[word] == later[word]) --word;
        bits[at] = 64 * word + std::bit_width(key[word] ^ later[word]) - 1;
    }
    std::nth_element(bits.begin(), bits.begin() + bits.size() / 2, bits.end());
    cut_word_ = bits[bits.size() / 2] / 64;
    cut_shift_ = static_cast<int>(bits[bits.size() / 2] % 64);
    stretch_bits_ = static_cast<int>(std::bit_width(2 * size_ / keys_in_a_stretch));
}

// Groups whose hashes meet just share a longer stretch.
template <std::size_t fixed, class Word>
std::size_t KeyFinder::stretch_of(const Word& word) const {
    if (fixed == 1) return (word(0) >> cut_shift_) * golden_ratio >> 1 >> (63 - stretch_bits_);
    std::uint64_t hash = mix(0, word(cut_word_) >> cut_shift_);
    for (std::size_t higher = cut_word_ + 1; higher < words_; ++higher) hash = mix(hash, word(higher));
    return hash >> 1 >> (63 - stretch_bits_);
}

template <std::size_t fixed, class Word>
std::size_t KeyFinder::home_of(const Word& word) const {
    std::uint64_t hash = 0;
    for (std::size_t at = 0; at < (fixed != 0 ? fixed : words_); ++at) hash = mix(hash, word(at));
    const std::uint64_t* first = &first_slot_[stretch_of<fixed>(word)];
    return first[0] + ((hash >> 32) * (first[1] - first[0]) >> 32);
}

template <std::size_t fixed>
void KeyFinder::fill(unsigned threads) {
    constexpr std::size_t slots_a_key = 4;
    const std::size_t words = fixed != 0 ? fixed : words_;
    const auto word_of = [&](std::size_t index) {
        return [key = &keys_[index * words]](std::size_t at) { return key[at]; };
    };
    first_slot_ = BigArray<std::uint64_t>((std::size_t{1} << stretch_bits_) + 1, 0);
    for_each_stretch(threads, size_, [&](std::size_t from, std::size_t to) {
        for (std::size_t first = from, end = from; first < to; first = end) {
            const std::size_t stretch = stretch_of<fixed>(word_of(first));
            end = stretch_bits_ == 0 ? to : end;
            while (end < to && stretch_of<fixed>(word_of(end)) == stretch) ++end;
            std::atomic_ref(first_slot_[stretch + 1])
                .fetch_add(slots_a_key * (end - first), std::memory_order_relaxed);
        }
    });
    std::partial_sum(first_slot_.begin(), first_slot_.end(), first_slot_.begin());
    watch_.expect(slots_a_key * size_ * sizeof(Index));
    slots_.resize_unfilled(slots_a_key * size_);
    for_each_stretch(threads, slots_.size(), [&](std::size_t from, std::size_t to) {
        std::fill_n(&slots_[from], to - from, no_index);
    });
    for_each_stretch(threads, size_, [&](std::size_t from, std::size_t to) {
        const auto takes = [&](Index& slot, Index index) {
            Index empty = no_index;
            if (threads > 1)
                return std::atomic_ref(slot).compare_exchange_strong(empty, index, std::memory_order_relaxed);
            // With no branch on whether it was taken.
            empty = slot;
            slot = empty == no_index ? index : empty;
            return empty == no_index;
        };
        std::array<Index*, 256> homes;
        for (std::size_t first = from; first < to; first += homes.size()) {
            const std::size_t count = std::min(homes.size(), to - first);
            for (std::size_t i = 0; i < count; ++i)
                __builtin_prefetch(homes[i] = &slots_[home_of<fixed>(word_of(first + i))], 1);
            const auto settles = [&](std::size_t i) {
                return takes(*homes[i], static_cast<Index>(first + i));
            };
            for_each_where(count, std::not_fn(settles), [&](std::size_t i) {
                do {
                    if (++homes[i] == slots_.end()) homes[i] = slots_.begin();
                } while (!settles(i));
            });
        }
    });
}

}  // namespace whowins::engine

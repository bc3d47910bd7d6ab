#pragma once

#include <atomic>
#include <mutex>

#include "engine/store/sorted_keys.hpp"
#include "model/batch_game.hpp"

namespace whowins::engine {

/// Finds many keys' places among sorted ones. A move often leads from neighbours to neighbours, so each key
/// is first looked for just after the last. A hash table is built only if that fails often. In it, keys that
/// share their high bits have a stretch to themselves, so the successors of a batch touch few cache lines.
class KeyFinder {
public:
    /// The keys and the watch must outlive it.
    KeyFinder(const Keys& keys, std::size_t words, Watch& watch);

    /// Writes the place of each lane's key, which must be there. Any thread may call it. `doubt` is the
    /// caller's memory of how well following went for such lanes.
    void find(std::span<const std::uint64_t* const> columns, Lanes lanes, Index* places, int& doubt);

private:
    using Columns = std::span<const std::uint64_t* const>;

    template <std::size_t fixed>
    [[nodiscard]] bool holds(std::size_t place, Columns columns, std::size_t lane) const;
    /// Gives how many lanes it found before it lost the thread.
    template <std::size_t fixed>
    std::size_t follow(Columns columns, Lanes lanes, Index* places);
    template <std::size_t fixed>
    [[nodiscard]] Index search(Columns columns, std::size_t lane) const;
    template <std::size_t fixed>
    void look_up(Columns columns, Lanes lanes, Index* places) const;

    void build_table(unsigned threads);
    void choose_cut();
    template <std::size_t fixed, class Word>
    [[nodiscard]] std::size_t stretch_of(const Word& word) const;
    template <std::size_t fixed, class Word>
    [[nodiscard]] std::size_t home_of(const Word& word) const;
    template <std::size_t fixed>
    void fill(unsigned threads);

    const std::uint64_t* keys_;
    std::size_t size_;
    std::size_t words_;
    Watch& watch_;
    std::atomic<std::size_t> searches_ = 0;
    std::atomic<bool> has_table_ = false;
    std::mutex building_;
    std::size_t cut_word_ = 0;  ///< The high bits begin in this word,
    int cut_shift_ = 0;         ///< at this bit.
    int stretch_bits_ = 0;
    BigArray<std::uint64_t> first_slot_;
    BigArray<Index> slots_;
};

}  // namespace whowins::engine

// The inner loops of a search, for whichever instruction set the processor has.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/search/move_list.hpp"
#include "model/patterns.hpp"

namespace whowins::engine::search {

constexpr std::size_t terms_in_block = 8;
struct alignas(64) TermRow {
    std::array<std::uint64_t, terms_in_block> words;
};

/// One mover's patterns, laid out to be tested. A block of terms is a row of masks and a row of values for
/// each word of the key; a term that only fills its block never matches.
struct PatternBook {
    static constexpr std::uint16_t unread = 0;
    static constexpr std::uint16_t illegal = 1;

    struct Rule {
        KeyBits control;
        std::array<std::uint8_t, most_pattern_words> shift;  ///< Of each word's bits in the index.
        std::uint32_t first;                                 ///< Its part of `entry_at`.
    };
    struct Entry {
        KeyBits change;
        Sequel otherwise;
        std::uint32_t first_block;
        std::uint32_t end_block;
        std::uint16_t name;
        bool cases_win;  ///< Any of its terms that matches is a win for the mover.
    };

    std::vector<Rule> rules;  ///< The last is for being stuck.
    std::vector<std::uint16_t> entry_at;
    std::vector<Entry> entries;
    std::vector<TermRow> rows;
    std::vector<Sequel> sequels;  ///< For each term of `rows`.
    std::vector<TermRow> pool;    ///< Terms that the entries leave out, as they have never matched.
    std::size_t pool_blocks = 0;
    bool has_wins = false;
    std::vector<std::uint32_t> legal;  ///< Room for a rule and its entry, for each move.
};

/// Why a position's moves could not be listed, if they could not.
struct Listing {
    enum class State : std::uint8_t { listed, unread, pool_matches, unknown };
    State state;
    std::uint32_t rule = 0;  ///< Whose entry is unread.
};

/// Weights come in whole runs of this many.
constexpr std::size_t weights_in_run = 32;

struct Kernels {
    /// The list needs room for every rule. `books` are those of the two movers. With `is_hasty`, a win at
    /// once is the last move listed, and some moves that let the other player win at once count as endings.
    Listing (*list_moves)(PatternBook* books, const std::uint64_t* key, bool is_hasty, MoveList& moves);
    std::size_t (*place_of)(const PatternBook::Rule& rule, const std::uint64_t* key);
    /// For each row, adds up the weights of the key's set bits.
    void (*weigh)(const std::uint64_t* key, std::size_t runs, const std::int16_t* const* rows,
                  std::size_t count, std::int32_t* sums);
    /// Adds `amount` to those weights.
    void (*adjust)(const std::uint64_t* key, std::size_t runs, std::int16_t* row, std::int16_t amount);
};

Kernels find_kernels(std::size_t words);

}  // namespace whowins::engine::search

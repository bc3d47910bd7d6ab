#pragma once

#include <array>
#include <map>
#include <memory>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "engine/search/kernels.hpp"

namespace whowins::engine::search {

/// One thread's means to list a single position's moves from patterns, which it reads as they are needed.
class PatternMoves {
public:
    PatternMoves(std::unique_ptr<PatternReader> reader, std::size_t words, bool for_prize);

    /// False if the patterns cannot tell. See `Kernels::list_moves`.
    bool list(const std::uint64_t* key, bool is_hasty, MoveList& moves) {
        ++positions_;
        moves.make_room(books_[key[0] & mover_bit].rules.size(), words_);
        const Listing listing = kernels_.list_moves(books_.data(), key, is_hasty, moves);
        return listing.state == Listing::State::listed || list_after(listing, key, is_hasty, moves);
    }
    /// Whether so far they have saved more than they cost.
    [[nodiscard]] bool pay() const;

private:
    struct Case {
        std::uint32_t term;
        Sequel sequel;
        friend auto operator<=>(const Case&, const Case&) = default;
    };
    /// A pattern with its terms numbered.
    struct Reading {
        KeyBits change{};
        std::uint16_t name = 0;
        std::vector<Case> cases{};
        Sequel otherwise{};
        bool cases_win = false;
        friend bool operator<(const Reading& left, const Reading& right) {
            return std::tie(left.change, left.name, left.cases, left.otherwise, left.cases_win) <
                   std::tie(right.change, right.name, right.cases, right.otherwise, right.cases_win);
        }
    };
    struct KnownTerm {
        Term term;
        bool is_pooled;
        std::vector<std::size_t> places{};  ///< Of the entries that leave it to the pool.
    };
    /// What a book is made from.
    struct Notes {
        std::vector<PatternReader::Control> controls;
        std::unordered_map<std::size_t, Reading> readings;  ///< By place.
        std::map<Reading, std::uint16_t> entry_numbers;
        std::map<Term, std::uint32_t> term_numbers;
        std::vector<KnownTerm> terms;
        std::vector<std::uint32_t> pooled;
    };

    bool list_after(Listing listing, const std::uint64_t* key, bool is_hasty, MoveList& moves);
    bool enter(std::size_t rule, const std::uint64_t* key);
    Reading number_terms(const Pattern& pattern, const KeyBits& position, std::size_t place);
    void take_from_pool(const std::uint64_t* key);
    /// Writes the term at this index, with a new block if it needs one.
    void lay_out(std::vector<TermRow>& rows, std::size_t index, const Term& term) const;

    std::unique_ptr<PatternReader> reader_;
    std::size_t words_;
    bool for_prize_;
    Kernels kernels_;
    std::array<PatternBook, 2> books_;
    std::array<Notes, 2> notes_;
    bool is_too_large_ = false;
    std::uint64_t positions_ = 0;
    std::uint64_t reads_ = 0;
    std::uint64_t unknown_ = 0;
};

}  // namespace whowins::engine::search

// Rules such as "if any line is full" give each move a term for every line of the board, though only those
// through its own cell can match. So a term starts in a pool, which is tested once for a position, and joins
// the entries that have it only when it has matched.
#include "engine/search/pattern_moves.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace whowins::engine::search {
namespace {

constexpr std::size_t most_pooled_terms = 1024;
constexpr std::size_t most_entries = std::numeric_limits<std::uint16_t>::max();
/// 32 MB of entry numbers, for each thread and mover.
constexpr std::size_t most_places = std::size_t{1} << 24;

bool matches(const Term& term, const std::uint64_t* key, std::size_t words) {
    for (std::size_t word = 0; word < words; ++word) {
        if ((key[word] & term.mask[word]) != term.value[word]) return false;
    }
    return true;
}

}  // namespace

PatternMoves::PatternMoves(std::unique_ptr<PatternReader> reader, std::size_t words, bool for_prize)
    : reader_(std::move(reader)), words_(words), for_prize_(for_prize), kernels_(find_kernels(words)) {
    for (const int mover : {0, 1}) {
        PatternBook& book = books_[mover];
        notes_[mover].controls = reader_->controls(mover);
        std::size_t places = 0;
        for (const PatternReader::Control& control : notes_[mover].controls) {
            PatternBook::Rule rule{control.bits, {}, static_cast<std::uint32_t>(places)};
            int bits = 0;
            for (std::size_t word = 0; word < words; bits += std::popcount(control.bits[word++]))
                rule.shift[word] = static_cast<std::uint8_t>(bits);
            places += std::size_t{1} << bits;
            book.rules.push_back(rule);
        }
        is_too_large_ = is_too_large_ || places > most_places || book.rules.size() > most_entries;
        book.entry_at.resize(is_too_large_ ? 0 : places, PatternBook::unread);
        book.entries.resize(PatternBook::illegal + 1);
        book.legal.resize(book.rules.size());
    }
}

// One position in a batch of its own costs some 16 times its share of a full one, and reading a pattern some
// 256 times. Both get an allowance to begin with.
bool PatternMoves::pay() const {
    return !is_too_large_ && unknown_ <= 256 + positions_ / 16 && reads_ <= 20'000 + positions_ / 256;
}

bool PatternMoves::list_after(Listing listing, const std::uint64_t* key, bool is_hasty, MoveList& moves) {
    while (listing.state != Listing::State::listed) {
        if (listing.state == Listing::State::pool_matches) {
            take_from_pool(key);
        } else if (listing.state == Listing::State::unknown || !enter(listing.rule, key)) {
            ++unknown_;
            return false;
        }
        listing = kernels_.list_moves(books_.data(), key, is_hasty, moves);
    }
    return true;
}

bool PatternMoves::enter(std::size_t rule, const std::uint64_t* key) {
    PatternBook& book = books_[key[0] & mover_bit];
    Notes& notes = notes_[key[0] & mover_bit];
    const std::size_t place = kernels_.place_of(book.rules[rule], key);
    if (!notes.readings.contains(place)) {
        KeyBits position{};
        std::copy_n(key, words_, position.begin());
        const Pattern pattern = reader_->read(notes.controls[rule], position);
        ++reads_;
        if (!pattern.is_legal) {
            book.entry_at[place] = PatternBook::illegal;
            return true;
        }
        notes.readings[place] = number_terms(pattern, position, place);
    }
    Reading reading = notes.readings[place];
    std::erase_if(reading.cases, [&](const Case& one) { return notes.terms[one.term].is_pooled; });
    if (!notes.entry_numbers.contains(reading)) {
        is_too_large_ = is_too_large_ || book.entries.size() > most_entries;
        if (is_too_large_) return false;
        const auto blocks = [&] { return static_cast<std::uint32_t>(book.rows.size() / (2 * words_)); };
        const std::uint32_t first_block = blocks();
        for (const Case& one : reading.cases) {
            lay_out(book.rows, book.sequels.size(), notes.terms[one.term].term);
            book.sequels.push_back(one.sequel);
        }
        book.sequels.resize(blocks() * terms_in_block);
        notes.entry_numbers[reading] = static_cast<std::uint16_t>(book.entries.size());
        book.entries.push_back(
            {reading.change, reading.otherwise, first_block, blocks(), reading.name, reading.cases_win});
        book.has_wins = book.has_wins || (reading.cases_win && !reading.cases.empty());
    }
    book.entry_at[place] = notes.entry_numbers[reading];
    return true;
}

PatternMoves::Reading PatternMoves::number_terms(const Pattern& pattern, const KeyBits& position,
                                                 std::size_t place) {
    PatternBook& book = books_[position[0] & mover_bit];
    Notes& notes = notes_[position[0] & mover_bit];
    KeyBits next = position;
    for (std::size_t word = 0; word < words_; ++word) next[word] += pattern.change[word];
    Reading reading{
        pattern.change, name_of_move(position.data(), next.data(), words_), {}, pattern.otherwise};
    for (const Pattern::Case& one : pattern.cases) {
        const auto [known, is_new] = notes.term_numbers.try_emplace(one.term, notes.terms.size());
        if (is_new) notes.terms.push_back({one.term, notes.pooled.size() < most_pooled_terms});
        KnownTerm& term = notes.terms[known->second];
        if (is_new && term.is_pooled) {
            lay_out(book.pool, notes.pooled.size(), one.term);
            notes.pooled.push_back(known->second);
        }
        if (term.is_pooled) term.places.push_back(place);
        reading.cases.push_back({known->second, one.sequel});
    }
    book.pool_blocks = book.pool.size() / (2 * words_);
    const auto wins = [](const Case& one) { return one.sequel == Sequel{Sequel::Kind::ends, 1}; };
    reading.cases_win = for_prize_ && std::ranges::all_of(reading.cases, wins);
    return reading;
}

void PatternMoves::take_from_pool(const std::uint64_t* key) {
    PatternBook& book = books_[key[0] & mover_bit];
    Notes& notes = notes_[key[0] & mover_bit];
    book.pool.clear();
    std::size_t kept = 0;
    for (const std::uint32_t number : notes.pooled) {
        KnownTerm& known = notes.terms[number];
        if (matches(known.term, key, words_)) {
            known.is_pooled = false;
            for (const std::size_t place : std::exchange(known.places, {}))
                book.entry_at[place] = PatternBook::unread;
        } else {
            lay_out(book.pool, kept, known.term);
            notes.pooled[kept++] = number;
        }
    }
    notes.pooled.resize(kept);
    book.pool_blocks = book.pool.size() / (2 * words_);
}

void PatternMoves::lay_out(std::vector<TermRow>& rows, std::size_t index, const Term& term) const {
    const std::size_t first_row = index / terms_in_block * 2 * words_;
    if (first_row == rows.size()) {
        rows.resize(first_row + 2 * words_);
        rows[first_row + 1].words.fill(1);
    }
    for (std::size_t word = 0; word < words_; ++word) {
        rows[first_row + 2 * word].words[index % terms_in_block] = term.mask[word];
        rows[first_row + 2 * word + 1].words[index % terms_in_block] = term.value[word];
    }
}

}  // namespace whowins::engine::search

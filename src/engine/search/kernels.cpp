// Highway compiles this file once for each instruction set, and picks one at run time.
#include "engine/search/kernels.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/search/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace whowins::engine::search::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t no_term = ~std::size_t{0};

HWY_INLINE std::uint64_t gather_bits(std::uint64_t word, std::uint64_t mask) {
#if HWY_ARCH_X86_64 && HWY_TARGET <= HWY_AVX2
    // AMD's processors before Zen 3 have the instruction, but take several cycles for each bit of the mask.
    if (!__builtin_cpu_is("amdfam17h") && !__builtin_cpu_is("amdfam15h")) return _pext_u64(word, mask);
#endif
    std::uint64_t gathered = 0;
    for (int place = 0; mask != 0;) {
        const int first = std::countr_zero(mask);
        const int count = std::countr_one(mask >> first);
        const std::uint64_t run = (std::uint64_t{1} << count) - 1;
        gathered |= (word >> first & run) << place;
        mask ^= run << first;
        place += count;
    }
    return gathered;
}

template <std::size_t words>
HWY_INLINE std::size_t place_in_book(const PatternBook::Rule& rule, const std::uint64_t* key) {
    std::size_t place = rule.first + gather_bits(key[0], rule.control[0]);
    for (std::size_t word = 1; word < words; ++word)
        place += gather_bits(key[word], rule.control[word]) << rule.shift[word];
    return place;
}

template <std::size_t words>
std::size_t place_of(const PatternBook::Rule& rule, const std::uint64_t* key) {
    return place_in_book<words>(rule, key);
}

template <std::size_t words>
HWY_INLINE std::size_t first_match(const TermRow* rows, std::size_t first_block, std::size_t end_block,
                                   const std::uint64_t* key) {
    const hn::CappedTag<std::uint64_t, terms_in_block> tag;
    for (std::size_t block = first_block; block < end_block; ++block) {
        const TermRow* row = rows + 2 * words * block;
        for (std::size_t lane = 0; lane < terms_in_block; lane += hn::Lanes(tag)) {
            auto differences = hn::Zero(tag);
            for (std::size_t word = 0; word < words; ++word) {
                const auto held = hn::And(hn::Set(tag, key[word]), hn::Load(tag, &row[2 * word].words[lane]));
                differences =
                    hn::Or(differences, hn::Xor(held, hn::Load(tag, &row[2 * word + 1].words[lane])));
            }
            const auto matches = hn::Eq(differences, hn::Zero(tag));
            if (HWY_UNLIKELY(!hn::AllFalse(tag, matches)))
                return block * terms_in_block + lane + hn::FindFirstTrue(tag, matches);
        }
    }
    return no_term;
}

/// False does not mean no, as the entry may be unread or its term pooled.
template <std::size_t words>
HWY_INLINE bool surely_wins(const PatternBook& book, std::size_t rule, const std::uint64_t* key) {
    const PatternBook::Entry& entry =
        book.entries[book.entry_at[place_in_book<words>(book.rules[rule], key)]];
    return entry.cases_win &&
           first_match<words>(book.rows.data(), entry.first_block, entry.end_block, key) != no_term;
}

// A threat is a win that the other player would have if it were their turn. Most moves leave it standing,
// and finding that out costs far less than expanding where they lead. A move may also open a win on its own
// cells, which the other player's rule of the same number most often has too.
template <std::size_t words>
HWY_INLINE void mark_blunders(const PatternBook& other, const std::uint64_t* key, const std::uint32_t* legal,
                              MoveList& moves) {
    std::array<std::uint64_t, words> passed;
    for (std::size_t word = 0; word < words; ++word) passed[word] = key[word];
    passed[0] ^= mover_bit;
    const std::size_t rules = other.rules.size() - 1;
    const auto mark = [&](std::size_t move, std::size_t rule) HWY_ATTR {
        const std::uint64_t* next = &moves.keys[move * words];
        Edge& edge = moves.edges[move];
        if (!edge.ends && ((next[0] ^ key[0]) & mover_bit) != 0 && surely_wins<words>(other, rule, next))
            edge = {-1, edge.name, true, 2};
    };
    for (std::size_t rule = 0; rule < rules; ++rule) {
        if (!surely_wins<words>(other, rule, passed.data())) continue;
        for (std::size_t move = 0; move < moves.size; ++move) mark(move, rule);
    }
    for (std::size_t move = 0; move < moves.size; ++move) {
        if (legal[move] >> 16 < rules) mark(move, legal[move] >> 16);
    }
}

template <std::size_t words>
Listing list_moves(PatternBook* books, const std::uint64_t* position, bool is_hasty, MoveList& moves) {
    std::array<std::uint64_t, words> key;
    for (std::size_t word = 0; word < words; ++word) key[word] = position[word];
    PatternBook& book = books[key[0] & mover_bit];
    if (first_match<words>(book.pool.data(), 0, book.pool_blocks, key.data()) != no_term)
        return {Listing::State::pool_matches};

    // Which moves are legal cannot be foreseen, so they are gathered without a branch.
    std::uint32_t* HWY_RESTRICT legal = book.legal.data();
    const std::uint16_t* HWY_RESTRICT entry_at = book.entry_at.data();
    const PatternBook::Rule* HWY_RESTRICT rules = book.rules.data();
    const auto stuck = static_cast<std::uint32_t>(book.rules.size() - 1);
    std::size_t count = 0;
    for (std::uint32_t rule = 0; rule < stuck; ++rule) {
        const std::uint16_t entry = entry_at[place_in_book<words>(rules[rule], key.data())];
        legal[count] = rule << 16 | entry;
        count += entry != PatternBook::illegal ? 1 : 0;
    }
    const bool is_stuck = count == 0;
    if (is_stuck) legal[count++] = stuck << 16 | entry_at[place_in_book<words>(rules[stuck], key.data())];

    Edge* HWY_RESTRICT edges = moves.edges.data();
    std::uint64_t* HWY_RESTRICT next = moves.keys.data();
    for (std::size_t move = 0; move < count; ++move) {
        const auto number = static_cast<std::uint16_t>(legal[move]);
        if (number == PatternBook::unread) return {Listing::State::unread, legal[move] >> 16};
        const PatternBook::Entry& entry = book.entries[number];
        const std::size_t term =
            first_match<words>(book.rows.data(), entry.first_block, entry.end_block, key.data());
        const Sequel& sequel = term == no_term ? entry.otherwise : book.sequels[term];
        if (sequel.kind == Sequel::Kind::unknown) return {Listing::State::unknown};
        const bool ends = sequel.kind == Sequel::Kind::ends;
        edges[move] = {sequel.gain, entry.name, ends, static_cast<std::uint8_t>(is_stuck && ends ? 0 : 1)};
        for (std::size_t word = 0; word < words; ++word)
            next[move * words + word] = key[word] + entry.change[word];
        if (ends && is_hasty && sequel.gain > 0) {
            moves.size = move + 1;
            return {Listing::State::listed};
        }
    }
    moves.size = count;
    const PatternBook& other = books[~key[0] & mover_bit];
    if (is_hasty && other.has_wins) mark_blunders<words>(other, key.data(), legal, moves);
    return {Listing::State::listed};
}

using WeightTag = hn::CappedTag<std::int16_t, weights_in_run>;

/// `amount` in the lanes whose bits of the key are set, from the bit `first` up.
HWY_INLINE hn::Vec<WeightTag> where_set(const std::uint64_t* key, std::size_t first, std::int16_t amount) {
    const auto bytes = std::bit_cast<std::array<std::uint8_t, 8>>(key[first / 64] >> first % 64);
    return hn::IfThenElseZero(hn::LoadMaskBits(WeightTag(), bytes.data()), hn::Set(WeightTag(), amount));
}

void weigh(const std::uint64_t* key, std::size_t runs, const std::int16_t* const* rows, std::size_t count,
           std::int32_t* sums) {
    const WeightTag tag;
#if HWY_TARGET == HWY_SCALAR
    for (std::size_t row = 0; row < count; ++row) {
        sums[row] = 0;
        for (std::size_t bit = 0; bit < runs * weights_in_run; ++bit)
            sums[row] += hn::GetLane(where_set(key, bit, rows[row][bit]));
    }
    static_cast<void>(tag);
#else
    const hn::RepartitionToWide<WeightTag> wide;
    for (std::size_t row = 0; row < count; ++row) {
        auto sum = hn::Zero(wide);
        auto rest = hn::Zero(wide);
        for (std::size_t bit = 0; bit < runs * weights_in_run; bit += hn::Lanes(tag))
            sum = hn::ReorderWidenMulAccumulate(wide, where_set(key, bit, 1), hn::LoadU(tag, rows[row] + bit),
                                                sum, rest);
        sums[row] = hn::GetLane(hn::SumOfLanes(wide, hn::Add(sum, rest)));
    }
#endif
}

void adjust(const std::uint64_t* key, std::size_t runs, std::int16_t* row, std::int16_t amount) {
    const WeightTag tag;
    for (std::size_t bit = 0; bit < runs * weights_in_run; bit += hn::Lanes(tag))
        hn::StoreU(hn::SaturatedAdd(hn::LoadU(tag, row + bit), where_set(key, bit, amount)), tag, row + bit);
}

}  // namespace

Kernels choose_kernels(std::size_t words) {
    switch (words) {
        case 1: return {list_moves<1>, place_of<1>, weigh, adjust};
        case 2: return {list_moves<2>, place_of<2>, weigh, adjust};
        case 3: return {list_moves<3>, place_of<3>, weigh, adjust};
        default: return {list_moves<4>, place_of<4>, weigh, adjust};
    }
}

}  // namespace whowins::engine::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whowins::engine::search {

HWY_EXPORT(choose_kernels);

Kernels find_kernels(std::size_t words) { return HWY_DYNAMIC_DISPATCH(choose_kernels)(words); }

}  // namespace whowins::engine::search
#endif

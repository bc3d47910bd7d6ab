// A round is the average, over the dealer's card and the player's first two, of the best move's value. A row
// of the chart advises the move that is best on average over the two-card hands of that total.
#include <fmt/format.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "families/casino/analysis.hpp"
#include "families/casino/strategy.hpp"
#include "whowins/error.hpp"

namespace whowins::blackjack {
namespace {

/// A round is some 550 hands, splits among them, so fractions are the default for only half a deck.
constexpr int most_cards_of_exact_round = 26;
constexpr std::size_t first_soft_row = 15;
constexpr std::size_t first_pair_row = 23;

// `chart_rows` for a total that has no row, since it all but always stands.
std::size_t row_of(const Cards& hand) {
    if (hand.is_pair()) return hand.pips == 2 ? chart_rows - 1 : first_pair_row + hand.pips / 2 - 2;
    if (hand.is_soft()) return hand.total() == 21 ? chart_rows : first_soft_row + hand.total() - 13;
    return hand.pips >= 20 ? chart_rows : hand.pips - 5;
}

// Of two cards, in either order.
Rational chance_of_hand(const Cards& hand, Shoe shoe) {
    Rational chance = hand.is_pair() ? 1 : 2;
    for (const Rank rank : ranks) {
        for (int count = 0; count < hand.counts[rank]; ++count, shoe = shoe.without(rank))
            chance *= Rational(shoe.cards.counts[rank], shoe.cards.size);
    }
    return chance;
}

std::vector<HandIndex> first_hands(const Shoe& shoe) {
    std::vector<HandIndex> hands;
    for (HandIndex hand = 0; all_hands()[hand].cards.size <= 2; ++hand) {
        if (all_hands()[hand].cards.size == 2 && shoe.holds(all_hands()[hand].cards)) hands.push_back(hand);
    }
    return hands;
}

// The values of some moves, for one hand or added up over a row's.
template <class Amount>
struct Options {
    [[nodiscard]] Move best(Move last = Move::surrender, bool may_double = true) const {
        Move found = Move::stand;
        for (const Move move : moves) {
            if (move <= last && (may_double || move != Move::double_down) && looks_less(at(found), at(move)))
                found = move;
        }
        return found;
    }
    [[nodiscard]] const Amount& at(Move move) const { return values[static_cast<std::size_t>(move)]; }
    Amount& at(Move move) { return values[static_cast<std::size_t>(move)]; }

    std::vector<Move> moves;
    std::array<Amount, 5> values{};
};

template <class Amount>
class ColumnAnalyst {
public:
    ColumnAnalyst(const BlackjackRules& rules, const Shoe& shoe, Column& column, Watch& watch)
        : rules_(rules),
          shoe_(shoe.without(column.upcard)),
          column_(column),
          strategy_(rules, shoe_, column.upcard, {}, watch) {}

    // Gives whether the bounds settled every choice that the value rests on.
    bool analyse() {
        std::vector<std::pair<HandIndex, Options<Amount>>> dealt;
        Amount value{};
        for (const HandIndex hand : first_hands(shoe_)) {
            const Cards& cards = all_hands()[hand].cards;
            const Amount chance(chance_of_hand(cards, shoe_));
            Options<Amount> options{legal_moves(cards, rules_)};
            Options<Amount>& row = rows_[row_of(cards)];
            row.moves = options.moves;
            Amount best = strategy_.value(hand, Move::stand);
            for (const Move move : options.moves) {
                options.at(move) = strategy_.value_for_choosing(hand, move);
                row.at(move) += chance * options.at(move);
                best = larger(best, options.at(move));
            }
            if (rules_.peek && !cards.is_blackjack())
                best += -strategy_.blackjack_chance(shoe_.without(cards));
            value += chance * best;
            dealt.emplace_back(hand, std::move(options));
        }
        column_.value = number_of(value);
        for (std::size_t row = 0; row < chart_rows; ++row) {
            if (!rows_[row].moves.empty())
                column_.advice[row] = {rows_[row].best(), rows_[row].best(Move::split, false)};
        }
        list_exceptions(dealt);
        return !strategy_.is_unsure;
    }

private:
    void list_exceptions(const std::vector<std::pair<HandIndex, Options<Amount>>>& dealt) {
        const std::vector<Hand>& hands = all_hands();
        std::vector<bool> is_reached(hands.size());
        const auto compare = [&](HandIndex hand, const Options<Amount>& options) {
            const Cards& cards = hands[hand].cards;
            const Move move = options.best();
            const Move usual = rows_[row_of(cards)].best(cards.size == 2 ? Move::surrender : Move::hit);
            if (surely_less(options.at(usual), options.at(move)))
                column_.exceptions.push_back({cards, move, usual});
            if (move != Move::hit) return;
            for (const HandIndex next : hands[hand].next) is_reached[next] = true;
        };
        for (const auto& [hand, options] : dealt) compare(hand, options);
        Options<Amount> options{{Move::stand, Move::hit}};
        for (std::size_t hand = 1; hand < hands.size(); ++hand) {
            if (!is_reached[hand] || hands[hand].cards.total() == 21 || !shoe_.holds(hands[hand].cards))
                continue;
            for (const Move move : options.moves) options.at(move) = strategy_.value(hand, move);
            compare(hand, options);
        }
    }

    const BlackjackRules& rules_;
    Shoe shoe_;
    Column& column_;
    Strategy<Amount> strategy_;
    std::array<Options<Amount>, chart_rows + 1> rows_;
};

void require_enough_cards(const BlackjackRules& rules, const Shoe& shoe, Rank upcard, Watch& watch) {
    const char* fix = "give --shoe more cards, or ask about one hand with --hand and --dealer";
    if (shoe.cards.size < 4)
        throw Error(ErrorCode::bad_input, "the shoe has too few cards to deal a round", fix);
    for (const HandIndex hand : first_hands(shoe.without(upcard))) {
        const Cards& cards = all_hands()[hand].cards;
        const Deal deal{rules, shoe.without(upcard).without(cards), cards, upcard};
        for (const Move move : legal_moves(cards, rules)) {
            if (!can_run_out(deal, move, watch)) continue;
            throw Error(ErrorCode::bad_input,
                        fmt::format("the shoe can run out, as when {} plays '{}' against the dealer's {}",
                                    cards.name(), name_of(move), name_of(upcard)),
                        fix);
        }
    }
}

}  // namespace

std::string name_of_row(std::size_t row) {
    if (row < first_soft_row) return fmt::format("hard {}", row + 5);
    if (row < first_pair_row) return fmt::format("soft {}", row - first_soft_row + 13);
    return Cards().with(row + 1 == chart_rows ? ace : static_cast<Rank>(row - first_pair_row) + 2, 2).name();
}

Round analyse_round(const BlackjackRules& rules, const Shoe& shoe, const casino::Stake& stake,
                    Precision precision, Watch& watch) {
    watch.begin("solving", "hands");
    Round round;
    for (const Rank upcard : {2, 3, 4, 5, 6, 7, 8, 9, ten, ace}) {
        if (shoe.cards.counts[upcard] == 0 && shoe.cards.size > 0) continue;
        require_enough_cards(rules, shoe, upcard, watch);
        round.columns.push_back({upcard, {shoe.cards.counts[upcard], shoe.cards.size}});
    }
    const bool is_exact = precision == Precision::automatic
                              ? shoe.cards.size <= most_cards_of_exact_round || stake.is_symbolic()
                              : precision == Precision::exact;
    parallel_for(watch.threads(), round.columns.size(), [&](std::size_t at, unsigned /*worker*/) {
        Column& column = round.columns[at];
        if (!is_exact && ColumnAnalyst<Interval>(rules, shoe, column, watch).analyse()) return;
        column.exceptions.clear();
        ColumnAnalyst<Rational>(rules, shoe, column, watch).analyse();
    });
    for (const Column& column : round.columns) round.value += column.probability * column.value;
    if (round.value.is_exact() || stake.is_tight(round.value, round.value.error_bound())) return round;
    return analyse_round(rules, shoe, stake, Precision::exact, watch);
}

}  // namespace whowins::blackjack

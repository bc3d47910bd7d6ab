// A round is the average, over the dealer's card and the player's first two, of the best move's value. A row
// of the chart advises the move that is best on average over the two-card hands of that total.
#include <fmt/format.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "families/casino/analysis.hpp"
#include "families/casino/spread.hpp"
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
          strategy_(rules, shoe_, column.upcard, {}, watch),
          watch_(watch) {}

    // Gives whether the bounds settled every choice that the value rests on. Adds to `spread` if there is
    // one.
    bool analyse(Spread<Amount>* spread) {
        std::vector<std::pair<HandIndex, Options<Amount>>> dealt;
        Amount value{};
        for (const Cards& cards : first_hands(shoe_)) {
            const HandIndex hand = index_of(cards);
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
            if (spread != nullptr) spread->add_part(chance, spread_of_best(hand, options));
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
    Spread<Amount> spread_of_best(HandIndex hand, const Options<Amount>& options) {
        const Cards& cards = all_hands()[hand].cards;
        const Move best = options.best();
        for (const Move move : options.moves)
            strategy_.is_unsure =
                strategy_.is_unsure || (move != best && too_close(options.at(move), options.at(best)));
        Spread<Amount> spread = spread_of(strategy_, hand, best, watch_);
        if (rules_.peek)
            spread.add(against_blackjack(cards, best, rules_),
                       strategy_.blackjack_chance(shoe_.without(cards)));
        return spread;
    }

    void list_exceptions(const std::vector<std::pair<HandIndex, Options<Amount>>>& dealt) {
        const std::vector<Hand>& hands = all_hands();
        std::vector<bool> is_reached(hands.size());
        const auto compare = [&](HandIndex hand, const Options<Amount>& options) {
            const Cards& cards = hands[hand].cards;
            const Move move = options.best();
            const Move usual = rows_[row_of(cards)].best(
                cards.size == 2 ? Move::surrender : Move::double_down, may_double(cards, rules_));
            if (surely_less(options.at(usual), options.at(move)))
                column_.exceptions.push_back({cards, move, usual});
            if (move != Move::hit) return;
            for (const HandIndex next : hands[hand].next) is_reached[next] = true;
        };
        for (const auto& [hand, options] : dealt) compare(hand, options);
        Options<Amount> options;
        for (std::size_t hand = 1; hand < hands.size(); ++hand) {
            const Cards& cards = hands[hand].cards;
            if (!is_reached[hand] || must_stand(cards, rules_) || !shoe_.holds(cards)) continue;
            options.moves = legal_moves(cards, rules_);
            for (const Move move : options.moves) options.at(move) = strategy_.value(hand, move);
            compare(hand, options);
        }
    }

    const BlackjackRules& rules_;
    Shoe shoe_;
    Column& column_;
    Strategy<Amount> strategy_;
    Watch& watch_;
    std::array<Options<Amount>, chart_rows + 1> rows_;
};

void require_enough_cards(const BlackjackRules& rules, const Shoe& shoe, Rank upcard, Watch& watch) {
    const char* fix = "give --shoe more cards, or ask about one hand with --hand and --dealer";
    if (shoe.cards.size < 4)
        throw Error(ErrorCode::bad_input, "the shoe has too few cards to deal a round", fix);
    for (const Cards& cards : first_hands(shoe.without(upcard))) {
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

/// The spread against one card of the dealer, in fractions or else in bounds.
struct ColumnSpread {
    std::optional<Spread<Rational>> exact;
    Spread<Interval> bounded;
};

Interval bounds_on(const Number& number) { return hull(Interval(number.low()), Interval(number.high())); }

Distribution distribution_of_round(const Round& round, const std::vector<ColumnSpread>& spreads) {
    if (round.value.is_exact()) {
        Spread<Rational> all;
        for (std::size_t at = 0; at < spreads.size(); ++at)
            all.add_part(round.columns[at].probability, *spreads[at].exact);
        return distribution_of(all, round.value.constant());
    }
    Spread<Interval> all;
    for (std::size_t at = 0; at < spreads.size(); ++at) {
        Spread<Interval> part = spreads[at].bounded;
        if (const auto& exact = spreads[at].exact) {
            part = {Interval(exact->square), std::nullopt};
            if (exact->chances) part.chances.emplace(exact->chances->begin(), exact->chances->end());
        }
        all.add_part(Interval(round.columns[at].probability), part);
    }
    return distribution_of(all, bounds_on(round.value));
}

}  // namespace

std::vector<Cards> first_hands(const Shoe& shoe) {
    std::vector<Cards> hands;
    for (HandIndex hand = 0; all_hands()[hand].cards.size <= 2; ++hand) {
        const Cards& cards = all_hands()[hand].cards;
        if (cards.size == 2 && shoe.holds(cards)) hands.push_back(cards);
    }
    return hands;
}

std::vector<Rational> dealer_endings(const BlackjackRules& rules, const Shoe& unseen, Rank upcard,
                                     Watch& watch) {
    const Odds<Rational> odds = Dealer(upcard, rules, true).odds<Rational>({&unseen, 1}, watch)[0];
    std::vector<Rational> endings(odds.begin(), odds.end());
    endings.push_back(share<Rational>(unseen.cards.counts[blackjack_card(upcard)], unseen.cards));
    return endings;
}

std::string name_of_row(std::size_t row) {
    if (row < first_soft_row) return fmt::format("hard {}", row + 5);
    if (row < first_pair_row) return fmt::format("soft {}", row - first_soft_row + 13);
    return Cards().with(row + 1 == chart_rows ? ace : static_cast<Rank>(row - first_pair_row) + 2, 2).name();
}

Round analyse_round(const BlackjackRules& rules, const Shoe& shoe, const Demand& demand, Watch& watch) {
    const casino::Stake& stake = demand.stake;
    const Precision precision = demand.precision;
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
    std::vector<ColumnSpread> spreads(round.columns.size());
    parallel_for(watch.threads(), round.columns.size(), [&](std::size_t at, unsigned /*worker*/) {
        Column& column = round.columns[at];
        ColumnSpread& spread = spreads[at];
        if (!is_exact && ColumnAnalyst<Interval>(rules, shoe, column, watch)
                             .analyse(demand.distribution ? &spread.bounded : nullptr))
            return;
        column.exceptions.clear();
        ColumnAnalyst<Rational>(rules, shoe, column, watch)
            .analyse(demand.distribution ? &spread.exact.emplace() : nullptr);
    });
    for (const Column& column : round.columns) round.value += column.probability * column.value;
    if (demand.distribution) round.distribution = distribution_of_round(round, spreads);
    if (round.value.is_exact() ||
        (stake.is_tight(round.value, round.value.error_bound()) &&
         (!round.distribution || stake.is_tight_variance(round.distribution->variance))))
        return round;
    return analyse_round(rules, shoe, {stake, Precision::exact, demand.distribution}, watch);
}

}  // namespace whowins::blackjack

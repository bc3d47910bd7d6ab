// One hand against one card of the dealer. Cards that others draw unseen change no chance, so they matter
// only to whether the shoe lasts. A large shoe is tried in intervals, and again in fractions if those leave a
// choice open.
#include <fmt/format.h>

#include <algorithm>

#include "families/casino/analysis.hpp"
#include "families/casino/spread.hpp"
#include "whowins/error.hpp"

namespace whowins::blackjack {
namespace {

/// Up to a deck, the fractions are quick to find and still short enough to be of use.
constexpr int most_cards_exact = 52;

// The cards that the dealer's face-down one may be.
Count count_holes(const Deal& deal, const Shoe& unseen) {
    return unseen.cards.size - (deal.rules.peek ? unseen.cards.counts[blackjack_card(deal.upcard)] : 0);
}

template <class Amount>
Strategy<Amount> strategy_for(const Deal& deal, bool may_split, Watch& watch) {
    return {deal.rules, deal.before_the_hand(), deal.upcard,
            may_split ? Cards().with(deal.hand.pips / 2) : deal.hand, watch};
}

/// Nothing if the bounds leave the choice open.
template <class Amount>
std::optional<Move> surely_best_move(const Deal& deal, Watch& watch) {
    const std::vector<Move> moves = legal_moves(deal.hand, deal.rules);
    Strategy<Amount> strategy = strategy_for<Amount>(deal, std::ranges::count(moves, Move::split) > 0, watch);
    std::vector<Amount> values;
    for (const Move move : moves) values.push_back(strategy.value_for_choosing(index_of(deal.hand), move));
    const Amount& best = *std::ranges::max_element(
        values, [](const Amount& one, const Amount& other) { return looks_less(one, other); });
    const auto rivals = [&](const Amount& value) { return &value != &best && too_close(value, best); };
    if (strategy.is_unsure || std::ranges::any_of(values, rivals)) return std::nullopt;
    return moves[&best - values.data()];
}

template <class Amount>
class Analyst {
public:
    Analyst(const Deal& deal, bool may_split, Watch& watch)
        : deal_(deal),
          hand_(index_of(deal.hand)),
          strategy_(strategy_for<Amount>(deal, may_split, watch)),
          watch_(watch) {}

    // `moves` have a value where they are to get one. Gives nothing if the bounds leave a choice open.
    std::optional<HandAnalysis> analyse(std::vector<MoveWorth> moves, bool with_distribution) {
        HandAnalysis found{std::move(moves)};
        std::vector<Amount> values(found.moves.size());
        for (std::size_t at = 0; at < values.size(); ++at) {
            MoveWorth& worth = found.moves[at];
            if (!worth.value) continue;
            values[at] = strategy_.value(hand_, worth.move);
            if (looks_less(values[found.choice], values[at])) found.choice = at;
            worth.value = after_peek(values[at], deal_.shoe);
            add_outcomes(worth);
            add_next_cards(worth);
        }
        for (std::size_t at = 0; at < values.size(); ++at)
            found.moves[at].best = found.moves[at].value && !surely_less(values[at], values[found.choice]);
        if (found.moves.back().move == Move::surrender && is_surrender_before_peek()) {
            found.moves.back().value = Rational(-1, 2);
            Amount best = values[0];
            for (std::size_t at = 1; at + 1 < values.size(); ++at)
                best = found.moves[at].value ? larger(best, values[at]) : best;
            found.before_peek = number_of(best + -strategy_.blackjack_chance(deal_.shoe));
        }
        for (const Amount& chance : strategy_.odds(hand_))
            found.dealer_endings.push_back(after_peek(chance, deal_.shoe));
        found.dealer_endings.emplace_back(unseen_blackjack());
        for (std::size_t hand = 0; hand < all_hands().size(); ++hand)
            found.later_moves.push_back(strategy_.later_move(hand));
        if (with_distribution) {
            if (std::is_same_v<Amount, Interval> &&
                std::ranges::count(found.moves, true, &MoveWorth::best) > 1)
                return std::nullopt;
            found.distribution = distribution_after_peek(found.played().move, values[found.choice]);
        }
        return strategy_.is_unsure ? std::nullopt : std::optional(std::move(found));
    }

private:
    [[nodiscard]] bool is_surrender_before_peek() const {
        return deal_.rules.surrender == BlackjackRules::Surrender::early &&
               count_holes(deal_, deal_.shoe) < deal_.shoe.cards.size;
    }

    [[nodiscard]] Rational unseen_blackjack() const {
        return {deal_.rules.peek ? 0 : deal_.shoe.cards.counts[blackjack_card(deal_.upcard)],
                deal_.shoe.cards.size};
    }

    [[nodiscard]] Number after_peek(const Amount& amount, const Shoe& unseen) const {
        return number_of(amount * ratio<Amount>(unseen.cards.size, count_holes(deal_, unseen)));
    }

    [[nodiscard]] Distribution distribution_after_peek(Move move, const Amount& value) {
        const auto scale = ratio<Amount>(deal_.shoe.cards.size, count_holes(deal_, deal_.shoe));
        Spread<Amount> spread;
        spread.add_part(scale, spread_of(strategy_, hand_, move, watch_));
        const bool is_early = move == Move::surrender && is_surrender_before_peek();
        return distribution_of(spread, is_early ? ratio<Amount>(-1, 2) : scale * value);
    }

    void add_outcomes(MoveWorth& worth) {
        if (deal_.hand.is_blackjack() || worth.move == Move::surrender) {
            // These need no bounds.
            const Rational usual = deal_.hand.is_blackjack() ? deal_.rules.blackjack_pays : Rational(-1, 2);
            const Rational beaten = against_blackjack(deal_.hand, worth.move, deal_.rules);
            const Rational chance = usual == beaten ? 0 : unseen_blackjack();
            if (chance < 1) worth.outcomes.push_back({usual, 1 - chance});
            if (chance > 0) worth.outcomes.push_back({beaten, chance});
        } else if (worth.move != Move::split) {
            worth.outcomes = *distribution_after_peek(worth.move, {}).outcomes;
        }
    }

    void add_next_cards(MoveWorth& worth) {
        const bool draws = worth.move == Move::hit || worth.move == Move::double_down;
        if (!draws && (worth.move != Move::stand || deal_.others_draw == 0 || deal_.hand.is_blackjack()))
            return;
        for (const Rank rank : ranks) {
            if (chance_of_card(deal_, deal_.shoe, rank) == 0) continue;
            const HandIndex next = all_hands()[hand_].next[rank];
            const Shoe unseen = deal_.shoe.without(rank);
            Number value = worth.move == Move::double_down ? -2 : -1;
            if (deal_.others_draw > 0) {
                value = after_peek(strategy_.follow(hand_, worth.move, Cards().with(rank)).value(), unseen);
            } else if (next != Hand::bust) {
                value = after_peek(worth.move == Move::hit
                                       ? strategy_.later_value(next)
                                       : ratio<Amount>(2) * strategy_.value(next, Move::stand),
                                   unseen);
            }
            worth.next_cards.push_back({rank, std::move(value)});
        }
    }

    const Deal& deal_;
    HandIndex hand_;
    Strategy<Amount> strategy_;
    Watch& watch_;
};

void require_playable(const Deal& deal, Watch& watch) {
    const char* fix = "give --shoe every card not yet seen, the dealer's face-down one among them";
    if (deal.shoe.cards.size > 0 && count_holes(deal, deal.shoe) == 0) {
        throw Error(ErrorCode::bad_input,
                    "every card left gives the dealer a blackjack, so the peek ends the hand",
                    "add other cards to --shoe, or give --peek no");
    }
    if (can_run_out(deal, Move::stand, watch)) {
        throw Error(ErrorCode::bad_input,
                    fmt::format("the shoe can run out before the dealer finishes{}",
                                deal.others_draw > 0 ? ", once the others have drawn" : ""),
                    fix);
    }
}

}  // namespace

Rational chance_of_card(const Deal& deal, const Shoe& unseen, Rank rank) {
    const Shoe after = unseen.without(rank);
    if (unseen.cards.counts[rank] == 0 || after.cards.size == 0) return 0;
    return Rational(unseen.cards.counts[rank], count_holes(deal, unseen)) *
           Rational(count_holes(deal, after), after.cards.size);
}

std::optional<Move> best_move(const Deal& deal, Watch& watch) {
    if (count_holes(deal, deal.shoe) == 0) return std::nullopt;
    const std::optional<Move> found = surely_best_move<Interval>(deal, watch);
    return found ? found : surely_best_move<Rational>(deal, watch);
}

HandAnalysis analyse_hand(const Deal& deal, const Demand& demand, Watch& watch) {
    const casino::Stake& stake = demand.stake;
    const Precision precision = demand.precision;
    watch.begin("solving", "hands");
    require_playable(deal, watch);
    std::vector<MoveWorth> moves;
    bool may_split = false;
    for (const Move move : legal_moves(deal.hand, deal.rules)) {
        moves.push_back({move});
        if (can_run_out(deal, move, watch)) continue;
        moves.back().value = 0;
        may_split = may_split || move == Move::split;
    }
    const bool is_exact = precision == Precision::automatic
                              ? deal.shoe.cards.size <= most_cards_exact || stake.is_symbolic()
                              : precision == Precision::exact;
    if (!is_exact) {
        std::optional<HandAnalysis> found =
            Analyst<Interval>(deal, may_split, watch).analyse(moves, demand.distribution);
        if (found && (!found->distribution || stake.is_tight_variance(found->distribution->variance)) &&
            std::all_of(found->moves.begin(), found->moves.end(), [&](const MoveWorth& worth) {
                return !worth.value || stake.is_tight(*found->played().value, worth.value->error_bound());
            }))
            return std::move(*found);
    }
    return *Analyst<Rational>(deal, may_split, watch).analyse(moves, demand.distribution);
}

}  // namespace whowins::blackjack

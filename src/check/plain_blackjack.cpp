#include "check/plain_blackjack.hpp"

#include <algorithm>
#include <vector>

namespace whowins::check {
namespace {

using blackjack::Count;
using blackjack::ranks;

template <class Amount>
Amount share(Count part, Count whole) {
    return part == 0 ? Amount() : Amount(part) / Amount(whole);
}

// Rounding must not break a tie: the choice of an unsplit hand also binds split ones.
bool gains(const Rational& value, const Rational& over) { return value > over; }
bool gains(double value, double over) { return value > over + most_rounding; }

}  // namespace

template <class Amount>
Amount PlainBlackjack<Amount>::amount_of(const Rational& number) {
    if constexpr (std::is_same_v<Amount, Rational>) {
        return number;
    } else {
        return number.to_double();
    }
}

template <class Amount>
Amount PlainBlackjack<Amount>::blackjack_chance(const Shoe& unseen) const {
    return share<Amount>(unseen.cards.counts[blackjack::blackjack_card(upcard_)], unseen.cards.size);
}

// By counting, since 1 less a chance near 1 would lose digits.
template <class Amount>
Amount PlainBlackjack<Amount>::chance_of_no_blackjack(const Shoe& unseen) const {
    const Count fatal = unseen.cards.counts[blackjack::blackjack_card(upcard_)];
    return fatal == 0 ? Amount(1) : share<Amount>(unseen.cards.size - fatal, unseen.cards.size);
}

// The player draws from what is left after each face-down card that the peek allows.
template <class Amount>
Amount PlainBlackjack<Amount>::chance_of(Rank card, const Shoe& unseen) const {
    Amount sum{};
    Count holes = 0;
    for (const Rank hole : ranks) {
        const Count count = unseen.cards.counts[hole];
        if (count == 0 || (rules_.peek && hole == blackjack::blackjack_card(upcard_))) continue;
        const Cards rest = unseen.without(hole).cards;
        sum += Amount(count) * share<Amount>(rest.counts[card], rest.size);
        holes += count;
    }
    return holes == 0 ? sum : sum / Amount(holes);
}

// Leaves out the dealer's blackjack.
template <class Amount>
void PlainBlackjack<Amount>::deal_dealer(Cards& dealer, Cards& unseen, const Amount& chance,
                                         Endings& endings) const {
    if (unseen.size == 0) return;
    const Amount each = chance / Amount(unseen.size);
    std::array<Count, 6> ending_cards{};
    for (const Rank card : ranks) {
        const Count count = unseen.counts[card];
        if (count == 0) continue;
        dealer.add(card);
        if (blackjack::dealer_draws(dealer, rules_)) {
            unseen.add(card, -shoe_.step());
            deal_dealer(dealer, unseen, each * Amount(count), endings);
            unseen.add(card, shoe_.step());
        } else if (!dealer.is_blackjack()) {
            ending_cards[std::min(dealer.total(), 22) - 17] += count;
        }
        dealer.add(card, -1);
    }
    for (std::size_t ending = 0; ending < endings.size(); ++ending) {
        if (ending_cards[ending] > 0) endings[ending] += each * Amount(ending_cards[ending]);
    }
}

template <class Amount>
auto PlainBlackjack<Amount>::endings(const Shoe& unseen) -> const Endings& {
    const auto [entry, is_new] = endings_.try_emplace(unseen.cards.counts);
    if (is_new) {
        Cards dealer = Cards().with(upcard_);
        Cards rest = unseen.cards;
        deal_dealer(dealer, rest, 1, entry->second);
        watch_.advance(1);
    }
    return entry->second;
}

template <class Amount>
Amount PlainBlackjack<Amount>::stand(const Cards& hand, const Shoe& unseen) {
    if (blackjack::is_charlie(hand, rules_))
        return rules_.peek ? Amount(1) : 1 - 2 * blackjack_chance(unseen);
    const Endings& ends = endings(unseen);
    Amount sum = ends.back();
    for (int total = 17; total <= 21; ++total)
        sum += Amount((hand.total() > total ? 1 : 0) - (hand.total() < total ? 1 : 0)) * ends[total - 17];
    if (!rules_.peek) return sum - blackjack_chance(unseen);
    const Amount passes = chance_of_no_blackjack(unseen);
    return passes == 0 ? Amount() : sum / passes;
}

// Stands, hits or doubles, with `gone` more cards of the rank `pair` out of the shoe. Later choices do not
// know of those.
template <class Amount>
Amount PlainBlackjack<Amount>::play(const Cards& hand, Move move, Rank pair, int gone) {
    const Shoe unseen = shoe_.without(hand).without(pair, gone);
    if (move == Move::stand) return stand(hand, unseen);
    const bool allows_doubling = pair == 0 || rules_.double_after_split;
    const std::tuple key(hand.counts, unseen.cards.counts, allows_doubling);
    if (const auto known = hitting_.find(key); move == Move::hit && known != hitting_.end())
        return known->second;
    Amount sum{};
    for (const Rank card : ranks) {
        const Amount chance = chance_of(card, unseen);
        if (chance == 0) continue;
        const Cards next = hand.with(card);
        sum += chance * (next.is_bust()
                             ? Amount(-1)
                             : play(next, move == Move::hit ? later_move(next, allows_doubling) : Move::stand,
                                    pair, gone));
    }
    return move == Move::hit ? hitting_[key] = sum : 2 * sum;
}

template <class Amount>
blackjack::Move PlainBlackjack<Amount>::later_move(const Cards& hand, bool allows_doubling) {
    if (blackjack::must_stand(hand, rules_)) return Move::stand;
    const Move plain =
        gains(play(hand, Move::hit, 0, 0), play(hand, Move::stand, 0, 0)) ? Move::hit : Move::stand;
    return allows_doubling && blackjack::may_double(hand, rules_) &&
                   gains(play(hand, Move::double_down, 0, 0), play(hand, plain, 0, 0))
               ? Move::double_down
               : plain;
}

// One split hand's payoff, counted only where its second card pairs it or does not, as asked; where the
// second cards dealt to other hands are so many `pairs` and `others`; and where a peek finds nothing.
template <class Amount>
Amount PlainBlackjack<Amount>::split_hand(Rank pair, bool is_paired, int gone, int pairs, int others) {
    const Shoe unseen = shoe_.without(pair, 1 + gone);
    const auto paired = share<Amount>(unseen.cards.counts[pair], unseen.cards.size);
    const auto after_pair = [&](int fewer_pairs, int fewer_others) {
        return paired == 0 ? paired
                           : paired * split_hand(pair, is_paired, gone + 1, fewer_pairs, fewer_others);
    };
    if (pairs > 0) return after_pair(pairs - 1, others);
    // An unseen card changes nothing, so "another card" is "any card" less "a pair card".
    if (others > 0) return split_hand(pair, is_paired, gone, 0, others - 1) - after_pair(0, others - 1);
    Amount sum{};
    for (const Rank card : ranks) {
        const Amount chance = chance_of(card, unseen);
        if ((card == pair) != is_paired || chance == 0) continue;
        const Cards hand = Cards().with(pair).with(card);
        const Move move = pair != blackjack::ace || rules_.hit_split_aces
                              ? later_move(hand, rules_.double_after_split)
                              : Move::stand;
        sum += chance * play(hand, move, pair, gone);
    }
    return rules_.peek ? sum * chance_of_no_blackjack(unseen) : sum;
}

// Lists every order in which second cards can pair the hands or not. No hand's play depends on another's, so
// the cards that other hands draw later may as well stay unseen.
template <class Amount>
Amount PlainBlackjack<Amount>::split(Rank pair) {
    struct Dealing {
        int hands = 2;
        int paired = 0;  // Hands that keep a second card of the pair's rank.
        int unpaired = 0;
    };
    Amount sum{};
    for (std::vector<Dealing> waiting(1); !waiting.empty();) {
        const auto [hands, paired, unpaired] = waiting.back();
        waiting.pop_back();
        if (paired + unpaired < hands) {
            waiting.push_back({hands, paired, unpaired + 1});
            waiting.push_back(hands < blackjack::most_hands(pair, rules_)
                                  ? Dealing{hands + 1, paired, unpaired}
                                  : Dealing{hands, paired + 1, unpaired});
            continue;
        }
        const int pairs = hands - 2 + paired;
        if (paired > 0) sum += Amount(paired) * split_hand(pair, true, 1, pairs - 1, unpaired);
        if (unpaired > 0) sum += Amount(unpaired) * split_hand(pair, false, 1, pairs, unpaired - 1);
    }
    const Amount passes = chance_of_no_blackjack(shoe_.without(pair, 2));
    return rules_.peek && passes != 0 ? sum / passes : sum;
}

template <class Amount>
Amount PlainBlackjack<Amount>::value(const Cards& hand, Move move) {
    const Amount unseen_natural = rules_.peek ? Amount() : blackjack_chance(shoe_.without(hand));
    if (hand.is_blackjack()) return amount_of(rules_.blackjack_pays) * (1 - unseen_natural);
    if (move == Move::split) return split(hand.pips / 2);
    if (move != Move::surrender) return play(hand, move, 0, 0);
    return (rules_.surrender == BlackjackRules::Surrender::late ? -1 - unseen_natural : Amount(-1)) / 2;
}

template <class Amount>
Amount PlainBlackjack<Amount>::value_before_peek(const Cards& hand, Move move) {
    Amount after = value(hand, move);
    if (!rules_.peek || (move == Move::surrender && rules_.surrender == BlackjackRules::Surrender::early))
        return after;
    const Amount natural = blackjack_chance(shoe_.without(hand));
    return (1 - natural) * after - (hand.is_blackjack() ? Amount() : natural);
}

template class PlainBlackjack<Rational>;
template class PlainBlackjack<double>;

}  // namespace whowins::check

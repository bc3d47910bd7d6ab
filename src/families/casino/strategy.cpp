// A hand's value depends only on its cards, not on their order, so the hands are solved once each, from the
// longest down.
//
// Under a fixed strategy, the cards that other split hands draw matter only through whether their second
// cards pair again. "Does not pair" is "anything" less "pairs", so a split is a sum of single hands, each
// played with some more cards of the pair's rank gone from the shoe.
#include "families/casino/strategy.hpp"

#include <algorithm>
#include <cassert>

namespace whowins::blackjack {
namespace {

/// How many times a single hand counts in a split, by whether its own second card pairs.
struct SplitWeight {
    int paired = 0;
    int unpaired = 0;
};

// For 0, 1, 2, ... further cards of the pair's rank gone.
std::vector<SplitWeight> split_weights(int most_hands) {
    assert(most_hands >= 2);
    std::vector<SplitWeight> weights(2 * most_hands - 3);
    // Adds a hand beside which `pairs` cards pair and `others` do not, expanding (anything - pairs)^others.
    const auto add = [&](int pairs, int others, SplitWeight hand) {
        for (int more = 0, factor = 1; more <= others;
             factor = -factor * (others - more) / (more + 1), ++more) {
            weights[pairs + more].paired += factor * hand.paired;
            weights[pairs + more].unpaired += factor * hand.unpaired;
        }
    };
    // The second cards so far: how many paired, and how many did not.
    std::vector<std::pair<int, int>> deals{{0, 0}};
    while (!deals.empty()) {
        const auto [pairs, others] = deals.back();
        deals.pop_back();
        const int waiting = 2 + pairs - others;
        if (waiting > 0 && 2 + pairs < most_hands) {
            deals.insert(deals.end(), {{pairs + 1, others}, {pairs, others + 1}});
            continue;
        }
        if (others > 0) add(pairs, others - 1, {0, others});
        if (waiting > 0) add(pairs, others, {waiting, waiting});
    }
    return weights;
}

template <class Amount>
Tally<Amount> showdown(int total, const Odds<Amount>& odds) {
    Tally<Amount> tally{odds[dealer_busts]};
    for (int dealer = 17; dealer <= 21; ++dealer)
        (total > dealer ? tally.win : total < dealer ? tally.lose : tally.push) += odds[dealer - 17];
    return tally;
}

// What some terms of a split can add up to, over the chance of the first. A hand wins or loses at most two
// stakes.
Interval bound_terms(std::span<const SplitWeight> weights, const Cards& unseen, Rank pair) {
    const auto pairs = ratio<Interval>(unseen.counts[pair], std::max(unseen.size, 1));
    Interval bounds;
    for (auto weight = weights.rbegin(); weight != weights.rend(); ++weight) {
        const double most = 2 * std::max(std::abs(weight->paired), std::abs(weight->unpaired));
        bounds = Interval(-most, most) + pairs * bounds;
    }
    return bounds;
}

// The hands that play reaches, in the order in which it first does.
template <class Amount>
struct Weights {
    explicit Weights(std::size_t count) : places(count) {}

    void add(HandIndex hand, const Amount& weight) {
        if (places[hand] != 0) {
            weights[places[hand] - 1] += weight;
            return;
        }
        hands.push_back(hand);
        weights.push_back(weight);
        places[hand] = static_cast<HandIndex>(hands.size());
    }

    std::vector<HandIndex> hands;
    std::vector<Amount> weights;
    std::vector<HandIndex> places;  // Counted from 1.
};

}  // namespace

template <class Amount>
Strategy<Amount>::Strategy(const BlackjackRules& rules, const Shoe& shoe, Rank upcard, const Cards& given,
                           Watch& watch)
    : rules_(rules),
      shoe_(shoe),
      upcard_(upcard),
      watch_(watch),
      dealer_(upcard, rules, std::is_same_v<Amount, Rational>),
      entries_(all_hands().size()) {
    const std::vector<Hand>& hands = all_hands();
    std::vector<Shoe> unseen;
    unseen.reserve(hands.size());
    for (std::size_t hand = 0; hand < hands.size(); ++hand) {
        const Cards& cards = hands[hand].cards;
        entries_[hand].is_solved = cards.size >= 2 && shoe.holds(cards) && Shoe{cards}.holds(given);
        if (!entries_[hand].is_solved) continue;
        entries_[hand].odds = static_cast<std::uint32_t>(unseen.size());
        unseen.push_back(shoe.without(cards));
    }
    odds_ = dealer_.odds<Amount>(unseen, watch);
    for (auto hand = static_cast<HandIndex>(hands.size()); hand-- > 0;) {
        if (entries_[hand].is_solved) solve_hand(hand);
    }
}

template <class Amount>
void Strategy<Amount>::solve_hand(HandIndex hand) {
    const Cards& cards = all_hands()[hand].cards;
    Entry& entry = entries_[hand];
    entry.stand = showdown(cards.total(), odds(hand)).value();
    if (!rules_.peek) entry.stand += -blackjack_chance(shoe_.without(cards));
    entry.best = entry.stand;
    if (cards.total() == 21) return;
    entry.hit = draw(hand, &Entry::best);
    if (looks_less(entry.stand, entry.hit)) entry.later_move = Move::hit;
    entry.best = larger(entry.stand, entry.hit);
}

template <class Amount>
Amount Strategy<Amount>::blackjack_chance(const Shoe& unseen) const {
    return ratio<Amount>(unseen.cards.counts[blackjack_card(upcard_)], std::max(unseen.cards.size, 1));
}

// That the next card busts the hand, and the dealer has no blackjack.
template <class Amount>
Amount Strategy<Amount>::bust_chance(const Cards& hand, const Shoe& unseen) const {
    const Rank hole = blackjack_card(upcard_);
    const std::int64_t after = unseen.cards.size - unseen.step();
    std::int64_t ways = 0;
    for (Rank rank = 22 - hand.pips; rank <= ten; ++rank) {
        const int holes = unseen.cards.counts[hole] - (rank == hole ? unseen.step() : 0);
        ways += unseen.cards.counts[rank] * (after - holes);
    }
    return ratio<Amount>(ways, std::max<std::int64_t>(unseen.cards.size * after, 1));
}

template <class Amount>
Amount Strategy<Amount>::draw(HandIndex hand, Amount Entry::*then) const {
    const Hand& held = all_hands()[hand];
    const Shoe unseen = shoe_.without(held.cards);
    Amount sum{};
    for (Rank rank = ace; rank <= std::min(ten, 21 - held.cards.pips); ++rank) {
        if (unseen.cards.counts[rank] > 0)
            sum += ratio<Amount>(unseen.cards.counts[rank]) * (entries_[held.next[rank]].*then);
    }
    if (rules_.peek)
        return sum * ratio<Amount>(1, std::max(unseen.cards.size, 1)) + -bust_chance(held.cards, unseen);
    for (Rank rank = 22 - held.cards.pips; rank <= ten; ++rank)
        sum += ratio<Amount>(-unseen.cards.counts[rank]);
    return sum * ratio<Amount>(1, std::max(unseen.cards.size, 1));
}

// Late surrender saves half only where the dealer has no blackjack; early surrender saves it anyway.
template <class Amount>
Amount Strategy<Amount>::surrender(HandIndex hand) const {
    const int halves = (rules_.surrender == BlackjackRules::Surrender::late ? -1 : 0) + (rules_.peek ? 2 : 0);
    return ratio<Amount>(-1, 2) +
           ratio<Amount>(halves, 2) * blackjack_chance(shoe_.without(all_hands()[hand].cards));
}

template <class Amount>
Amount Strategy<Amount>::value(HandIndex hand, Move move) {
    const Cards& cards = all_hands()[hand].cards;
    assert(entries_[hand].is_solved);
    if (cards.is_blackjack())
        return Amount(rules_.blackjack_pays) * (ratio<Amount>(1) + -blackjack_chance(shoe_.without(cards)));
    switch (move) {
        case Move::stand: return entries_[hand].stand;
        case Move::hit: return entries_[hand].hit;
        case Move::double_down: return ratio<Amount>(2) * draw(hand, &Entry::stand);
        case Move::split: return split(cards.pips / 2, nullptr);
        case Move::surrender: break;
    }
    return surrender(hand);
}

template <class Amount>
Amount Strategy<Amount>::value_for_choosing(HandIndex hand, Move move) {
    return move == Move::split ? split(all_hands()[hand].cards.pips / 2, &entries_[hand].best)
                               : value(hand, move);
}

template <class Amount>
Move Strategy<Amount>::move_after_split(HandIndex hand, Rank pair) {
    const Cards& cards = all_hands()[hand].cards;
    if (cards.total() == 21 || (pair == ace && !rules_.hit_split_aces)) return Move::stand;
    const Entry& entry = entries_[hand];
    if (rules_.double_after_split && may_double(cards, rules_)) {
        const Amount doubled = value(hand, Move::double_down);
        is_unsure = is_unsure || too_close(entry.best, doubled);
        if (looks_less(entry.best, doubled)) return Move::double_down;
    }
    is_unsure = is_unsure || too_close(entry.stand, entry.hit);
    return entry.later_move;
}

template <class Amount>
Amount Strategy<Amount>::split(Rank pair, const Amount* rival) {
    const Hand& half = all_hands()[all_hands()[0].next[pair]];
    Cards gone = half.cards;
    Amount all_gone = ratio<Amount>(1);  // The chance that so many given cards are all of the pair's rank.
    Amount sum{};
    const std::vector<SplitWeight> weights = split_weights(most_hands(pair, rules_));
    for (std::size_t term = 0; term < weights.size(); ++term) {
        const SplitWeight& weight = weights[term];
        const Cards unseen = shoe_.without(gone).without(pair).cards;
        if constexpr (std::is_same_v<Amount, Interval>) {
            const Interval bounds =
                sum + all_gone * bound_terms(std::span(weights).subspan(term), unseen, pair);
            if (rival != nullptr && surely_less(bounds, *rival)) return bounds;
        }
        std::vector<Start> starts;
        for (const Rank rank : ranks) {
            const int ways = (rank == pair ? weight.paired : weight.unpaired) * unseen.counts[rank];
            if (ways != 0)
                starts.push_back({half.next[rank], move_after_split(half.next[rank], pair),
                                  ratio<Amount>(ways, unseen.size)});
        }
        sum += all_gone * follow(starts, gone).value();
        if (unseen.counts[pair] == 0) break;
        all_gone = all_gone * ratio<Amount>(unseen.counts[pair], unseen.size);
        gone.add(pair);
    }
    return sum;
}

template <class Amount>
Tally<Amount> Strategy<Amount>::follow(HandIndex hand, Move move, const Cards& gone) {
    return follow({{hand, move, ratio<Amount>(1)}}, gone);
}

template <class Amount>
Tally<Amount> Strategy<Amount>::follow(const std::vector<Start>& starts, const Cards& gone) {
    const std::vector<Hand>& hands = all_hands();
    const Shoe shoe = shoe_.without(gone);
    Tally<Amount> tally;
    Weights<Amount> playing(hands.size());
    Weights<Amount> standing(hands.size());
    const auto take_card = [&](HandIndex hand, const Amount& weight, bool is_last) {
        const Shoe unseen = shoe.without(hands[hand].cards);
        const Amount each = weight * ratio<Amount>(1, std::max(unseen.cards.size, 1));
        for (Rank rank = ace; rank <= std::min(ten, 21 - hands[hand].cards.pips); ++rank) {
            const HandIndex next = hands[hand].next[rank];
            if (unseen.cards.counts[rank] == 0) continue;
            if (!is_last && hands[next].cards.total() < 21)
                is_unsure = is_unsure || too_close(entries_[next].stand, entries_[next].hit);
            (is_last || later_move(next) == Move::stand ? standing : playing)
                .add(next, each * ratio<Amount>(unseen.cards.counts[rank]));
        }
        tally.lose += weight * bust_chance(hands[hand].cards, unseen);
    };
    for (const auto& [hand, move, chance] : starts) {
        const Amount weight = move == Move::double_down ? ratio<Amount>(2) * chance : chance;
        if (!rules_.peek) tally.lose += weight * blackjack_chance(shoe.without(hands[hand].cards));
        if (move == Move::stand) {
            standing.add(hand, weight);
        } else {
            take_card(hand, weight, move == Move::double_down);
        }
    }
    // Hands are met in order of size, so each has all its weight before it takes a card.
    for (std::size_t at = 0; at < playing.hands.size(); ++at)
        take_card(playing.hands[at], Amount(playing.weights[at]), false);

    settle(standing.hands, standing.weights, gone, tally);
    return tally;
}

template <class Amount>
void Strategy<Amount>::settle(const std::vector<HandIndex>& standing, const std::vector<Amount>& weights,
                              const Cards& gone, Tally<Amount>& tally) const {
    const std::vector<Hand>& hands = all_hands();
    const auto add = [&](std::size_t at, const Odds<Amount>& chances) {
        const Tally<Amount> ends = showdown(hands[standing[at]].cards.total(), chances);
        tally.win += weights[at] * ends.win;
        tally.push += weights[at] * ends.push;
        tally.lose += weights[at] * ends.lose;
    };
    const Shoe shoe = shoe_.without(gone);
    std::vector<std::size_t> waiting;
    std::vector<Shoe> unseen;
    unseen.reserve(standing.size());
    for (std::size_t at = 0; at < standing.size(); ++at) {
        // With the cards that are gone, the hand may make up another, whose odds are known.
        if (hands[standing[at]].cards.pips + gone.pips <= 21) {
            add(at, odds(index_of(gone, standing[at])));
        } else {
            waiting.push_back(at);
            unseen.push_back(shoe.without(hands[standing[at]].cards));
        }
    }
    const std::vector<Odds<Amount>> found = dealer_.odds<Amount>(unseen, watch_);
    for (std::size_t at = 0; at < found.size(); ++at) add(waiting[at], found[at]);
}

template class Strategy<Rational>;
template class Strategy<Interval>;

}  // namespace whowins::blackjack

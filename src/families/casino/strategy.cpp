// A hand's value depends only on its cards, not on their order, so the hands are solved once each, from the
// longest down.
#include "families/casino/strategy.hpp"

#include <algorithm>
#include <cassert>

#include "families/casino/split_weights.hpp"

namespace whowins::blackjack {
namespace {

// What some terms of a split can add up to, over the chance of the first. A hand wins or loses at most two
// stakes.
Interval bound_terms(std::span<const SplitWeight> weights, const Cards& unseen, Rank pair) {
    const auto pairs = share<Interval>(unseen.counts[pair], unseen);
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
    : rules(rules),
      shoe(shoe),
      upcard(upcard),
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
    const Tally<Amount> standing = showdown(cards, odds(hand), shoe);
    entry.best = entry.stand = standing.at(1) + -standing.at(-1);
    if (must_stand(cards, rules)) return;
    entry.hit = draw(hand, &Entry::best);
    if (looks_less(entry.stand, entry.hit)) entry.plain_move = Move::hit;
    entry.best = larger(entry.stand, entry.hit);
    if (cards.size == 2 || !rules.double_after_hit || !may_double(cards, rules)) return;
    const Amount doubled = value(hand, Move::double_down);
    entry.doubles = looks_less(entry.best, doubled);
    entry.best = Amount(larger(entry.best, doubled));
}

// For a single stake. `before` still holds the hand's cards.
template <class Amount>
Tally<Amount> Strategy<Amount>::showdown(const Cards& hand, const Odds<Amount>& odds,
                                         const Shoe& before) const {
    Tally<Amount> tally;
    if (!rules.peek) tally.at(-1) = blackjack_chance(before.without(hand));
    if (is_charlie(hand, rules)) {
        tally.at(1) = ratio<Amount>(1) + -blackjack_chance(before.without(hand));
        return tally;
    }
    tally.at(1) = odds[dealer_busts];
    for (int dealer = 17; dealer <= 21; ++dealer)
        tally.at(std::clamp(hand.total() - dealer, -1, 1)) += odds[dealer - 17];
    return tally;
}

template <class Amount>
Amount Strategy<Amount>::blackjack_chance(const Shoe& unseen) const {
    return share<Amount>(unseen.cards.counts[blackjack_card(upcard)], unseen.cards);
}

// That the next card busts the hand, and that no peek has found a blackjack.
template <class Amount>
Amount Strategy<Amount>::bust_chance(const Cards& hand, const Shoe& unseen) const {
    const Rank hole = rules.peek ? blackjack_card(upcard) : 0;
    const Cards& cards = unseen.cards;
    Count busts = 0;
    for (Rank rank = 22 - hand.pips; rank <= ten; ++rank) busts += cards.counts[rank];
    if (busts == 0) return {};
    if (hole == 0) return share<Amount>(busts, cards);
    if (unseen.is_infinite)
        return share<Amount>(busts, cards) * share<Amount>(cards.size - cards.counts[hole], cards);
    // Drawing one of the cards that make a blackjack leaves one fewer of them.
    const Count ways =
        busts * (cards.size - 1 - cards.counts[hole]) + (hole > 21 - hand.pips ? cards.counts[hole] : 0);
    return ratio<Amount>(ways, std::max<Count>(cards.size * (cards.size - 1), 1));
}

template <class Amount>
Amount Strategy<Amount>::draw(HandIndex hand, Amount Entry::*then) const {
    const Hand& held = all_hands()[hand];
    const Shoe unseen = shoe.without(held.cards);
    Amount sum{};
    for (Rank rank = ace; rank <= std::min(ten, 21 - held.cards.pips); ++rank) {
        if (unseen.cards.counts[rank] > 0)
            sum += ratio<Amount>(unseen.cards.counts[rank]) * (entries_[held.next[rank]].*then);
    }
    return sum * share<Amount>(1, unseen.cards) + -bust_chance(held.cards, unseen);
}

// Late surrender saves half only where the dealer has no blackjack; early surrender saves it anyway.
template <class Amount>
Amount Strategy<Amount>::surrender(HandIndex hand) const {
    const int halves = (rules.surrender == BlackjackRules::Surrender::late ? -1 : 0) + (rules.peek ? 2 : 0);
    return ratio<Amount>(-1, 2) +
           ratio<Amount>(halves, 2) * blackjack_chance(shoe.without(all_hands()[hand].cards));
}

template <class Amount>
Amount Strategy<Amount>::value(HandIndex hand, Move move) {
    const Cards& cards = all_hands()[hand].cards;
    assert(entries_[hand].is_solved);
    if (cards.is_blackjack())
        return Amount(rules.blackjack_pays) * (ratio<Amount>(1) + -blackjack_chance(shoe.without(cards)));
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
Move Strategy<Amount>::choose(HandIndex hand, bool allows_doubling) {
    const Cards& cards = all_hands()[hand].cards;
    if (must_stand(cards, rules)) return Move::stand;
    const Entry& entry = entries_[hand];
    if (allows_doubling && (cards.size == 2 || rules.double_after_hit) && may_double(cards, rules)) {
        const Amount plain = larger(entry.stand, entry.hit);
        const Amount doubled = value(hand, Move::double_down);
        is_unsure = is_unsure || too_close(plain, doubled);
        if (looks_less(plain, doubled)) return Move::double_down;
    }
    is_unsure = is_unsure || too_close(entry.stand, entry.hit);
    return entry.plain_move;
}

template <class Amount>
Move Strategy<Amount>::move_after_split(HandIndex hand, Rank pair) {
    return pair == ace && !rules.hit_split_aces ? Move::stand : choose(hand, rules.double_after_split);
}

template <class Amount>
Amount Strategy<Amount>::split(Rank pair, const Amount* rival) {
    const Hand& half = all_hands()[all_hands()[0].next[pair]];
    Cards gone = half.cards;
    Amount all_gone = ratio<Amount>(1);  // The chance that so many given cards are all of the pair's rank.
    Amount sum{};
    const std::vector<SplitWeight> weights = split_weights(most_hands(pair, rules));
    for (std::size_t term = 0; term < weights.size(); ++term) {
        const SplitWeight& weight = weights[term];
        const Cards unseen = shoe.without(gone).without(pair).cards;
        if constexpr (std::is_same_v<Amount, Interval>) {
            const Interval bounds =
                sum + all_gone * bound_terms(std::span(weights).subspan(term), unseen, pair);
            if (rival != nullptr && surely_less(bounds, *rival)) return bounds;
        }
        std::vector<Start> starts;
        for (const Rank rank : ranks) {
            const int times = rank == pair ? weight.paired : weight.unpaired;
            if (times != 0 && unseen.counts[rank] != 0)
                starts.push_back({half.next[rank], move_after_split(half.next[rank], pair),
                                  ratio<Amount>(times) * share<Amount>(unseen.counts[rank], unseen)});
        }
        sum += all_gone * follow(starts, gone, rules.double_after_split).value();
        if (unseen.counts[pair] == 0) break;
        all_gone = all_gone * ratio<Amount>(unseen.counts[pair], unseen.size);
        gone.add(pair);
    }
    return sum;
}

template <class Amount>
Tally<Amount> Strategy<Amount>::follow(HandIndex hand, Move move, const Cards& gone) {
    return follow({{hand, move, ratio<Amount>(1)}}, gone, true);
}

template <class Amount>
Tally<Amount> Strategy<Amount>::follow(const std::vector<Start>& starts, const Cards& gone,
                                       bool allows_doubling) {
    const std::vector<Hand>& hands = all_hands();
    const Shoe before = shoe.without(gone);
    Tally<Amount> tally;
    Weights<Amount> playing(hands.size());
    Weights<Amount> standing(2 * hands.size());  // Twice the hand's index, and 1 more if it has doubled.
    const auto play = [&](HandIndex hand, Move move, const Amount& weight) {
        if (move == Move::stand) return standing.add(2 * hand, weight);
        const Shoe unseen = before.without(hands[hand].cards);
        const Amount each = weight * share<Amount>(1, unseen.cards);
        for (Rank rank = ace; rank <= std::min(ten, 21 - hands[hand].cards.pips); ++rank) {
            if (unseen.cards.counts[rank] == 0) continue;
            const HandIndex next = hands[hand].next[rank];
            (move == Move::hit ? playing : standing)
                .add(move == Move::hit ? next : 2 * next + 1,
                     each * ratio<Amount>(unseen.cards.counts[rank]));
        }
        tally.at(move == Move::hit ? -1 : -2) += weight * bust_chance(hands[hand].cards, unseen);
    };
    for (const auto& [hand, move, weight] : starts) play(hand, move, weight);
    // Hands are met in order of size, so each has all its weight before it moves.
    for (std::size_t at = 0; at < playing.hands.size(); ++at)
        play(playing.hands[at], choose(playing.hands[at], allows_doubling), Amount(playing.weights[at]));
    settle(standing.hands, standing.weights, gone, tally);
    return tally;
}

template <class Amount>
void Strategy<Amount>::settle(const std::vector<HandIndex>& standing, const std::vector<Amount>& weights,
                              const Cards& gone, Tally<Amount>& tally) const {
    const Shoe before = shoe.without(gone);
    const auto cards_at = [&](std::size_t at) -> const Cards& { return all_hands()[standing[at] / 2].cards; };
    const auto add = [&](std::size_t at, const Odds<Amount>& chances) {
        const Tally<Amount> ends = showdown(cards_at(at), chances, before);
        for (const int sign : {-1, 0, 1})
            tally.at(sign * (1 + standing[at] % 2)) += weights[at] * ends.at(sign);
    };
    std::vector<std::size_t> waiting;
    std::vector<Shoe> unseen;
    unseen.reserve(standing.size());
    for (std::size_t at = 0; at < standing.size(); ++at) {
        // With the cards that are gone, the hand may make up another, whose odds are known.
        if (cards_at(at).pips + gone.pips <= 21) {
            add(at, odds(index_of(gone, standing[at] / 2)));
        } else {
            waiting.push_back(at);
            unseen.push_back(before.without(cards_at(at)));
        }
    }
    const std::vector<Odds<Amount>> found = dealer_.odds<Amount>(unseen, watch_);
    for (std::size_t at = 0; at < found.size(); ++at) add(waiting[at], found[at]);
}

template class Strategy<Rational>;
template class Strategy<Interval>;

}  // namespace whowins::blackjack

#include "model/blackjack.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace whowins::blackjack {

std::string name_of(Rank rank) { return rank == ace ? "A" : std::to_string(rank); }

std::string name_of(Move move) {
    return std::array{"stand", "hit", "double", "split", "surrender"}[static_cast<std::size_t>(move)];
}

std::string Cards::name() const {
    Strings names;
    for (const Rank rank : {ace, ten, 9, 8, 7, 6, 5, 4, 3, 2}) {
        if (counts[rank] > 4) {
            names.push_back(fmt::format("{}x{}", name_of(rank), counts[rank]));
        } else {
            names.insert(names.end(), counts[rank], name_of(rank));
        }
    }
    return join(names, ",");
}

std::string Cards::total_in_words() const {
    if (is_bust()) return "bust";
    return is_blackjack() ? "blackjack" : fmt::format("{} {}", is_soft() ? "soft" : "hard", total());
}

Shoe Shoe::of_decks(std::uint32_t decks) {
    Shoe shoe{{}, decks == Blackjack::infinite};
    const int each = shoe.is_infinite ? 1 : 4 * static_cast<int>(decks);
    for (const Rank rank : ranks) shoe.cards.add(rank, rank == ten ? 4 * each : each);
    return shoe;
}

bool Shoe::holds(const Cards& drawn) const {
    return is_infinite || std::all_of(ranks.begin(), ranks.end(),
                                      [&](Rank rank) { return drawn.counts[rank] <= cards.counts[rank]; });
}

Shoe Deal::before_the_hand() const {
    Shoe before = shoe;
    for (const Rank rank : ranks) before = before.without(rank, -hand.counts[rank]);
    return before;
}

bool may_double(const Cards& hand, const BlackjackRules& rules) {
    using Doubling = BlackjackRules::Doubling;
    if ((hand.size != 2 && !rules.double_after_hit) || must_stand(hand, rules)) return false;
    if (!rules.double_on.empty())
        return !hand.is_soft() && std::ranges::count(rules.double_on, hand.pips) > 0;
    if (rules.doubling == Doubling::none) return false;
    const int least = rules.doubling == Doubling::nine_to_eleven ? 9 : 10;
    return rules.doubling == Doubling::any || (hand.total() >= least && hand.total() <= 11);
}

int most_hands(Rank pair, const BlackjackRules& rules) {
    return pair == ace && !rules.resplit_aces ? std::min(rules.split_hands, 2) : rules.split_hands;
}

std::vector<Move> legal_moves(const Cards& hand, const BlackjackRules& rules) {
    if (must_stand(hand, rules)) return {Move::stand};
    std::vector<Move> moves{Move::stand, Move::hit};
    if (may_double(hand, rules)) moves.push_back(Move::double_down);
    if (hand.is_pair() && rules.split_hands > 1) moves.push_back(Move::split);
    if (hand.size == 2 && rules.surrender != BlackjackRules::Surrender::none)
        moves.push_back(Move::surrender);
    return moves;
}

}  // namespace whowins::blackjack

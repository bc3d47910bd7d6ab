// Blackjack by dealing every card in turn. No recursion here is deeper than a hand has cards.
#pragma once

#include <array>
#include <map>
#include <tuple>
#include <type_traits>
#include <utility>

#include "base/watch.hpp"
#include "model/blackjack.hpp"

namespace whowins::check {

/// The most that a value in doubles is taken to be off. It sums a few thousand terms; measured against
/// fractions, its error stays below a tenth of this.
constexpr double most_rounding = 1e-13;

/// The hands against one card of the dealer, as `Rational` or `double`. With a peek, every value is
/// given that the dealer has no blackjack.
template <class Amount>
class PlainBlackjack {
public:
    using Cards = blackjack::Cards;
    using Move = blackjack::Move;
    using Rank = blackjack::Rank;
    using Shoe = blackjack::Shoe;

    /// `shoe` is as before the player's cards are dealt, less the dealer's card.
    PlainBlackjack(const BlackjackRules& rules, const Shoe& shoe, Rank upcard, Watch& watch)
        : rules_(rules), shoe_(shoe), upcard_(upcard), watch_(watch) {}

    /// For a legal move after which the cards cannot run out. Early surrender is always worth -1/2.
    Amount value(const Cards& hand, Move move);
    /// The same before the dealer has peeked, which is how moves compare.
    Amount value_before_peek(const Cards& hand, Move move);

    /// 17 to 21, and bust. Blackjacks are left out, even without a peek.
    using Endings = std::array<Amount, 6>;
    const Endings& endings(const Shoe& unseen);

    static Amount amount_of(const Rational& number);

private:
    using Counts = decltype(Cards::counts);

    [[nodiscard]] Amount blackjack_chance(const Shoe& unseen) const;
    [[nodiscard]] Amount chance_of_no_blackjack(const Shoe& unseen) const;
    [[nodiscard]] Amount chance_of(Rank card, const Shoe& unseen) const;
    void deal_dealer(Cards& dealer, Cards& unseen, const Amount& chance, Endings& endings) const;
    Amount stand(const Cards& hand, const Shoe& unseen);
    Amount play(const Cards& hand, Move move, Rank pair, int gone);
    Move later_move(const Cards& hand, bool allows_doubling);
    Amount split(Rank pair);
    Amount split_hand(Rank pair, bool is_paired, int gone, int pairs, int others);

    const BlackjackRules& rules_;
    Shoe shoe_;
    Rank upcard_;
    Watch& watch_;
    std::map<Counts, Endings> endings_;  // By the unseen cards.
    // By the hand, the unseen cards, and whether it may still double.
    std::map<std::tuple<Counts, Counts, bool>, Amount> hitting_;
};

}  // namespace whowins::check

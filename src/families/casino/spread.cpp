// Split hands share the dealer, so their variances do not add. But the square of their sum needs only single
// hands and pairs of hands. All orders of the same cards are equally likely, so these are merged by the cards
// that they take, with whole counts, before the dealer's odds are asked for. In an infinite shoe the hands
// are independent once the dealer's ending is given.
#include "families/casino/spread.hpp"

#include <algorithm>

#include "engine/store/key_index.hpp"
#include "families/casino/split_weights.hpp"

namespace whowins::blackjack {
namespace {

/// The endings of `Odds`, and a blackjack that no peek has found.
constexpr std::size_t dealer_has_blackjack = dealer_busts + 1;
template <class Item>
using ByEnding = std::array<Item, dealer_has_blackjack + 1>;

/// Six bits for the count of each rank, so that the cards of two hands are the sum.
using PackedCards = std::uint64_t;
constexpr int bits_for_rank = 6;
constexpr PackedCards packed_card(Rank rank) { return PackedCards{1} << bits_for_rank * (rank - 1); }
constexpr int count_in(PackedCards cards, Rank rank) {
    return static_cast<int>(cards / packed_card(rank) % (1 << bits_for_rank));
}

/// One way for a split hand to end.
struct Finish {
    PackedCards
        drawn;  ///< A card that busts it is among them, since it changes what the other hand can draw.
    std::int64_t orders;  ///< In which the strategy draws them.
    ByEnding<std::int8_t> pays;
};

ByEnding<std::int8_t> payoffs_of(const Cards& hand, int stakes, const BlackjackRules& rules) {
    ByEnding<std::int8_t> pays{};
    for (std::size_t ending = 0; ending < pays.size(); ++ending) {
        const int sign = hand.is_bust() || ending == dealer_has_blackjack ? -1
                         : is_charlie(hand, rules) || ending == dealer_busts
                             ? 1
                             : std::clamp(hand.total() - 17 - static_cast<int>(ending), -1, 1);
        pays[ending] = static_cast<std::int8_t>(sign * stakes);
    }
    return pays;
}

template <class Amount>
class SplitSpread {
public:
    SplitSpread(Strategy<Amount>& strategy, Rank pair, Watch& watch)
        : strategy_(strategy),
          pair_(pair),
          most_hands_(most_hands(pair, strategy.rules)),
          shoe_(strategy.shoe.without(pair, 2)),
          dealer_(strategy.upcard, strategy.rules, false),
          watch_(watch),
          finishes_{list_finishes(false), list_finishes(true)} {
        constexpr std::size_t most_drawn = 1 << bits_for_rank;
        // Divided as they go, so that no product overflows.
        for (const Rank rank : ranks) falling_[rank].assign(1, ratio<Amount>(1));
        over_falling_.assign(1, ratio<Amount>(1));
        for (Count taken = 0; over_falling_.size() < most_drawn; taken += shoe_.step()) {
            for (const Rank rank : ranks)
                falling_[rank].push_back(
                    falling_[rank].back() *
                    share<Amount>(std::max<Count>(shoe_.cards.counts[rank] - taken, 0), shoe_.cards));
            over_falling_.push_back(
                over_falling_.back() *
                ratio<Amount>(shoe_.cards.size, std::max<Count>(shoe_.cards.size - taken, 1)));
        }
    }

    Spread<Amount> find() {
        if (shoe_.is_infinite) return of_independent_hands();
        return most_hands_ == 2 ? of_two_hands() : Spread<Amount>{square_of_any_hands(), std::nullopt};
    }

private:
    /// Whole counts for each set of cards.
    struct Counts {
        ByEnding<std::int64_t>& at(PackedCards cards, Watch& watch) {
            const engine::Index index = keys.add({&cards, 1}, watch);
            if (index == rows.size()) rows.emplace_back();
            return rows[index];
        }

        engine::KeyIndex keys{1};
        std::vector<ByEnding<std::int64_t>> rows;
    };

    std::vector<Finish> list_finishes(bool is_paired) {
        const std::vector<Hand>& hands = all_hands();
        std::map<std::pair<PackedCards, int>, Finish> found;
        const auto finish = [&](const Cards& cards, int stakes, std::int64_t orders) {
            PackedCards drawn = -packed_card(pair_);
            for (const Rank rank : ranks) drawn += packed_card(rank) * cards.counts[rank];
            found.try_emplace({drawn, stakes}, Finish{drawn, 0, payoffs_of(cards, stakes, strategy_.rules)})
                .first->second.orders += orders;
        };
        const auto can_be_dealt = [&](const Cards& cards) { return shoe_.holds(cards.with(pair_, -1)); };
        std::vector<std::int64_t> orders(hands.size());
        for (const Rank rank : ranks)
            orders[hands[hands[0].next[pair_]].next[rank]] = (rank == pair_) == is_paired ? 1 : 0;
        for (std::size_t at = 0; at < hands.size(); ++at) {
            if (orders[at] == 0 || !can_be_dealt(hands[at].cards)) continue;
            const Move move = strategy_.move_after_split(static_cast<HandIndex>(at), pair_);
            if (move == Move::stand) finish(hands[at].cards, 1, orders[at]);
            for (Rank rank = ace; move != Move::stand && rank <= ten; ++rank) {
                const Cards next = hands[at].cards.with(rank);
                if (!can_be_dealt(next)) continue;
                if (move == Move::hit && !next.is_bust()) {
                    orders[hands[at].next[rank]] += orders[at];
                } else {
                    finish(next, move == Move::hit ? 1 : 2, orders[at]);
                }
            }
        }
        std::vector<Finish> finishes;
        for (const auto& [key, one] : found) finishes.push_back(one);
        return finishes;
    }

    /// In one given order.
    [[nodiscard]] Amount chance_of_drawing(PackedCards cards) const {
        int size = 0;
        Amount chance = ratio<Amount>(1);
        for (const Rank rank : ranks) {
            const int count = count_in(cards, rank);
            if (count > 0) chance = chance * falling_[rank][count];
            size += count;
        }
        return chance * over_falling_[size];
    }

    // Where no hand is left to beat, the dealer need not finish; a bust then stands for that too.
    [[nodiscard]] ByEnding<Amount> endings_of(const Odds<Amount>& odds, const Shoe& unseen) const {
        const Amount natural = strategy_.blackjack_chance(unseen);
        ByEnding<Amount> endings{};
        endings[dealer_busts] = ratio<Amount>(1) + -natural;
        for (std::size_t ending = 0; ending < dealer_busts; ++ending)
            endings[dealer_busts] += -(endings[ending] = odds[ending]);
        if (!strategy_.rules.peek) endings[dealer_has_blackjack] = natural;
        return endings;
    }

    /// Calls `take(index, chance, endings)` for each set of cards that the shoe holds, and `end_block()` now
    /// and then.
    template <class Take, class EndBlock>
    void deal_each(KeyView sets, const Take& take, const EndBlock& end_block) const {
        constexpr std::size_t block = 1024;
        std::vector<Shoe> unseen;
        std::vector<std::size_t> indices;
        for (std::size_t index = 0; index < sets.size(); ++index) {
            Shoe rest = shoe_;
            for (const Rank rank : ranks) rest.cards.add(rank, -count_in(sets[index], rank));
            if (std::ranges::min(rest.cards.counts) >= 0) {
                unseen.push_back(rest);
                indices.push_back(index);
            }
            if (unseen.size() < block && index + 1 < sets.size()) continue;
            const std::vector<Odds<Amount>> odds = dealer_.odds<Amount>(unseen, watch_);
            for (std::size_t at = 0; at < odds.size(); ++at)
                take(indices[at], chance_of_drawing(sets[indices[at]]), endings_of(odds[at], unseen[at]));
            end_block();
            unseen.clear();
            indices.clear();
        }
    }

    /// Calls `take(one, other, orders)` for each two finishes, of which `paired` have a second card that
    /// pairs, and `end_row()` now and then. `orders` counts both ways round.
    template <class Take, class EndRow>
    void for_each_two(std::size_t paired, const Take& take, const EndRow& end_row) const {
        const std::vector<Finish>& ones = finishes_[paired / 2];
        const std::vector<Finish>& others = finishes_[(paired + 1) / 2];
        for (std::size_t one = 0; one < ones.size(); ++one) {
            for (std::size_t other = paired == 1 ? 0 : one; other < others.size(); ++other)
                take(ones[one], others[other],
                     (paired != 1 && one == other ? 1 : 2) * ones[one].orders * others[other].orders);
            end_row();
            watch_.advance();
        }
    }

    Amount square_of_any_hands() const {
        Counts all;
        const auto add = [&](PackedCards drawn, std::size_t gone, std::int64_t times, const auto& count_at) {
            if (times == 0) return;
            ByEnding<std::int64_t>& row = all.at(drawn + gone * packed_card(pair_), watch_);
            for (std::size_t ending = 0; ending < row.size(); ++ending)
                row[ending] += times * count_at(ending);
        };
        const std::vector<SplitWeight> of_one = split_weights(most_hands_);
        for (std::size_t gone = 0; gone < of_one.size(); ++gone) {
            for (const bool is_paired : {false, true}) {
                for (const Finish& one : finishes_[is_paired ? 1 : 0])
                    add(one.drawn, gone,
                        one.orders * (is_paired ? of_one[gone].paired : of_one[gone].unpaired),
                        [&](std::size_t ending) { return one.pays[ending] * one.pays[ending]; });
            }
        }
        const std::vector<std::array<int, 3>> of_two = split_weights_of_two(most_hands_);
        for (std::size_t paired = 0; paired < 3; ++paired) {
            Counts products;
            const auto multiply = [&](const Finish& one, const Finish& other, std::int64_t orders) {
                ByEnding<std::int64_t>& row = products.at(one.drawn + other.drawn, watch_);
                for (std::size_t ending = 0; ending < row.size(); ++ending)
                    row[ending] += orders * (one.pays[ending] * other.pays[ending]);
            };
            for_each_two(paired, multiply, [] {});
            for (std::size_t index = 0; index < products.rows.size(); ++index) {
                for (std::size_t gone = 0; gone < of_two.size(); ++gone)
                    add(products.keys.all()[index], gone, of_two[gone][paired],
                        [&](std::size_t ending) { return products.rows[index][ending]; });
            }
        }
        // Sums of a block at a time keep the bounds narrow.
        Amount square{};
        Amount in_block{};
        const auto weigh = [&](std::size_t index, const Amount& chance, const ByEnding<Amount>& endings) {
            Amount sum{};
            for (std::size_t ending = 0; ending < endings.size(); ++ending)
                sum += ratio<Amount>(all.rows[index][ending]) * endings[ending];
            in_block += chance * sum;
        };
        deal_each(all.keys.all(), weigh, [&] { square += std::exchange(in_block, {}); });
        return square;
    }

    Spread<Amount> of_two_hands() const {
        constexpr int most_payoff = 4;
        engine::KeyIndex sets(1);
        const auto index_of_both = [&](const Finish& one, const Finish& other) {
            const PackedCards both = one.drawn + other.drawn;
            return sets.add({&both, 1}, watch_);
        };
        for (std::size_t paired = 0; paired < 3; ++paired)
            for_each_two(
                paired,
                [&](const Finish& one, const Finish& other, std::int64_t /*orders*/) {
                    index_of_both(one, other);
                },
                [] {});
        std::vector<ByEnding<Amount>> chances(sets.size());
        const auto keep = [&](std::size_t index, const Amount& chance, const ByEnding<Amount>& endings) {
            for (std::size_t ending = 0; ending < endings.size(); ++ending)
                chances[index][ending] = chance * endings[ending];
        };
        deal_each(sets.all(), keep, [] {});
        Spread<Amount> spread;
        std::array<Amount, 2 * most_payoff + 1> in_row{};
        const auto settle = [&](const Finish& one, const Finish& other, std::int64_t orders) {
            const ByEnding<Amount>& endings = chances[index_of_both(one, other)];
            for (std::size_t ending = 0; ending < endings.size(); ++ending)
                in_row[most_payoff + one.pays[ending] + other.pays[ending]] +=
                    ratio<Amount>(orders) * endings[ending];
        };
        const auto end_row = [&] {
            for (int payoff = -most_payoff; payoff <= most_payoff; ++payoff)
                spread.add(payoff, std::exchange(in_row[most_payoff + payoff], {}));
        };
        for (std::size_t paired = 0; paired < 3; ++paired) for_each_two(paired, settle, end_row);
        return spread;
    }

    Spread<Amount> of_independent_hands() const {
        using Chances = std::map<int, Amount>;
        const ByEnding<Amount> endings = endings_of(dealer_.odds<Amount>({&shoe_, 1}, watch_)[0], shoe_);
        ByEnding<std::array<Chances, 2>> of_hand;  // If its second card must not pair, and if it may.
        for (std::size_t paired = 0; paired < 2; ++paired) {
            for (const Finish& finish : finishes_[paired]) {
                const Amount chance = ratio<Amount>(finish.orders) * chance_of_drawing(finish.drawn);
                for (std::size_t ending = 0; ending < endings.size(); ++ending) {
                    for (std::size_t kind = paired; kind < 2; ++kind)
                        of_hand[ending][kind][finish.pays[ending]] += chance;
                }
            }
        }
        Spread<Amount> spread;
        for (const Dealing& dealing : split_dealings(most_hands_)) {
            for (std::size_t ending = 0; ending < endings.size(); ++ending) {
                Chances so_far{{0, endings[ending] * falling_[pair_][dealing.pairs]}};
                for (int hand = 0; hand < dealing.others + dealing.waiting; ++hand) {
                    for (const auto& [before, chance] : std::exchange(so_far, {})) {
                        for (const auto& [payoff, own] : of_hand[ending][hand < dealing.others ? 0 : 1])
                            so_far[before + payoff] += chance * own;
                    }
                }
                for (const auto& [payoff, chance] : so_far) spread.add(payoff, chance);
            }
        }
        return spread;
    }

    Strategy<Amount>& strategy_;
    Rank pair_;
    int most_hands_;
    Shoe shoe_;  // Less the pair.
    Dealer dealer_;
    Watch& watch_;
    std::array<std::vector<Finish>, 2> finishes_;  // By whether the second card pairs.
    // Falling factorials of each rank's count, and the inverse of the shoe's, over powers of the shoe's size.
    std::array<std::vector<Amount>, ten + 1> falling_;
    std::vector<Amount> over_falling_;
};

}  // namespace

template <class Amount>
Spread<Amount> spread_of(Strategy<Amount>& strategy, HandIndex hand, Move move, Watch& watch) {
    const Cards& cards = all_hands()[hand].cards;
    const BlackjackRules& rules = strategy.rules;
    if (move == Move::split) return SplitSpread(strategy, cards.pips / 2, watch).find();
    Spread<Amount> spread;
    if (cards.is_blackjack() || move == Move::surrender) {
        const Amount natural = strategy.blackjack_chance(strategy.shoe.without(cards));
        spread.add(cards.is_blackjack() ? rules.blackjack_pays : Rational(-1, 2),
                   ratio<Amount>(1) + -natural);
        if (!rules.peek) spread.add(against_blackjack(cards, move, rules), natural);
        return spread;
    }
    const Tally<Amount> tally = strategy.follow(hand, move, {});
    for (int payoff = -2; payoff <= 2; ++payoff) spread.add(payoff, tally.at(payoff));
    return spread;
}

template Spread<Rational> spread_of(Strategy<Rational>&, HandIndex, Move, Watch&);
template Spread<Interval> spread_of(Strategy<Interval>&, HandIndex, Move, Watch&);

}  // namespace whowins::blackjack

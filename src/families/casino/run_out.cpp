// A search of every line of play for one that finds the shoe empty. It stops wherever even the smallest cards
// left would finish all the hands, which for a shoe of any ordinary size is at once.
#include <algorithm>
#include <string>
#include <unordered_set>

#include "families/casino/analysis.hpp"

namespace whowins::blackjack {
namespace {

// The recursion is as deep as one round has cards, which is under a hundred.
class Search {
public:
    Search(const Deal& deal, Watch& watch) : deal_(deal), watch_(watch), shoe_(deal.shoe.cards) {}

    bool runs_out(Move move) {
        if (left() < 1) return true;
        if (move == Move::surrender || deal_.hand.is_blackjack() || is_charlie(deal_.hand, deal_.rules))
            return false;
        if (move == Move::stand) return dealer_runs_out(Cards().with(deal_.upcard));
        if (move != Move::split) return take_card({deal_.hand, 0, 0, false}, move == Move::double_down);
        pair_ = deal_.hand.pips / 2;
        return take_card({Cards().with(pair_), 1, most_hands(pair_, deal_.rules) - 2, false}, false);
    }

private:
    struct Seat {
        Cards hand;
        int waiting;   // Split hands that have yet to play.
        int resplits;  // Still allowed.
        bool is_live;  // Whether an earlier hand stood, so that the dealer must draw.
    };

    [[nodiscard]] Count left() const { return shoe_.size - deal_.others_draw; }

    // Each hand takes cards up to its limit of pips, and then one more.
    [[nodiscard]] bool surely_lasts(int pips, int hands) const {
        int cards = hands;
        for (const Rank rank : ranks) {
            const auto taken = static_cast<int>(std::min<Count>(shoe_.counts[rank], pips / rank));
            cards += taken;
            pips -= taken * rank;
        }
        return cards <= left();
    }

    bool is_new(const Cards& hand, std::initializer_list<int> more) {
        std::string key{
            static_cast<char>(hand.pips), static_cast<char>(hand.total()),
            static_cast<char>(deal_.rules.charlie > 0 ? hand.size : std::min<Count>(hand.size, 2))};
        for (const Rank rank : ranks)
            key += static_cast<char>(deal_.shoe.cards.counts[rank] - shoe_.counts[rank]);
        for (const int part : more) key += static_cast<char>(part);
        watch_.advance();
        return met_.insert(std::move(key)).second;
    }

    template <class Then>
    bool for_some_card(const Then& then) {
        return std::any_of(ranks.begin(), ranks.end(), [&](Rank rank) {
            if (shoe_.counts[rank] == 0) return false;
            shoe_.add(rank, -1);
            const bool runs_out = then(rank);
            shoe_.add(rank);
            return runs_out;
        });
    }

    bool dealer_runs_out(const Cards& dealer) {
        if (!dealer_draws(dealer, deal_.rules)) return false;
        if (left() == 0) return true;
        if (surely_lasts(16 - dealer.pips, 1) || !is_new(dealer, {})) return false;
        return for_some_card([&](Rank rank) { return dealer_runs_out(dealer.with(rank)); });
    }

    bool take_card(const Seat& seat, bool is_last) {
        if (left() < 2) return true;  // One is the dealer's, face down.
        const int later_hands = seat.waiting + seat.resplits;
        if (surely_lasts(20 * (1 + later_hands) - seat.hand.pips - seat.waiting * pair_ + 16 - deal_.upcard,
                         later_hands + 2) ||
            !is_new(seat.hand, {seat.waiting, seat.resplits, seat.is_live ? 1 : 0}))
            return false;
        return for_some_card([&](Rank rank) {
            if (deal_.rules.peek && shoe_.counts[blackjack_card(deal_.upcard)] == shoe_.size) return false;
            if (seat.hand.size == 1 && rank == pair_ && seat.resplits > 0)
                return take_card({seat.hand, seat.waiting + 1, seat.resplits - 1, seat.is_live}, false);
            Seat next = seat;
            next.hand.add(rank);
            const bool may_hit = !is_last && !next.hand.is_bust() && !must_stand(next.hand, deal_.rules) &&
                                 (pair_ != ace || deal_.rules.hit_split_aces);
            return (may_hit && take_card(next, false)) || finish_hand(next);
        });
    }

    bool finish_hand(const Seat& seat) {
        const bool is_live = seat.is_live || !(seat.hand.is_bust() || is_charlie(seat.hand, deal_.rules));
        if (seat.waiting > 0)
            return take_card({Cards().with(pair_), seat.waiting - 1, seat.resplits, is_live}, false);
        return is_live && dealer_runs_out(Cards().with(deal_.upcard));
    }

    const Deal& deal_;
    Watch& watch_;
    Cards shoe_;
    Rank pair_ = 0;
    std::unordered_set<std::string> met_;
};

}  // namespace

bool can_run_out(const Deal& deal, Move move, Watch& watch) {
    return !deal.shoe.is_infinite && Search(deal, watch).runs_out(move);
}

}  // namespace whowins::blackjack

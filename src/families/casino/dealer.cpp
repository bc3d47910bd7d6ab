// All orders of the same cards are equally likely. So the chance that the dealer ends on some cards is the
// number of their legal orders, times the falling factorials of their counts, over that of the shoe's size.
#include "families/casino/dealer.hpp"

#include <algorithm>
#include <cassert>

#include "numbers/words.hpp"

namespace whowins::blackjack {
namespace {

std::vector<Hand> list_hands() {
    struct Origin {
        HandIndex shorter;
        Rank highest;
    };
    std::vector<Hand> hands(1);
    std::vector<Origin> origins{{0, ace}};
    // Each hand is made once, from the hand that lacks its highest card.
    for (std::size_t at = 0; at < hands.size(); ++at) {
        for (Rank rank = origins[at].highest; rank <= ten && hands[at].cards.pips + rank <= 21; ++rank) {
            hands[at].next[rank] = static_cast<HandIndex>(hands.size());
            hands.push_back({hands[at].cards.with(rank)});
            origins.push_back({static_cast<HandIndex>(at), rank});
        }
    }
    for (std::size_t at = 1; at < hands.size(); ++at) {
        const auto [shorter, highest] = origins[at];
        for (Rank rank = ace; rank < highest; ++rank)
            hands[at].next[rank] = hands[hands[shorter].next[rank]].next[highest];
    }
    return hands;
}

}  // namespace

const std::vector<Hand>& all_hands() {
    static const std::vector<Hand> hands = list_hands();
    return hands;
}

HandIndex index_of(const Cards& cards, HandIndex index) {
    for (const Rank rank : ranks) {
        for (int count = 0; count < cards.counts[rank]; ++count) index = all_hands()[index].next[rank];
    }
    return index;
}

namespace {

struct Ending {
    std::array<std::uint8_t, Dealer::most_draws> drawn;  // Lowest first, then zeros.
    std::uint8_t result;
    std::uint32_t orders;
};

std::vector<Ending> list_endings(Rank upcard, const BlackjackRules& rules, bool with_busts) {
    const std::vector<Hand>& hands = all_hands();
    std::vector<std::uint32_t> orders(hands.size());
    orders[hands[0].next[upcard]] = 1;
    std::vector<Ending> endings;
    for (std::size_t at = 0; at < hands.size(); ++at) {
        if (orders[at] == 0) continue;
        for (const Rank rank : ranks) {
            const Cards cards = hands[at].cards.with(rank);
            if (dealer_draws(cards, rules)) orders[hands[at].next[rank]] += orders[at];
            if (dealer_draws(cards, rules) || cards.is_blackjack() || (cards.is_bust() && !with_busts))
                continue;
            Ending& ending = endings.emplace_back(
                Ending{{},
                       static_cast<std::uint8_t>(cards.is_bust() ? dealer_busts : cards.total() - 17),
                       orders[at]});
            assert(cards.size - 1 <= static_cast<int>(Dealer::most_draws));
            auto* place = ending.drawn.data();
            for (const Rank drawn : ranks)
                place = std::fill_n(place, cards.counts[drawn] - (drawn == upcard ? 1 : 0), drawn);
        }
    }
    std::sort(endings.begin(), endings.end(),
              [](const Ending& left, const Ending& right) { return left.drawn < right.drawn; });
    return endings;
}

}  // namespace

Dealer::Dealer(Rank upcard, const BlackjackRules& rules, bool is_exact) : upcard_(upcard) {
    std::array<std::uint8_t, most_draws> last{};
    for (const Ending& ending : list_endings(upcard, rules, is_exact)) {
        const auto& drawn = ending.drawn;
        for (auto depth = static_cast<std::size_t>(
                 std::mismatch(drawn.begin(), drawn.end(), last.begin()).first - drawn.begin());
             depth < most_draws && drawn[depth] != 0; ++depth) {
            const auto copies = std::count(drawn.begin(), drawn.begin() + depth, drawn[depth]);
            if (!draws_.empty() && draws_.back().depth < depth) draws_.back().is_leaf = false;
            draws_.push_back({static_cast<std::uint8_t>(depth), drawn[depth],
                              static_cast<std::uint8_t>(copies), 0, true, 0});
        }
        draws_.back().ending = ending.result;
        draws_.back().orders += ending.orders;
        last = drawn;
    }
}

void Dealer::find_odds(std::span<const Shoe> shoes, Odds<Rational>* found, Watch& watch) const {
    std::array<mpz_class, most_draws + 1> products{1};
    for (const Shoe& shoe : shoes) {
        std::array<std::array<mpz_class, most_draws>, dealer_busts + 1> sums;
        std::size_t impossible_from = most_draws;  // The depth below a card that the shoe lacks.
        for (const Draw& draw : draws_) {
            if (draw.depth >= impossible_from) continue;
            const Count left = shoe.cards.counts[draw.rank] - draw.copies * shoe.step();
            impossible_from = left > 0 ? most_draws : draw.depth + 1;
            if (left <= 0) continue;
            mpz_class& product = products[draw.depth + 1];
            mpz_mul(product.get_mpz_t(), products[draw.depth].get_mpz_t(), WordView(left).get());
            add_product(sums[draw.ending][draw.depth], product, draw.orders);
        }
        for (std::size_t ending = 0; ending <= dealer_busts; ++ending) {
            mpz_class numerator = 0;
            mpz_class denominator = 1;
            for (int depth = 0; depth < static_cast<int>(most_draws); ++depth) {
                const mpz_class size = from_word(std::max<Count>(shoe.cards.size - depth * shoe.step(), 1));
                numerator = numerator * size + sums[ending][depth];
                denominator *= size;
            }
            (*found)[ending] = Rational(numerator, denominator);
        }
        ++found;
        watch.advance(1);
    }
}

}  // namespace whowins::blackjack

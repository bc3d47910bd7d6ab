// All orders of the same cards are equally likely. So the chance that the dealer ends on some cards is the
// number of their legal orders, times the falling factorials of their counts, over that of the shoe's size.
#include "families/casino/dealer.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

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
    std::array<std::uint16_t, most_draws> path{};  // The latest prefix of each length.
    std::array<std::uint8_t, most_draws> last{};
    for (const Ending& ending : list_endings(upcard, rules, is_exact)) {
        const auto& drawn = ending.drawn;
        if (std::exchange(last, drawn) == drawn) {
            finishes_.back().orders += ending.orders;
            continue;
        }
        for (std::uint8_t depth = 0, copies = 0;; ++depth) {
            copies = depth > 0 && drawn[depth - 1] == drawn[depth] ? copies + 1 : 0;
            const Draw draw{path[depth], depth, drawn[depth], copies};
            if (depth + 1 == most_draws || drawn[depth + 1] == 0) {
                finishes_.push_back({draw, ending.result, false, static_cast<double>(ending.orders)});
                break;
            }
            std::uint16_t& next = path[depth + 1];
            if (next != 0 && prefixes_[next - 1].before == draw.before &&
                prefixes_[next - 1].rank == draw.rank)
                continue;
            prefixes_.push_back(draw);
            next = static_cast<std::uint16_t>(prefixes_.size());
        }
    }
    const auto kind = [](const Finish& finish) {
        return finish.ending << 16 | finish.rank << 8 | finish.copies;
    };
    std::stable_sort(finishes_.begin(), finishes_.end(),
                     [&](const Finish& left, const Finish& right) { return kind(left) < kind(right); });
    for (std::size_t at = 0; at < finishes_.size(); ++at)
        finishes_[at].is_last_of_kind =
            at + 1 == finishes_.size() || kind(finishes_[at]) != kind(finishes_[at + 1]);
}

void Dealer::find_odds(std::span<const Shoe> shoes, Odds<Rational>* found, Watch& watch) const {
    std::vector<mpz_class> products(prefixes_.size() + 1, 1);
    mpz_class ways;
    for (const Shoe& shoe : shoes) {
        const auto count_ways = [&](const Draw& draw, mpz_class& product) {
            const Count left = std::max<Count>(shoe.cards.counts[draw.rank] - draw.copies * shoe.step(), 0);
            mpz_mul(product.get_mpz_t(), products[draw.before].get_mpz_t(), WordView(left).get());
        };
        for (std::size_t at = 1; const Draw& draw : prefixes_) count_ways(draw, products[at++]);
        std::array<std::array<mpz_class, most_draws>, dealer_busts + 1> sums;
        for (const Finish& finish : finishes_) {
            if (products[finish.before] == 0) continue;
            count_ways(finish, ways);
            add_product(sums[finish.ending][finish.depth], ways, static_cast<Count>(finish.orders));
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

#include "families/casino/hands.hpp"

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

}  // namespace whowins::blackjack

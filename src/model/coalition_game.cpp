#include "model/coalition_game.hpp"

#include <cassert>
#include <numeric>

namespace whowins {

Rational Voting::total_weight() const { return std::accumulate(weights.begin(), weights.end(), Rational()); }

Strings CoalitionGame::members(Coalition coalition) const {
    Strings names;
    for (std::size_t player = 0; player < players.size(); ++player) {
        if (is_member(player, coalition)) names.push_back(players[player]);
    }
    return names;
}

void CoalitionGame::list_worths(Watch& watch) {
    if (!worths.empty()) return;
    worths = shares_of_coalitions(voting->weights, watch);
    for (Rational& weight : worths) weight = weight >= voting->quota ? 1 : 0;
}

std::vector<Rational> shares_of_coalitions(const Split& split, Watch& watch) {
    assert(split.size() <= most_listed_players);
    std::vector<Rational> shares(alone(split.size()));
    for (std::size_t last = 0; last < split.size(); ++last) {
        for (Coalition others = 0; others < alone(last); ++others) {
            shares[others | alone(last)] = shares[others] + split[last];
            if (others % 4096 == 4095) watch.advance();
        }
    }
    return shares;
}

}  // namespace whowins

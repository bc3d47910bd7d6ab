#include "check/coalition_claims.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "check/failure.hpp"

namespace whowins::check {
namespace {

/// A player's marginal worths, added up by the size of the coalition that they join.
std::vector<Rational> marginal_worths(const CoalitionGame& game, std::size_t player, Watch& watch) {
    std::vector<Rational> sums(game.players.size());
    for (Coalition others = 0; others <= game.all(); ++others) {
        if (others % 4096 == 0) watch.advance();
        if (!is_member(player, others))
            sums[std::popcount(others)] += game.worths[others | alone(player)] - game.worths[others];
    }
    return sums;
}

Rational sum_of_shares(const std::vector<Rational>& shares) {
    return std::accumulate(shares.begin(), shares.end(), Rational());
}

std::vector<Rational> weights_by_player(const CoalitionGame& game,
                                        const std::vector<WeightedCoalition>& weights) {
    std::vector<Rational> counts(game.players.size());
    for (const auto& [coalition, weight] : weights) {
        if (weight <= 0 && coalition != game.all()) fail("a coalition's weight is not positive");
        for (std::size_t player = 0; player < counts.size(); ++player) {
            if (is_member(player, coalition)) counts[player] += weight;
        }
    }
    return counts;
}

/// The weighted sums of shares that are settled, in echelon form.
class SettledSums {
public:
    [[nodiscard]] std::size_t size() const { return rows_.size(); }
    [[nodiscard]] bool holds(std::vector<Rational> sum) const { return reduce(sum) == sum.size(); }

    void add(std::vector<Rational> sum) {
        if (const std::size_t lead = reduce(sum); lead < sum.size()) rows_.emplace_back(lead, std::move(sum));
    }

private:
    // Takes away what is settled, and returns the first place that is still not 0.
    std::size_t reduce(std::vector<Rational>& sum) const {
        for (const auto& [lead, row] : rows_) {
            if (sum[lead] == 0) continue;
            const Rational factor = sum[lead] / row[lead];
            for (std::size_t at = lead; at < sum.size(); ++at) sum[at] -= factor * row[at];
        }
        return std::ranges::find_if(sum, [](const Rational& part) { return part != 0; }) - sum.begin();
    }

    std::vector<std::pair<std::size_t, std::vector<Rational>>> rows_;
};

}  // namespace

void confirm_shapley(const CoalitionGame& game, const Split& value, Watch& watch) {
    const std::size_t players = game.players.size();
    std::vector<Rational> orders{1};
    for (std::size_t size = 1; size <= players; ++size) orders.push_back(orders.back() * size);
    for (std::size_t player = 0; player < players; ++player) {
        const std::vector<Rational> sums = marginal_worths(game, player, watch);
        Rational in_all_orders;
        for (std::size_t before = 0; before < players; ++before)
            in_all_orders += sums[before] * orders[before] * orders[players - 1 - before];
        if (in_all_orders != value[player] * orders[players])
            fail("a Shapley value is not the mean of the player's marginal worths");
    }
}

void confirm_swings(const CoalitionGame& game, const std::vector<Rational>& swings, Watch& watch) {
    for (std::size_t player = 0; player < game.players.size(); ++player) {
        if (sum_of_shares(marginal_worths(game, player, watch)) != swings[player])
            fail("a player's swings are not the sum of their marginal worths");
    }
}

void confirm_unblocked(const CoalitionGame& game, const Split& split, const Rational& total, Watch& watch) {
    const std::vector<Rational> shares = shares_of_coalitions(split, watch);
    if (shares.back() != total) fail("a split does not add to its total");
    for (Coalition coalition = 1; coalition < game.all(); ++coalition) {
        if (shares[coalition] < game.worths[coalition]) fail("a coalition does better alone than in a split");
    }
}

void confirm_claim(const CoalitionGame& game, const std::vector<WeightedCoalition>& weights,
                   const std::vector<Rational>& counts, const Rational& claim) {
    if (weights_by_player(game, weights) != counts) fail("the weights of a proof do not balance");
    Rational claimed;
    for (const auto& [coalition, weight] : weights) claimed += weight * game.worths[coalition];
    if (claimed != claim) fail("the weighted worths of a proof do not add to its claim");
}

void confirm_veto(const Voting& voting, const std::vector<bool>& has_veto) {
    const Rational spare = voting.total_weight() - voting.quota;
    for (std::size_t voter = 0; voter < voting.weights.size(); ++voter) {
        if ((voting.weights[voter] > spare) != has_veto[voter])
            fail("the voters with a veto are not those listed");
    }
}

// A rival split that is no worse must agree on each round's coalitions: none of them may get less, as they
// have the largest excess still open; and none can get more, as their weighted sum is settled already.
void confirm_nucleolus(const CoalitionGame& game, const Split& value, const std::vector<Balance>& rounds,
                       Watch& watch) {
    std::vector<Rational> excesses = shares_of_coalitions(value, watch);
    for (Coalition coalition = 0; coalition <= game.all(); ++coalition)
        excesses[coalition] = game.worths[coalition] - excesses[coalition];
    if (excesses.back() != 0) fail("the nucleolus does not add to the total");
    for (std::size_t player = 0; player < value.size(); ++player) {
        if (excesses[alone(player)] > 0) fail("the nucleolus gives a player less than their own worth");
    }
    const auto sum_for = [&](Coalition coalition) { return weights_by_player(game, {{coalition, 1}}); };
    SettledSums settled;
    settled.add(sum_for(game.all()));
    std::vector<Coalition> open(game.all());
    std::iota(open.begin(), open.end(), 1);
    for (const Balance& round : rounds) {
        std::erase_if(open, [&](Coalition coalition) {
            if (excesses[coalition] <= round.excess) return false;
            if (!settled.holds(sum_for(coalition)))
                fail("a larger excess than a round's could still be lowered");
            watch.advance();
            return true;
        });
        std::vector<WeightedCoalition> weights = round.coalitions;
        for (const WeightedCoalition& part : weights) {
            if (excesses[part.coalition] != round.excess)
                fail("a coalition does not have its round's excess");
        }
        for (const WeightedCoalition& part : round.held) {
            if (!std::has_single_bit(part.coalition) || excesses[part.coalition] != 0)
                fail("a player is not held at their own worth");
            weights.push_back(part);
        }
        if (!settled.holds(weights_by_player(game, weights))) fail("a round's coalitions are not balanced");
        for (const WeightedCoalition& part : weights) settled.add(sum_for(part.coalition));
    }
    if (settled.size() != value.size()) fail("the rounds leave more than one split");
}

}  // namespace whowins::check

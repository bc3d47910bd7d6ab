#include "families/coalitions/marginals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cassert>
#include <map>
#include <numeric>

#include "numbers/scaled.hpp"
#include "numbers/show.hpp"

namespace whowins::coalitions {
namespace {

// Of voters squared times the quota, which is about the number of counts to add: a few seconds' work.
constexpr unsigned long most_counting = 1'000'000'000;

Marginals sum_marginals(const CoalitionGame& game, Watch& watch) {
    const std::size_t players = game.players.size();
    std::vector<Rational> of_size(players + 1);
    std::vector<std::vector<Rational>> with_player(players, of_size);
    watch.begin("adding up worths", "coalitions", game.all());
    for (Coalition coalition = 1; coalition <= game.all(); ++coalition) {
        const Rational& worth = game.worths[coalition];
        if (coalition % 256 == 0) watch.advance(256);
        if (worth == 0) continue;
        const int size = std::popcount(coalition);
        of_size[size] += worth;
        for (Coalition rest = coalition; rest != 0; rest &= rest - 1)
            with_player[std::countr_zero(rest)][size] += worth;
    }
    Marginals marginals{players};
    for (const std::vector<Rational>& with : with_player) {
        marginals.kind_of.push_back(marginals.by_size.size());
        std::vector<Rational>& sums = marginals.by_size.emplace_back();
        for (std::size_t size = 0; size < players; ++size)
            sums.push_back(with[size + 1] - (of_size[size] - with[size]));
    }
    return marginals;
}

/// The same game in whole weights with no common factor.
struct WholeVoting {
    explicit WholeVoting(const Voting& voting) {
        Scaled scaled(voting.weights);
        weights = std::move(scaled.numerators);
        mpz_class unit;
        for (const mpz_class& weight : weights) unit = gcd(unit, weight);
        for (mpz_class& weight : weights) weight /= unit;
        const Rational needed = voting.quota * Rational(scaled.denominator, unit);
        quota = (needed.numerator() + needed.denominator() - 1) / needed.denominator();
        for (mpz_class& weight : weights) weight = std::min(weight, quota);
    }

    std::vector<mpz_class> weights;  ///< None is above the quota.
    mpz_class quota;
};

/// How many coalitions of each size weigh at most each amount below the quota. Every count has room for 2^n,
/// so no carry crosses from one to the next, and a whole row is added as one long number.
class LosingCoalitions {
public:
    /// The weights are positive, and ascend.
    LosingCoalitions(const std::vector<std::size_t>& weights, std::size_t quota, Watch& watch)
        : quota_(quota), limbs_(weights.size() / GMP_NUMB_BITS + 1) {
        for (std::size_t lightest = 0; sizes_ < weights.size() && lightest < quota; ++sizes_)
            lightest += weights[sizes_];
        watch.expect(std::uint64_t{sizes_} * quota * limbs_ * sizeof(mp_limb_t));
        counts_.resize(sizes_ * quota * limbs_);
        for (std::size_t weight = 0; weight < quota; ++weight) counts_[place(0, weight)] = 1;
        watch.begin("counting coalitions", "voters", weights.size());
        for (std::size_t voter = 0; voter < weights.size() && weights[voter] < quota; ++voter) {
            const auto length = static_cast<mp_size_t>((quota - weights[voter]) * limbs_);
            for (std::size_t size = std::min(voter + 1, sizes_ - 1); size > 0; --size) {
                mp_limb_t* joined = &counts_[place(size, weights[voter])];
                [[maybe_unused]] const mp_limb_t carry =
                    mpn_add_n(joined, joined, &counts_[place(size - 1, 0)], length);
                assert(carry == 0);
            }
            watch.advance(1);
        }
    }

    /// By size, the coalitions of others that lose, but win with a voter of this weight. Those that hold the
    /// voter are taken out by inclusion and exclusion.
    [[nodiscard]] std::vector<Rational> swings_of(std::size_t weight) const {
        std::vector<Rational> swings;
        for (std::size_t size = 0; size < sizes_; ++size) {
            mpz_class count;
            for (std::size_t taken = 0; taken <= size && taken * weight < quota_; ++taken) {
                const std::size_t limit = quota_ - taken * weight;
                const mpz_class near =
                    lighter(size - taken, limit) - lighter(size - taken, limit - std::min(weight, limit));
                count += taken % 2 == 0 ? near : -near;
            }
            swings.emplace_back(count);
        }
        return swings;
    }

private:
    [[nodiscard]] std::size_t place(std::size_t size, std::size_t weight) const {
        return (size * quota_ + weight) * limbs_;
    }

    [[nodiscard]] mpz_class lighter(std::size_t size, std::size_t limit) const {
        mpz_class count;
        if (limit > 0)
            mpz_import(count.get_mpz_t(), limbs_, -1, sizeof(mp_limb_t), 0, 0,
                       &counts_[place(size, limit - 1)]);
        return count;
    }

    std::size_t quota_;
    std::size_t limbs_;
    std::size_t sizes_ = 0;  ///< A losing coalition that lacks a voter has fewer members than this.
    std::vector<mp_limb_t> counts_;
};

Marginals count_swings(const WholeVoting& voting, Watch& watch) {
    std::vector<std::size_t> weights;
    for (const mpz_class& weight : voting.weights) {
        if (weight > 0) weights.push_back(weight.get_ui());
    }
    std::ranges::sort(weights);
    const LosingCoalitions losing(weights, voting.quota.get_ui(), watch);
    Marginals marginals{weights.size()};
    std::map<std::size_t, std::size_t> kinds;
    for (const mpz_class& weight : voting.weights) {
        const auto [kind, is_new] = kinds.try_emplace(weight.get_ui(), kinds.size());
        if (is_new)
            marginals.by_size.push_back(weight > 0 ? losing.swings_of(kind->first) : std::vector<Rational>());
        marginals.kind_of.push_back(kind->second);
        watch.advance();
    }
    return marginals;
}

template <class Weigh>
std::vector<Rational> weighted_sums(const Marginals& marginals, const Weigh& weight_of_size) {
    std::vector<Rational> of_kind;
    for (const std::vector<Rational>& sums : marginals.by_size) {
        Rational& total = of_kind.emplace_back();
        for (std::size_t size = 0; size < sums.size(); ++size) {
            if (sums[size] != 0) total += sums[size] * weight_of_size(size);
        }
    }
    std::vector<Rational> of_player;
    for (const std::size_t kind : marginals.kind_of) of_player.push_back(of_kind[kind]);
    return of_player;
}

}  // namespace

Rational Marginals::chance_of_finding(std::size_t size) const {
    mpz_class alike;
    mpz_bin_uiui(alike.get_mpz_t(), counted - 1, size);
    return 1 / (Rational(alike) * counted);
}

Split Marginals::shapley() const {
    return weighted_sums(*this, [&](std::size_t size) { return chance_of_finding(size); });
}

std::vector<Rational> Marginals::swings() const {
    const Rational with_weightless(mpz_class(mpz_class(1) << (kind_of.size() - counted)));
    return weighted_sums(*this, [&](std::size_t /*size*/) -> const Rational& { return with_weightless; });
}

std::optional<Marginals> find_marginals(CoalitionGame& game, Watch& watch) {
    if (game.voting) {
        const WholeVoting whole(*game.voting);
        const std::size_t voters = game.players.size();
        const bool can_list = voters <= most_listed_players;
        if (can_list ? whole.quota * voters <= alone(voters) : whole.quota * voters * voters <= most_counting)
            return count_swings(whole, watch);
        if (!can_list) return std::nullopt;
        game.list_worths(watch);
    }
    return sum_marginals(game, watch);
}

void fail_too_many_voters(const Voting& voting) {
    throw Error(
        ErrorCode::limit,
        fmt::format("past {} voters, voters² × quota may be at most the limit of {}; here there are {} "
                    "voters, and the quota is {} in least whole weights",
                    most_listed_players, with_commas(most_counting), with_commas(voting.weights.size()),
                    show_whole(WholeVoting(voting).quota)),
        "round the weights to a coarser unit, such as thousands");
}

}  // namespace whowins::coalitions

// The dealer's odds in floating point, for many shoes at once: each lane of a vector is a shoe.
#include <algorithm>
#include <vector>

#include "families/casino/dealer.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "families/casino/dealer_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace whowins::blackjack::HWY_NAMESPACE {

namespace simd = hwy::HWY_NAMESPACE;

/// Shoes at a time: several vectors of any width, so that reading a draw costs little beside them.
constexpr std::size_t lanes = 32;
constexpr std::size_t depths = Dealer::most_draws;

struct alignas(64) Lanes {
    std::array<double, lanes> at;
};

/// Some shoes, and the dealer's chances from them.
struct Shoes {
    std::array<Lanes, ten + 1> counts;
    std::array<Lanes, depths> shares;  ///< The chance of a given card, after so many.
    int step;
    std::array<Lanes, dealer_busts> chances;
};

// For each prefix, the chance of its cards in that order and then of a given card. A count falls through 0
// before it turns negative, so no product does.
void weigh_prefixes(std::span<const Dealer::Draw> prefixes, const Shoes& shoes, Lanes* weights) {
    const simd::CappedTag<double, lanes> tag;
    weights[0] = shoes.shares[0];
    for (std::size_t at = 1; const Dealer::Draw& draw : prefixes) {
        const auto taken = simd::Set(tag, draw.copies * shoes.step);
        const double* before = weights[draw.before].at.data();
        const double* count = shoes.counts[draw.rank].at.data();
        const double* share = shoes.shares[draw.depth + 1].at.data();
        double* after = weights[at++].at.data();
        HWY_UNROLL(8)
        for (std::size_t lane = 0; lane < lanes; lane += simd::Lanes(tag)) {
            const auto left = simd::Sub(simd::Load(tag, count + lane), taken);
            simd::Store(
                simd::Mul(simd::Load(tag, before + lane), simd::Mul(left, simd::Load(tag, share + lane))),
                tag, after + lane);
        }
    }
}

// The last card's count is the same for all finishes of a kind, so their sums stay in registers.
// Nothing is fused, so that every processor, and the page, gives the same digits.
void add_finishes(std::span<const Dealer::Finish> finishes, const Lanes* weights, Shoes& shoes) {
    const simd::CappedTag<double, lanes / 4> tag;
    const std::size_t width = simd::Lanes(tag);
    for (std::size_t lane = 0; lane < lanes; lane += 4 * width) {
        for (auto finish = finishes.begin(); finish != finishes.end(); ++finish) {
            auto first = simd::Zero(tag);
            auto second = first;
            auto third = first;
            auto fourth = first;
            for (;; ++finish) {
                const auto orders = simd::Set(tag, finish->orders);
                const double* weight = &weights[finish->before].at[lane];
                first = simd::Add(simd::Mul(simd::Load(tag, weight), orders), first);
                second = simd::Add(simd::Mul(simd::Load(tag, weight + width), orders), second);
                third = simd::Add(simd::Mul(simd::Load(tag, weight + 2 * width), orders), third);
                fourth = simd::Add(simd::Mul(simd::Load(tag, weight + 3 * width), orders), fourth);
                if (finish->is_last_of_kind) break;
            }
            const auto add = [&](auto sum, std::size_t at) HWY_ATTR {
                double* chance = &shoes.chances[finish->ending].at[at];
                const auto left = simd::Sub(simd::Load(tag, &shoes.counts[finish->rank].at[at]),
                                            simd::Set(tag, finish->copies * shoes.step));
                simd::Store(simd::Add(simd::Mul(sum, left), simd::Load(tag, chance)), tag, chance);
            };
            add(first, lane);
            add(second, lane + width);
            add(third, lane + 2 * width);
            add(fourth, lane + 3 * width);
        }
    }
}

void find_rounded_odds(std::span<const Dealer::Draw> prefixes, std::span<const Dealer::Finish> finishes,
                       std::span<const Shoe> all, Odds<Interval>* found) {
    // No term is negative, and each is rounded three times for each card and once for each sum.
    const double error = 0x1p-52 * static_cast<double>(finishes.size() + 4 * depths);
    std::vector<Lanes> weights(prefixes.size() + 1);
    for (std::size_t first = 0; first < all.size(); first += lanes) {
        const std::size_t used = std::min(lanes, all.size() - first);
        Shoes shoes{.counts = {}, .shares = {}, .step = all[first].step(), .chances = {}};
        Lanes sizes{};
        for (std::size_t lane = 0; lane < used; ++lane) {
            const Cards& cards = all[first + lane].cards;
            for (const Rank rank : ranks) shoes.counts[rank].at[lane] = cards.counts[rank];
            sizes.at[lane] = cards.size;
        }
        for (int depth = 0; depth < static_cast<int>(depths); ++depth) {
            for (std::size_t lane = 0; lane < lanes; ++lane)
                shoes.shares[depth].at[lane] = 1 / std::max(sizes.at[lane] - depth * shoes.step, 1.0);
        }
        weigh_prefixes(prefixes, shoes, weights.data());
        add_finishes(finishes, weights.data(), shoes);
        for (std::size_t lane = 0; lane < used; ++lane) {
            for (std::size_t ending = 0; ending < dealer_busts; ++ending) {
                const double chance = shoes.chances[ending].at[lane];
                found[first + lane][ending] = {chance * (1 - error), chance * (1 + error)};
            }
        }
    }
}

}  // namespace whowins::blackjack::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whowins::blackjack {

HWY_EXPORT(find_rounded_odds);

void Dealer::find_odds(std::span<const Shoe> shoes, Odds<Interval>* found, Watch& watch) const {
    HWY_DYNAMIC_DISPATCH(find_rounded_odds)(prefixes_, finishes_, shoes, found);
    for (const Shoe& shoe : shoes) {
        Odds<Interval>& odds = *found++;
        Interval rest =
            share<Interval>(shoe.cards.size - shoe.cards.counts[blackjack_card(upcard_)], shoe.cards);
        for (std::size_t ending = 0; ending < dealer_busts; ++ending) rest += -odds[ending];
        const bool can_run_out = !shoe.is_infinite && upcard_ + shoe.cards.pips < 17;
        odds[dealer_busts] = {can_run_out ? 0 : rest.low, rest.high};
    }
    watch.advance(shoes.size());
}

}  // namespace whowins::blackjack
#endif

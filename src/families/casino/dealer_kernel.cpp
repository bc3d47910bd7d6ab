// The dealer's odds in floating point, for many shoes at once: each lane of a vector is a shoe.
#include <algorithm>
#include <utility>

#include "families/casino/dealer.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "families/casino/dealer_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace whowins::blackjack::HWY_NAMESPACE {

/// Shoes at a time: several vectors of any width, so that reading a draw costs little beside them.
constexpr std::size_t lanes = 32;
constexpr std::size_t depths = Dealer::most_draws;

struct alignas(64) Lanes {
    std::array<double, lanes> at;
};

// Sums of products of whole numbers, by the dealer's ending and the number of cards drawn.
using Sums = std::array<std::array<Lanes, dealer_busts>, depths>;

void sum_products(std::span<const Dealer::Draw> draws, const std::array<Lanes, ten + 1>& counts, int step,
                  Sums& sums) {
    namespace simd = hwy::HWY_NAMESPACE;
    const simd::CappedTag<double, lanes> tag;
    std::array<Lanes, depths + 1> products;
    products[0].at.fill(1);
    for (const Dealer::Draw& draw : draws) {
        const auto taken = simd::Set(tag, draw.copies * step);
        const auto orders = simd::Set(tag, draw.orders);
        const double* before = products[draw.depth].at.data();
        const double* count = counts[draw.rank].at.data();
        double* after = products[draw.depth + 1].at.data();
        double* sum = sums[draw.depth][draw.ending].at.data();
        // A count falls through 0 before it turns negative, so no product does.
        const auto product = [&](std::size_t lane) HWY_ATTR {
            return simd::Mul(simd::Load(tag, before + lane), simd::Sub(simd::Load(tag, count + lane), taken));
        };
        if (!draw.is_leaf) {
            HWY_UNROLL(8)
            for (std::size_t lane = 0; lane < lanes; lane += simd::Lanes(tag))
                simd::Store(product(lane), tag, after + lane);
        }
        if (draw.orders == 0) continue;
        HWY_UNROLL(8)
        for (std::size_t lane = 0; lane < lanes; lane += simd::Lanes(tag))
            simd::Store(simd::MulAdd(product(lane), orders, simd::Load(tag, sum + lane)), tag, sum + lane);
    }
}

void find_rounded_odds(std::span<const Dealer::Draw> draws, std::span<const Shoe> shoes,
                       Odds<Interval>* found) {
    // No term is negative, and each is rounded once for each card, twice for each division and once for each
    // sum.
    const double error = 0x1p-52 * static_cast<double>(draws.size() + 4 * depths);
    int deepest = 0;
    for (const Dealer::Draw& draw : draws) deepest = std::max<int>(deepest, draw.depth);
    Sums sums{};
    for (std::size_t first = 0; first < shoes.size(); first += lanes) {
        const std::size_t used = std::min(lanes, shoes.size() - first);
        const int step = shoes[first].step();
        std::array<Lanes, ten + 1> counts{};
        Lanes sizes{};
        for (std::size_t lane = 0; lane < used; ++lane) {
            for (const Rank rank : ranks) counts[rank].at[lane] = shoes[first + lane].cards.counts[rank];
            sizes.at[lane] = shoes[first + lane].cards.size;
        }
        sum_products(draws, counts, step, sums);
        std::array<Lanes, dealer_busts> chances{};
        for (int depth = deepest; depth >= 0; --depth) {
            Lanes shares{};
            for (std::size_t lane = 0; lane < lanes; ++lane)
                shares.at[lane] = 1 / std::max(sizes.at[lane] - depth * step, 1.0);
            for (std::size_t ending = 0; ending < dealer_busts; ++ending) {
                for (std::size_t lane = 0; lane < lanes; ++lane)
                    chances[ending].at[lane] =
                        (chances[ending].at[lane] + std::exchange(sums[depth][ending].at[lane], 0)) *
                        shares.at[lane];
            }
        }
        for (std::size_t lane = 0; lane < used; ++lane) {
            for (std::size_t ending = 0; ending < dealer_busts; ++ending) {
                const double chance = chances[ending].at[lane];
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
    HWY_DYNAMIC_DISPATCH(find_rounded_odds)(draws_, shoes, found);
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

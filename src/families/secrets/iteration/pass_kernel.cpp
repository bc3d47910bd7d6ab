#include <algorithm>
#include <type_traits>
#include <vector>

#include "families/secrets/iteration/pass.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "families/secrets/iteration/pass_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace whowins::secrets::HWY_NAMESPACE {

namespace simd = hwy::HWY_NAMESPACE;

template <class Real, class Stored, bool Learns>
class Walker {
public:
    explicit Walker(const Pass<Real, Stored, Learns>& pass)
        : pass_(pass), layout_(*pass.layout), own_(pass.player), other_(1 - pass.player) {}

    void run(Leg leg, std::span<const Index> items) {
        for (const Index item : items) {
            if (leg == Leg::tasks) {
                run_task(layout_.tasks[item]);
                continue;
            }
            const Layout::Group& group = layout_.groups[item];
            if (leg == Leg::down) {
                group.width == 1 ? enter<1>(group, pass_.shared_scratch)
                                 : enter<pack_width>(group, pass_.shared_scratch);
            } else {
                group.width == 1 ? leave<1>(group, pass_.shared_scratch)
                                 : leave<pack_width>(group, pass_.shared_scratch);
            }
        }
    }

private:
    using Tag = simd::CappedTag<Real, widest_vector>;
    using Vector = simd::Vec<Tag>;

    /// While learning, smaller chances and regrets become 0, so that no product is a slow subnormal number.
    static constexpr Real negligible = std::is_same_v<Real, float> ? 1e-15 : 1e-100;
    /// The worth of a move that a hand does not have.
    static constexpr Real forbidden = -1e30;

    static std::size_t lanes() { return simd::Lanes(Tag()); }
    static Vector all(Real number) { return simd::Set(Tag(), number); }
    static void store(Vector numbers, Real* to) { simd::Store(numbers, Tag(), to); }
    template <class Item>
    static Vector load(const Item* from) {
        if constexpr (std::is_same_v<Item, Real>) {
            return simd::Load(Tag(), from);
        } else {
            return simd::PromoteTo(Tag(), simd::Load(simd::Rebind<Item, Tag>(), from));
        }
    }
    static Vector positive(Vector numbers) { return simd::Max(numbers, all(0)); }
    static Vector flushed(Vector numbers) {
        return simd::IfThenZeroElse(simd::Lt(simd::Abs(numbers), all(negligible)), numbers);
    }
    static void copy(const Real* from, std::size_t size, Real* to) {
        for (std::size_t at = 0; at < size; at += lanes()) store(load(from + at), to + at);
    }

    template <Index Width>
    static std::size_t place(Slot slot, std::size_t row) {
        return slot.action * row + std::size_t{slot.hand} * Width;
    }

    static const Real* amounts_of(const Shape::Side& side) {
        if constexpr (std::is_same_v<Real, float>) {
            return side.rough_amounts.data();
        } else {
            return side.amounts.data();
        }
    }

    void run_task(const Layout::Task& task) {
        Real* scratch = pass_.task_scratch;
        const Layout::Group& root = layout_.groups[task.group];
        const Shape& shape = layout_.shapes[root.shape];
        copy(pass_.shared_scratch + task.port, row_size(shape.sides[other_], pack_width), scratch);
        for (Index index = task.group; index < root.end;) {
            way_.push_back(&layout_.groups[index++]);
            enter<pack_width>(*way_.back(), scratch);
            for (; !way_.empty() && way_.back()->end == index; way_.pop_back())
                leave<pack_width>(*way_.back(), scratch);
        }
        copy(scratch, row_size(shape.sides[own_], pack_width), pass_.shared_scratch + task.port);
    }

    // Splits the other player's reach among their moves, is paid at this node, and hands the reach on.
    template <Index Width>
    void enter(const Layout::Group& group, Real* scratch) const {
        const Shape& shape = layout_.shapes[group.shape];
        const Shape::Side& theirs = shape.sides[other_];
        const std::size_t row = row_size(theirs, Width);
        const Real* flow = scratch + group.port;
        if (theirs.chooses()) {
            if constexpr (Learns) {
                play_by_regret(flow, group.cells[other_], theirs.actions, row);
            } else {
                play_as_printed(flow, group.cells[other_], theirs.actions, row);
            }
            flow = pass_.flow_scratch;
        }
        collect_payments<Width>(shape, flow, scratch + group.worth);

        const Layout::Link* link = layout_.links.data() + group.first_link;
        for (const Shape::Edge& edge : shape.edges) {
            Real* reach = scratch + link->port;
            const std::size_t stride = Width == 1 ? link->width : Width;
            for (const Slot slot : edge.from[other_]) {
                if constexpr (Width == 1) {
                    *reach = flow[place<1>(slot, row)];
                } else {
                    copy(flow + place<Width>(slot, row), Width, reach);
                }
                reach += stride;
            }
            ++link;
        }
    }

    void play_by_regret(const Real* reach, std::size_t cells, Index actions, std::size_t row) const {
        const Stored* regrets = pass_.regrets[other_] + cells;
        Stored* averages = pass_.averages[other_] + cells;
        Real* flow = pass_.flow_scratch;
        const Vector weight = all(static_cast<Real>(pass_.discounts.weight));
        const std::size_t size = actions * row;
        for (std::size_t first = 0; first < row; first += lanes()) {
            Vector total = all(0);
            for (std::size_t at = first; at < size; at += row)
                total = simd::Add(total, positive(load(regrets + at)));
            // Without any regret, the first move is played.
            Vector spare = simd::IfThenElseZero(simd::Eq(total, all(0)), all(1));
            const Vector share = simd::Div(load(reach + first), simd::Add(total, spare));
            for (std::size_t at = first; at < size; at += row) {
                const Vector part = flushed(simd::Mul(simd::Max(load(regrets + at), spare), share));
                store(part, flow + at);
                store(simd::Add(load(averages + at), simd::Mul(part, weight)), averages + at);
                spare = all(0);
            }
        }
    }

    // Operation for operation, this is `round_to_parts`.
    void play_as_printed(const Real* reach, std::size_t cells, Index actions, std::size_t row) const {
        const Stored* averages = pass_.averages[other_] + cells;
        Real* flow = pass_.flow_scratch;
        const std::size_t size = actions * row;
        for (std::size_t first = 0; first < row; first += lanes()) {
            Vector total = all(0);
            for (std::size_t at = first; at < size; at += row) total = simd::Add(total, load(averages + at));
            Vector sum = simd::IfThenElseZero(simd::Eq(total, all(0)), all(1));
            const Vector scale = simd::Div(all(parts_in_one), simd::Add(total, sum));
            const Vector share = simd::Mul(load(reach + first), all(1 / parts_in_one));
            Vector before = all(0);
            for (std::size_t at = first; at < size; at += row) {
                sum = simd::Add(sum, load(averages + at));
                const Vector so_far = simd::Round(simd::Mul(sum, scale));
                store(simd::Mul(simd::Sub(so_far, before), share), flow + at);
                before = so_far;
            }
        }
    }

    template <Index Width>
    void collect_payments(const Shape& shape, const Real* flow, Real* worth) const {
        const std::size_t own_row = row_size(shape.sides[own_], Width);
        const std::size_t other_row = row_size(shape.sides[other_], Width);
        const std::size_t size = shape.sides[own_].actions * own_row;
        for (std::size_t at = 0; at < size; at += lanes()) store(all(0), worth + at);
        const Real sign = own_ == 0 ? 1 : -1;
        if constexpr (Width == 1) {
            // The other player's strips run across this player's hands.
            const Real* amounts = amounts_of(shape.sides[other_]);
            for (const Shape::Strip& strip : shape.sides[other_].strips) {
                const Real reach = sign * flow[place<1>(strip.own, other_row)];
                if (reach != 0)
                    add_multiple(amounts + strip.first_amount, reach, strip.length,
                                 worth + place<1>(strip.other, own_row));
            }
        } else {
            const Real* amounts = amounts_of(shape.sides[own_]);
            for (const Shape::Strip& strip : shape.sides[own_].strips)
                add_products(amounts + strip.first_amount, strip.length,
                             flow + place<Width>(strip.other, other_row), sign,
                             worth + place<Width>(strip.own, own_row));
        }
    }

    static void add_multiple(const Real* HWY_RESTRICT amounts, Real factor, std::size_t length,
                             Real* HWY_RESTRICT sums) {
        for (std::size_t at = 0; at < length; ++at) sums[at] += factor * amounts[at];
    }

    static void add_products(const Real* amounts, std::size_t length, const Real* flow, Real sign,
                             Real* sums) {
        for (std::size_t left = 0; left < pack_width; left += 2 * lanes()) {
            const std::size_t right = left + lanes();
            Vector left_sum = all(0);
            Vector right_sum = all(0);
            for (std::size_t hand = 0; hand < length; ++hand) {
                const Vector amount = all(amounts[hand]);
                left_sum = simd::Add(left_sum, simd::Mul(amount, load(flow + hand * pack_width + left)));
                right_sum = simd::Add(right_sum, simd::Mul(amount, load(flow + hand * pack_width + right)));
            }
            store(simd::Add(load(sums + left), simd::Mul(left_sum, all(sign))), sums + left);
            store(simd::Add(load(sums + right), simd::Mul(right_sum, all(sign))), sums + right);
        }
    }

    // Adds the children's values to the worth of this player's moves, and chooses among those.
    template <Index Width>
    void leave(const Layout::Group& group, Real* scratch) const {
        const Shape& shape = layout_.shapes[group.shape];
        const Shape::Side& side = shape.sides[own_];
        const std::size_t row = row_size(side, Width);
        Real* worth = scratch + group.worth;
        const Layout::Link* link = layout_.links.data() + group.first_link;
        for (const Shape::Edge& edge : shape.edges) {
            const Real* value = scratch + link->port;
            const std::size_t stride = Width == 1 ? link->width : Width;
            const auto weight = static_cast<Real>(edge.weight);
            for (const Slot slot : edge.from[own_]) {
                Real* sums = worth + place<Width>(slot, row);
                if constexpr (Width == 1) {
                    *sums += weight * *value;
                } else {
                    for (std::size_t at = 0; at < Width; at += lanes())
                        store(simd::Add(load(sums + at), simd::Mul(all(weight), load(value + at))),
                              sums + at);
                }
                value += stride;
            }
            ++link;
        }
        for (Index hand = 0; side.is_ragged && hand < side.hands(); ++hand) {
            for (Index action = side.moves[hand]; action < side.actions; ++action)
                std::fill_n(worth + place<Width>({action, hand}, row), Width, forbidden);
        }
        if constexpr (Learns) {
            if (side.chooses())
                return add_regrets(worth, group.cells[own_], side.actions, row, scratch + group.port);
        }
        take_best(worth, side.actions, row, scratch + group.port);
    }

    void add_regrets(const Real* worth, std::size_t cells, Index actions, std::size_t row,
                     Real* values) const {
        Stored* regrets = pass_.regrets[own_] + cells;
        const Vector keep_gain = all(static_cast<Real>(pass_.discounts.keep_gain));
        const std::size_t size = actions * row;
        for (std::size_t first = 0; first < row; first += lanes()) {
            Vector total = all(0);
            Vector sum = all(0);
            for (std::size_t at = first; at < size; at += row) {
                const Vector regret = positive(load(regrets + at));
                total = simd::Add(total, regret);
                sum = simd::Add(sum, simd::Mul(regret, load(worth + at)));
            }
            const Vector value =
                simd::IfThenElse(simd::Eq(total, all(0)), load(worth + first), simd::Div(sum, total));
            store(value, values + first);
            for (std::size_t at = first; at < size; at += row) {
                const Vector regret = simd::Add(load(regrets + at), simd::Sub(load(worth + at), value));
                const Vector keep = simd::IfThenElse(simd::Gt(regret, all(0)), keep_gain, all(0.5));
                store(flushed(simd::Mul(regret, keep)), regrets + at);
            }
        }
    }

    static void take_best(const Real* worth, Index actions, std::size_t row, Real* values) {
        for (std::size_t first = 0; first < row; first += lanes()) {
            Vector best = load(worth + first);
            for (std::size_t at = first + row; at < actions * row; at += row)
                best = simd::Max(best, load(worth + at));
            store(best, values + first);
        }
    }

    const Pass<Real, Stored, Learns>& pass_;
    const Layout& layout_;
    int own_;
    int other_;
    std::vector<const Layout::Group*> way_;
};

void walk(const AnyPass& pass, Leg leg, std::span<const Index> items) {
    switch (pass.index()) {
        case 0: return Walker(std::get<0>(pass)).run(leg, items);
        case 1: return Walker(std::get<1>(pass)).run(leg, items);
        case 2: return Walker(std::get<2>(pass)).run(leg, items);
        default: return Walker(std::get<3>(pass)).run(leg, items);
    }
}

}  // namespace whowins::secrets::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whowins::secrets {

HWY_EXPORT(walk);

void run_leg(const AnyPass& pass, Leg leg, std::span<const Index> items) {
    HWY_DYNAMIC_DISPATCH(walk)(pass, leg, items);
}

}  // namespace whowins::secrets
#endif

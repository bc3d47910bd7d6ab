// With some players' mixes fixed, a cycle is a game of turns, which the engine solves. Fixing one side of a
// constant sum bounds the value, and fixing everyone values the strategies. Small changes in an iteration
// prove nothing, so iterating only suggests what to fix.
#include "families/together/cycles.hpp"

#include <algorithm>
#include <set>

#include "engine/cost.hpp"
#include "families/together/remainder.hpp"

namespace whowins::together {
namespace {

using Mixes = std::map<Index, Profile>;

// The cycle alone. `exit(position)` is what one beyond it is worth, and `is_fixed(player)` who keeps to
// `mixes`.
template <class Exit, class IsFixed>
Remainder cut_out(const Order& order, Index component, const Exit& exit, const Mixes& mixes,
                  const IsFixed& is_fixed, Precision precision, Watch& watch) {
    const StageGraph& graph = order.graph;
    const auto mix = [&graph, &mixes, is_fixed](KeyView key, std::size_t player) {
        return is_fixed(player) ? std::optional(mixes.at(graph.keys.find(key))[player]) : std::nullopt;
    };
    const auto exit_at = [&order, &graph, component, exit](KeyView key) {
        const Index position = graph.keys.find(key);
        std::vector<Rational> worth =
            order.holds(component, position) ? std::vector<Rational>() : exit(position);
        if (worth.size() == 1) worth.push_back((graph.game.scoring() == Scoring::prize ? 1 : 0) - worth[0]);
        return worth;
    };
    return {graph.game, {mix, exit_at}, order.keys_of(component), precision, watch};
}

Remainder solve_exactly(const Order& order, Index component, StageValues<Rational>& values,
                        const Mixes& mixes, Precision precision, Watch& watch) {
    const auto exit = [&values](Index at) { return std::vector(values.at(at).begin(), values.at(at).end()); };
    const auto is_fixed = [&mixes](std::size_t /*player*/) { return !mixes.empty(); };
    Remainder solved = cut_out(order, component, exit, mixes, is_fixed, precision, watch);
    if (!solved.is_exact()) throw engine::TooCostly{};
    for (const Index position : order.components.members(component)) {
        const Payoffs value = solved.value(order.graph.keys.key(position));
        for (std::size_t which = 0; which < values.width; ++which)
            values.at(position)[which] = value[which].constant();
    }
    return solved;
}

// Sweeps are far cheaper than proofs, and leave most games little to improve.
void suggest_mixes(std::span<const Index> members, StageValues<Interval>& values, Mixes& mixes,
                   Watch& watch) {
    constexpr int most_sweeps = 300;
    constexpr double settled = 1e-14;
    StageValues<Interval>::Room room;
    Interval found;
    double change = 1;
    for (int sweep = 0; sweep < most_sweeps && change > settled; ++sweep) {
        change = 0;
        for (const Index position : members) {
            values.solve_stage(position, room, {&found, 1});
            Interval& value = values.at(position)[0];
            change = std::max(change, std::abs(found.low - value.low) / std::max(1.0, std::abs(found.low)));
            value = {found.low, found.low};
            watch.advance();
        }
    }
    for (const Index position : members) values.solve_stage(position, room, {&found, 1}, &mixes[position]);
}

// Each player's best reply to the other's mixes, if there are any. Gives the widest bounds, as a share.
double prove_bounds(const Order& order, Index component, StageValues<Interval>& values, const Mixes& mixes,
                    Watch& watch) {
    const auto guarantee = [&](std::size_t player) {
        const auto exit = [&values, player](Index at) {
            return std::vector{
                Rational::from_double(player == 0 ? values.at(at)[0].low : values.at(at)[0].high)};
        };
        const auto is_fixed = [&mixes, player](std::size_t other) {
            return other == player && !mixes.empty();
        };
        return cut_out(order, component, exit, mixes, is_fixed, Precision::bounded, watch);
    };
    const Remainder lower = guarantee(0);
    const Remainder upper = guarantee(1);
    double widest = 0;
    for (const Index position : order.components.members(component)) {
        const KeyView key = order.graph.keys.key(position);
        const Interval value(Interval(lower.value(key)[0].low()).low,
                             Interval(upper.value(key)[0].high()).high);
        values.at(position)[0] = value;
        widest = std::max(widest, (value.high - value.low) / std::max(1.0, std::abs(value.low)));
        const Sizes sizes = order.graph.sizes(position);
        values.keep(position, mixes.empty() ? pure_profile(sizes, (sizes[0] > 1 ? lower : upper).choice(key))
                                            : mixes.at(position));
    }
    return widest;
}

// Pure strategies in a cycle: a joint choice for each of its positions.
class Stationary {
public:
    Stationary(const Order& order, Index component, StageValues<Rational>& values, Watch& watch)
        : order_(order),
          component_(component),
          members_(order.components.members(component)),
          values_(values),
          watch_(watch),
          joints_(members_.size()) {}

    // As in a game without cycles, each position takes the equilibrium that its cells suggest.
    bool follow_equilibria() {
        return search([&] {
            for (std::size_t node = 0; node < members_.size(); ++node)
                joints_[node] = choose_pure_equilibrium(cells(node), sizes(node)).value_or(joints_[node]);
        });
    }

    // One player at a time, since switching together can chase in circles.
    bool follow_best_replies() {
        return search([&] {
            const std::vector<std::size_t> before = joints_;
            for (std::size_t player = 0; player < values_.width && joints_ == before; ++player) {
                for (std::size_t node = 0; node < members_.size(); ++node)
                    joints_[node] = best_deviation(cells(node), sizes(node), joints_[node], player);
            }
        });
    }

    bool try_all() {
        constexpr std::size_t most_work = 100'000;
        std::vector<std::size_t> counts;
        std::size_t work = members_.size();
        for (std::size_t node = 0; node < members_.size() && work <= most_work; ++node)
            work *= counts.emplace_back(cells(node).size() / values_.width);
        joints_.assign(members_.size(), 0);
        for (std::size_t node = 0; work <= most_work && node < members_.size();) {
            if (is_equilibrium()) return true;
            for (node = 0; node < members_.size() && ++joints_[node] == counts[node]; ++node)
                joints_[node] = 0;
        }
        return false;
    }

private:
    // The last strategies that passed are taken, since later ones are nearer to the rule for ties.
    template <class Improve>
    bool search(const Improve& improve) {
        constexpr std::size_t most_tries = 200;
        std::set<std::vector<std::size_t>> tried;
        std::optional<std::vector<std::size_t>> found;
        for (improve(); tried.size() < most_tries && tried.insert(joints_).second; improve()) {
            if (is_equilibrium()) found = joints_;
        }
        joints_ = found.value_or(joints_);
        return is_equilibrium();
    }

    // Values the strategies. As chance must end the cycle, it is enough that no single choice gains.
    bool is_equilibrium() {
        Mixes mixes;
        for (std::size_t node = 0; node < members_.size(); ++node)
            values_.keep(members_[node], mixes[members_[node]] = pure_profile(sizes(node), joints_[node]));
        solve_exactly(order_, component_, values_, mixes, Precision::exact, watch_);
        for (std::size_t node = 0; node < members_.size(); ++node) {
            const std::vector<Rational> its_cells = cells(node);
            for (std::size_t player = 0; player < values_.width; ++player) {
                if (best_deviation(its_cells, sizes(node), joints_[node], player) != joints_[node])
                    return false;
            }
        }
        return true;
    }

    [[nodiscard]] Sizes sizes(std::size_t node) const { return order_.graph.sizes(members_[node]); }
    [[nodiscard]] std::vector<Rational> cells(std::size_t node) const {
        std::vector<Rational> filled;
        values_.fill_cells(members_[node], filled);
        return filled;
    }

    const Order& order_;
    Index component_;
    std::span<const Index> members_;
    StageValues<Rational>& values_;
    Watch& watch_;
    std::vector<std::size_t> joints_;
};

}  // namespace

void solve_turns(const Order& order, Index component, StageValues<Rational>& values, Precision precision,
                 Watch& watch) {
    const Mixes none;
    const Remainder solved = solve_exactly(order, component, values, none, precision, watch);
    for (const Index position : order.components.members(component))
        values.keep(position,
                    pure_profile(order.graph.sizes(position), solved.choice(order.graph.keys.key(position))));
}

// Starting again from what the first player's mixes guarantee can only raise it, up to the value (Hoffman and
// Karp).
void bound_cycle(const Order& order, Index component, StageValues<Interval>& values, Watch& watch) {
    constexpr double ample = promised_error / 100;
    constexpr int most_rounds = 100;
    constexpr int most_rounds_in_vain = 4;
    Mixes mixes;
    if (!order.is_stochastic(component)) {
        prove_bounds(order, component, values, mixes, watch);
        return;
    }
    double narrowest = HUGE_VAL;
    for (int round = 0, in_vain = 0; round < most_rounds && in_vain < most_rounds_in_vain; ++round) {
        suggest_mixes(order.components.members(component), values, mixes, watch);
        const double width = prove_bounds(order, component, values, mixes, watch);
        const bool is_narrower = width < 0.9 * narrowest;
        if (width <= ample || (!is_narrower && width <= promised_error / 2)) return;
        in_vain = is_narrower ? 0 : in_vain + 1;
        narrowest = std::min(narrowest, width);
    }
}

void find_stationary(const Order& order, Index component, StageValues<Rational>& values, Watch& watch) {
    Stationary strategies(order, component, values, watch);
    if (strategies.follow_equilibria() || strategies.follow_best_replies() || strategies.try_all()) return;
    throw order.graph.placed(
        {ErrorCode::unsupported,
         "no equilibrium in pure strategies was found for a cycle in which players choose at once",
         "limit the number of moves with a counter in the state; then they may mix"},
        order.components.members(component)[0]);
}

}  // namespace whowins::together

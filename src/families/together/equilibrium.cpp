// Once all that can follow a position is valued, its joint choices make a game in strategic form. Playing an
// equilibrium of that game at every position is subgame perfect.
#include "families/together/equilibrium.hpp"

#include <algorithm>
#include <cassert>

#include "engine/cost.hpp"
#include "families/together/cycles.hpp"
#include "model/payoffs.hpp"

namespace whowins::together {
namespace {

void add_share(Payoffs& total, const Rational& share, const Payoffs& part) {
    total.resize(part.size());
    for (std::size_t player = 0; player < part.size(); ++player) total[player] += share * part[player];
}

}  // namespace

bool Play::ends_at_once() const {
    if (!stage->stuck) return false;
    const std::vector<Step> steps = stage->steps(0);
    return steps.size() == 1 && steps[0].ending;
}

Equilibrium::Equilibrium(std::shared_ptr<const StagedGame> game, Precision precision, Watch& watch)
    : game_(std::move(game)),
      precision_(precision),
      watch_(watch),
      graph_(*game_, watch),
      order_(graph_, watch) {
    assert(graph_.players > 1);
    const bool has_constant_sum = has_one_value(graph_.players, game_->scoring());
    const bool may_be_irrational = has_constant_sum && order_.has_stochastic_cycles;
    if (may_be_irrational && precision == Precision::exact) {
        throw Error(ErrorCode::unsupported,
                    "players choose at once in a cycle, so the value may be irrational",
                    "leave out --exact, --all and --pure: the answer is then proved to within 1e-9");
    }
    if (has_constant_sum && precision == Precision::automatic && !may_be_irrational) {
        try {
            solve_backward(exact_.emplace(graph_, watch), precision);
            return;
        } catch (const engine::TooCostly&) {
            exact_.reset();
        }
    }
    if (has_constant_sum && precision != Precision::exact) {
        solve_backward(bounded_.emplace(graph_, watch), Precision::bounded);
        if (has_tight_bounds()) return;
        if (may_be_irrational) {
            throw Error(
                ErrorCode::limit, "the value could not be proved to within 1e-9",
                "let chance or the discount end the cycles sooner, or bring the payoffs closer in size");
        }
        bounded_.reset();
    }
    solve_backward(exact_.emplace(graph_, watch), Precision::exact);
}

template <class Value>
void Equilibrium::solve_backward(StageValues<Value>& values, Precision precision) {
    constexpr bool in_fractions = std::is_same_v<Value, Rational>;
    engine::ExactBudget budget(precision == Precision::exact);
    std::vector<typename StageValues<Value>::Room> rooms(watch_.threads());
    const auto solve = [&](Index component, unsigned worker) {
        const Index first = order_.components.members(component)[0];
        if (!order_.is_cycle(component))
            values.solve_stage(first, rooms[worker], values.at(first));
        else if constexpr (!in_fractions)
            bound_cycle(order_, component, values, watch_);
        else if (order_.is_stochastic(component))
            find_stationary(order_, component, values, watch_);
        else
            solve_turns(order_, component, values, precision, watch_);
        // Each cell had a fraction about as long.
        if constexpr (in_fractions) budget.charge(values.at(first)[0], graph_.edges_from(first).size());
        watch_.advance();
    };
    watch_.begin("solving", "positions", graph_.size());
    for (std::size_t level = 0; level < order_.levels.size(); ++level)
        order_.levels.for_each(level, watch_, solve);
}

// The second player's share of a prize has the same error, which is absolute below 1.
bool Equilibrium::has_tight_bounds() const {
    for (Index position = 0; position < graph_.size(); ++position) {
        if (!bounded_->at(position)[0].is_tight()) return false;
    }
    return true;
}

template <class Value>
Payoffs Equilibrium::payoffs_of(std::span<const Value> kept) const {
    Payoffs payoffs;
    for (const Value& value : kept) {
        if constexpr (std::is_same_v<Value, Rational>)
            payoffs.emplace_back(value);
        else
            payoffs.push_back(value.low == value.high ? Rational::from_double(value.low) : value.number());
    }
    if (kept.size() == 1) payoffs.push_back((game_->scoring() == Scoring::prize ? 1 : 0) - payoffs[0]);
    return payoffs;
}

Payoffs Equilibrium::value_at(Index position) const {
    return exact_ ? payoffs_of(exact_->at(position)) : payoffs_of(bounded_->at(position));
}

Payoffs Equilibrium::value(const Step& step) const {
    const std::vector<Rational> paid = payment(step, graph_.players);
    Payoffs total(paid.begin(), paid.end());
    if (!step.ending) add_share(total, step.discount, value(step.next));
    return total;
}

Payoffs Equilibrium::value(const std::vector<Step>& steps) const {
    Payoffs total;
    for (const Step& step : steps) add_share(total, step.probability, value(step));
    return total;
}

std::vector<Payoffs> Equilibrium::cells(KeyView position) const {
    const auto cells_by = [&]<class Value>(const StageValues<Value>& values) {
        std::vector<Value> kept;
        values.fill_cells(graph_.keys.find(position), kept);
        std::vector<Payoffs> all;
        for (std::size_t first = 0; first < kept.size(); first += values.width)
            all.push_back(payoffs_of(std::span<const Value>(kept).subspan(first, values.width)));
        return all;
    };
    return exact_ ? cells_by(*exact_) : cells_by(*bounded_);
}

Profile Equilibrium::mixes(KeyView position) const {
    const Index index = graph_.keys.find(position);
    return exact_ ? exact_->mixes(index) : bounded_->mixes(index);
}

Play Equilibrium::play(KeyView position) const {
    Play play{game_->stage(position), value(position)};
    const Profile played = mixes(position);
    const std::vector<Payoffs> worths = cells(position);
    const Sizes sizes = graph_.sizes(graph_.keys.find(position));
    for (const int player : play.stage->choosers) {
        std::vector<Play::Option>& options = play.options.emplace_back(sizes[player]);
        for (const auto& [choice, share] : played[player]) options[choice].probability = share;
        Profile deviation = played;
        for (Index choice = 0; choice < options.size(); ++choice) {
            Play::Option& option = options[choice];
            deviation[player] = {{choice, 1}};
            for_each_joint(deviation, sizes, [&](std::size_t joint, const Rational& share) {
                add_share(option.value, share, worths[joint]);
            });
            option.best = option.probability != 0 || option.value[player].high() >= play.value[player].low();
        }
        watch_.advance();
    }
    return play;
}

Number Equilibrium::as_asked(const Number& number) const {
    const bool is_whole = number.is_exact() && number.constant().is_whole();
    return (precision_ == Precision::bounded || bounded_) && !is_whole ? as_bounded(number) : number;
}

Payoffs Equilibrium::as_asked(Payoffs payoffs) const {
    for (Number& payoff : payoffs) payoff = as_asked(payoff);
    return payoffs;
}

}  // namespace whowins::together

#include "engine/cycles/one_value.hpp"

#include <algorithm>

#include "engine/cost.hpp"
#include "engine/cycles/methods.hpp"

namespace whowins::engine {
namespace {

int sure_sign(const Rational& value) { return value.sign(); }
int sure_sign(Interval value) { return value.low > 0 ? 1 : value.high < 0 ? -1 : 0; }

template <class Value>
Play<Value> play_by(const Arena& arena, const std::vector<Value>& constants, std::vector<Value> values,
                    bool can_stall) {
    Flags best;
    Strategy first_best(arena.size(), no_index);
    for (Index choice = 0; choice < arena.choices.size(); ++choice) {
        const Index node = arena.choices[choice].node;
        best.push_back(may_equal(choice_value(arena, choice, constants[choice], values), values[node]));
        if (best.back()) first_best[node] = std::min(first_best[node], choice);
    }
    const bool is_proved =
        std::is_same_v<Value, Rational> || std::count(best.begin(), best.end(), 1) == arena.size();
    if (!can_stall) return {std::move(values), std::move(first_best), is_proved};
    Flags ahead;
    Flags behind;
    for (const Value& value : values) {
        ahead.push_back(sure_sign(value) > 0);
        behind.push_back(sure_sign(value) < 0);
    }
    return {std::move(values), collect_value(arena, best, ahead, behind), is_proved};
}

template <class Value>
Play<Value> fold(const Arena& arena, const Arena& unfolded, Play<Value> play) {
    play.values.resize(arena.size());
    play.played.resize(arena.size());
    for (Index node = 0; node < arena.size(); ++node) {
        if (unfolded.minimises[node]) play.values[node] = -play.values[node];
        play.played[node] = unfolded.choices[play.played[node]].origin;
    }
    return play;
}

// Values only grow with the constants, so solving for each end of their bounds gives bounds.
Play<Interval> bound_by_improvement(const Arena& arena, const std::vector<Interval>& constants,
                                    Watch& watch) {
    std::vector<Rational> lows;
    std::vector<Rational> highs;
    for (const Interval constant : constants) {
        if (!constant.is_finite()) throw NeedsExact{};
        lows.push_back(Rational::from_double(constant.low));
        highs.push_back(Rational::from_double(constant.high));
    }
    const Play<Rational> below = play_by(arena, lows, improve_strategies(arena, lows, watch), true);
    const std::vector<Rational> above =
        lows == highs ? below.values : improve_strategies(arena, highs, watch);
    Play<Interval> play{{}, below.played, arena.choices.size() == arena.size()};
    for (Index node = 0; node < arena.size(); ++node)
        play.values.emplace_back(Interval(below.values[node]).low, Interval(above[node]).high);
    return play;
}

}  // namespace

Play<Rational> solve_arena(const Arena& arena, const std::vector<Rational>& constants, Watch& watch) {
    const Arena unfolded = unfold(arena);
    const std::vector<Rational> carried = carry_over(arena, unfolded, constants);
    return fold(arena, unfolded,
                play_by(unfolded, carried, improve_strategies(unfolded, carried, watch), true));
}

Play<Interval> solve_arena(const Arena& arena, const std::vector<Interval>& constants, Watch& watch) {
    const bool can_stall = EndComponents(arena, Flags(arena.choices.size(), 1), watch).any();
    std::optional<std::vector<Interval>> values;
    if (!can_stall && (values = iterate_bounds(arena, constants, false, watch)))
        return play_by(arena, constants, std::move(*values), false);
    const Arena unfolded = unfold(arena);
    const std::vector<Interval> carried = carry_over(arena, unfolded, constants);
    if (can_stall) values = iterate_bounds(unfolded, carried, true, watch);
    return fold(arena, unfolded,
                values ? play_by(unfolded, carried, std::move(*values), true)
                       : bound_by_improvement(unfolded, carried, watch));
}

}  // namespace whowins::engine

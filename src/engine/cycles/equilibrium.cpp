// When chance must end a cycle, a strategy is an equilibrium exactly if no single choice gains by deviating.
// One may not exist, so the search is a guess followed by rounds of best replies, and only the check counts.
#include "engine/cycles/equilibrium.hpp"

#include <set>

#include "engine/cost.hpp"
#include "engine/cycles/methods.hpp"

namespace whowins::engine {
namespace {

template <class Value>
Equilibrium<Value> follow(const SharedArena<Value>& shared, Strategy strategy, Watch& watch) {
    const Arena chain = restrict_choices(shared.arena, flags_of(shared.arena, strategy));
    Equilibrium<Value> result{{}, std::move(strategy)};
    for (const std::vector<Value>& constants : shared.constants) {
        result.values.push_back(solve_arena(chain, carry_over(shared.arena, chain, constants), watch).values);
    }
    return result;
}

// Backward induction in floating point, as if the game were cut off after ever more moves.
template <class Value>
Strategy guess(const SharedArena<Value>& shared, Watch& watch) {
    const Arena& arena = shared.arena;
    std::vector<std::vector<Interval>> constants;
    for (const std::vector<Value>& own : shared.constants) constants.emplace_back(own.begin(), own.end());
    std::vector<std::vector<Interval>> values(constants.size(), std::vector<Interval>(arena.size()));
    const auto worth = [&](Index choice, std::size_t player) {
        return choice_value(arena, choice, constants[player][choice], values[player]).middle();
    };
    Strategy strategy(arena.size());
    double change = 1;
    for (int sweep = 0; sweep < 300 && change > 1e-10; ++sweep) {
        change = 0;
        for (Index node = 0; node < arena.size(); ++node) {
            Index& best = strategy[node] = arena.first_choice[node];
            for (Index choice = best + 1; choice < arena.first_choice[node + 1]; ++choice) {
                if (worth(choice, shared.movers[node]) > worth(best, shared.movers[node]) + 1e-12)
                    best = choice;
            }
            for (std::size_t player = 0; player < values.size(); ++player) {
                const double value = worth(best, player);
                change = std::max(change,
                                  std::abs(value - std::exchange(values[player][node], {value, value}).low));
            }
        }
        watch.advance();
    }
    return strategy;
}

template <class Value>
struct Replies {
    Strategy first_best;
    std::vector<Index> gaining;  ///< The nodes whose mover gains by deviating.
    bool has_ties = false;

    Replies(const SharedArena<Value>& shared, const Equilibrium<Value>& current) {
        const Arena& arena = shared.arena;
        for (Index node = 0; node < arena.size(); ++node) {
            const std::size_t mover = shared.movers[node];
            const auto worth = [&](Index choice) {
                return choice_value(arena, choice, shared.constants[mover][choice], current.values[mover]);
            };
            const Value played = worth(current.played[node]);
            Index& best = first_best.emplace_back(arena.first_choice[node]);
            for (Index choice = best; choice < arena.first_choice[node + 1]; ++choice) {
                const Value value = worth(choice);
                if (surely_less(worth(best), value)) best = choice;
                has_ties = has_ties || (choice != current.played[node] && !surely_less(value, played));
            }
            if (surely_less(played, worth(best))) gaining.push_back(node);
        }
    }
};

// Tries every strategy, where they are few.
template <class Value>
std::optional<Equilibrium<Value>> try_all(const SharedArena<Value>& shared, Watch& watch) {
    const Arena& arena = shared.arena;
    std::size_t work = arena.size();
    for (Index node = 0; node < arena.size() && work <= 100'000; ++node)
        work *= arena.first_choice[node + 1] - arena.first_choice[node];
    Strategy strategy(arena.first_choice.begin(), arena.first_choice.end() - 1);
    for (Index node = 0; work <= 100'000 && node < arena.size();) {
        Equilibrium<Value> current = follow(shared, strategy, watch);
        if (Replies(shared, current).gaining.empty()) return current;
        for (node = 0; node < arena.size() && ++strategy[node] == arena.first_choice[node + 1]; ++node)
            strategy[node] = arena.first_choice[node];
    }
    return std::nullopt;
}

}  // namespace

template <class Value>
Equilibrium<Value> solve_for_chooser(const SharedArena<Value>& shared, std::size_t chooser, Watch& watch) {
    const Play<Value> play = solve_arena(shared.arena, shared.constants[chooser], watch);
    if (!play.is_proved) throw NeedsExact{};
    return follow(shared, play.played, watch);
}

template <class Value>
std::optional<Equilibrium<Value>> find_equilibrium(const SharedArena<Value>& shared, Watch& watch) {
    constexpr bool is_exact = std::is_same_v<Value, Rational>;
    std::optional<Equilibrium<Value>> found;
    std::set<Strategy> tried;
    for (Strategy strategy = guess(shared, watch); tried.size() < 200 && tried.insert(strategy).second;) {
        Equilibrium<Value> current = follow(shared, strategy, watch);
        const Replies replies(shared, current);
        if (replies.gaining.empty()) {
            if (replies.has_ties && !is_exact) throw NeedsExact{};
            if (!found || strategy == replies.first_best) found = std::move(current);
            strategy = replies.first_best;  // One that also follows the written order is preferred.
            continue;
        }
        // One player at a time: switching together can chase in circles.
        for (const Index node : replies.gaining) {
            if (shared.movers[node] == shared.movers[replies.gaining[0]])
                strategy[node] = replies.first_best[node];
        }
    }
    if (found) return found;
    if (!is_exact && shared.arena.size() <= 32) throw NeedsExact{};
    return is_exact ? try_all(shared, watch) : std::nullopt;
}

template Equilibrium<Rational> solve_for_chooser(const SharedArena<Rational>&, std::size_t, Watch&);
template Equilibrium<Interval> solve_for_chooser(const SharedArena<Interval>&, std::size_t, Watch&);
template std::optional<Equilibrium<Rational>> find_equilibrium(const SharedArena<Rational>&, Watch&);
template std::optional<Equilibrium<Interval>> find_equilibrium(const SharedArena<Interval>&, Watch&);

}  // namespace whowins::engine

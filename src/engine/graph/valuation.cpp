// A position on no cycle is worth its best move. A component with cycles is cut out as an `Arena`, once all
// that it can reach is known.
#include "engine/graph/valuation.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "engine/cycles/equilibrium.hpp"
#include "engine/cycles/methods.hpp"

namespace whowins::engine {
namespace {

bool is_same_point(const Rational& /*left*/, const Rational& /*right*/) { return false; }
bool is_same_point(Interval left, Interval right) { return left.low == right.high && left.high == right.low; }

}  // namespace

template <class Value>
Valuation<Value>::Valuation(const Graph& graph, const Components& components, Stakes stakes,
                            bool exact_at_any_cost, Watch& watch)
    : graph_(graph), components_(components), stakes_(stakes), budget_(exact_at_any_cost), watch_(watch) {
    watch.expect(graph.size() * (stakes.width * sizeof(Value) + 16));
    values.resize(graph.size() * stakes.width);
    played.resize(graph.size());
    hopeless.resize(graph.size());
    for (const Step& step : graph.steps) {
        probabilities_.emplace_back(step.probability);
        weights_.push_back(step.probability.to_double());
        for (std::size_t which = 0; which < stakes.width; ++which)
            payoffs_.emplace_back(step.payoff.empty() ? 0 : step.payoff[which]);
    }
    if (components.cyclic) node_of_.resize(graph.size());
    const Levels levels(
        components, [&](Index position) { return graph.edges_from(position); }, std::mem_fn(&Edge::target));
    for (std::size_t level = 0; level < levels.size(); ++level)
        levels.for_each(level, watch,
                        [&](Index component, unsigned /*worker*/) { solve_component(component); });
}

template <class Value>
void Valuation<Value>::solve_component(Index component) {
    const std::span<const Index> members = components_.members(component);
    if (!components_.cyclic || !is_cycle(graph_, members)) {
        settle(members[0]);
    } else {
        Arena arena = cut_out(component);
        if (stakes_.notes_stalls && !can_stall) note_stalls(arena);
        stakes_.width == 1 ? solve_one_value(component, std::move(arena)) : solve_shared(component, arena);
    }
    // Intervals that are tight leave no room for a tie that tells.
    if constexpr (std::is_same_v<Value, Rational>) {
        for (const Index position : members) {
            budget_.charge(values[position * stakes_.width]);
            if (stakes_.width > 1 && !has_telling_ties) note_ties(position);
        }
    }
}

template <class Value>
bool Valuation<Value>::is_hopeless(Index move) const {
    const std::span<const Edge> outcomes = graph_.outcomes(move);
    return components_.cyclic && stakes_.alone &&
           std::any_of(outcomes.begin(), outcomes.end(),
                       [&](Edge edge) { return !edge.ends() && hopeless[edge.target]; });
}

// Outcomes that are all worth exactly the same are not rounded, so a certain win stays certain.
template <class Value>
Value Valuation<Value>::of_move(Index move, std::size_t which, Index without) const {
    const std::span<const Edge> outcomes = graph_.outcomes(move);
    Value total{};
    Value first{};
    bool all_same = true;
    for (const Edge& edge : outcomes) {
        const Step& step = graph_.steps[edge.step];
        const bool counts =
            !edge.ends() && (without == no_index || components_.of_node[edge.target] != without);
        Value worth = counts ? values[edge.target * stakes_.width + which]
                             : payoffs_[edge.step * stakes_.width + which];
        if (counts && step.flips) worth = -worth;
        if (counts && !step.payoff.empty()) worth += payoffs_[edge.step * stakes_.width + which];
        if (outcomes.size() == 1) return worth;
        if (std::is_same_v<Value, Interval> && &edge == outcomes.data()) first = worth;
        all_same = all_same && is_same_point(worth, first);
        total += probabilities_[edge.step] * worth;
    }
    return all_same ? first : total;
}

// With intervals, the other players' bounds cover every move that might be the best. Where a near tie
// matters to them the bounds come out wide, and the caller turns to exact fractions.
template <class Value>
void Valuation<Value>::settle(Index position) {
    const std::size_t own = stakes_.width == 1 ? 0 : graph_.movers[position].player;
    const Index end = graph_.first_move[position + 1];
    Value* result = &values[position * stakes_.width];
    Index& best = played[position] = no_index;
    for (Index move = graph_.first_move[position]; move < end; ++move) {
        if (is_hopeless(move)) continue;
        Value value = of_move(move, own);
        const bool replaces = best == no_index || surely_less(result[own], value);
        result[own] = replaces ? std::move(value) : larger(result[own], value);
        if (replaces) best = move;
    }
    hopeless[position] = best == no_index;
    if (best == no_index) best = graph_.first_move[position];
    if constexpr (std::is_same_v<Value, Interval>) {
        while (best + 1 < end && (is_hopeless(best) || surely_less(of_move(best, own), result[own]))) ++best;
    }
    for (std::size_t which = 0; which < stakes_.width; ++which) {
        if (which == own) continue;
        result[which] = of_move(best, which);
        if constexpr (std::is_same_v<Value, Interval>) {
            for (Index move = best + 1; move < end; ++move) {
                if (!surely_less(of_move(move, own), result[own]))
                    result[which] = hull(result[which], of_move(move, which));
            }
        }
    }
}

template <class Value>
void Valuation<Value>::note_stalls(const Arena& arena) {
    Flags free;
    for (const Arena::Choice& choice : arena.choices) free.push_back(!choice.pays);
    if (EndComponents(arena, std::move(free), watch_).any()) can_stall = true;
}

template <class Value>
void Valuation<Value>::note_ties(Index position) {
    const std::size_t own = graph_.movers[position].player;
    const Value* result = &values[position * stakes_.width];
    for (Index move = graph_.first_move[position]; move < graph_.first_move[position + 1]; ++move) {
        if (move == played[position] || surely_less(of_move(move, own), result[own])) continue;
        for (std::size_t which = 0; which < stakes_.width; ++which) {
            const Value other = of_move(move, which);
            if (surely_less(other, result[which]) || surely_less(result[which], other))
                has_telling_ties = true;
        }
    }
}

template <class Value>
Arena Valuation<Value>::cut_out(Index component) {
    const std::span<const Index> members = components_.members(component);
    watch_.expect(members.size() * 400);
    for (Index node = 0; node < members.size(); ++node) node_of_[members[node]] = node;
    // Members lie far apart in the graph. In loops this short, their cache misses overlap.
    std::size_t moves = 0;
    std::size_t edges = 0;
    for (const Index position : members) {
        moves += graph_.first_move[position + 1] - graph_.first_move[position];
        edges += graph_.edges_from(position).size();
        __builtin_prefetch(graph_.edges_from(position).data());
    }
    for (const Index position : members) {
        for (const Edge edge : graph_.edges_from(position)) {
            if (!edge.ends()) __builtin_prefetch(&components_.of_node[edge.target]);
        }
    }
    Arena arena;
    arena.choices.reserve(moves);
    arena.links.reserve(edges);
    for (const Index position : members) {
        for (Index move = graph_.first_move[position]; move < graph_.first_move[position + 1]; ++move) {
            Arena::Choice choice{arena.size(), move, static_cast<Index>(arena.links.size()), 0, false, false};
            for (const Edge edge : graph_.outcomes(move)) {
                const Step& step = graph_.steps[edge.step];
                const bool inside = !edge.ends() && components_.of_node[edge.target] == component;
                if (inside)
                    arena.links.push_back(
                        {node_of_[edge.target], step.flips, weights_[edge.step], &step.probability});
                choice.leaves = choice.leaves || !inside;
                choice.pays = choice.pays || (inside && !step.payoff.empty());
            }
            choice.end_link = static_cast<Index>(arena.links.size());
            arena.choices.push_back(choice);
        }
        arena.end_node(false);
    }
    arena.index_sources();
    return arena;
}

template <class Value>
std::vector<Value> Valuation<Value>::constants(const Arena& arena, Index component, std::size_t which) const {
    std::vector<Value> all;
    all.reserve(arena.choices.size());
    for (const Arena::Choice& choice : arena.choices) {
        all.push_back(choice.origin != no_index && (choice.leaves || choice.pays)
                          ? of_move(choice.origin, which, component)
                          : Value{});
    }
    return all;
}

template <class Value>
void Valuation<Value>::solve_one_value(Index component, Arena arena) {
    if (std::any_of(arena.choices.begin(), arena.choices.end(),
                    [&](const Arena::Choice& choice) { return choice.pays || is_hopeless(choice.origin); })) {
        forbid_earnings(component, arena, EndComponents(arena, Flags(arena.choices.size(), 1), watch_));
        if (stakes_.alone) arena = without_hopeless(component, arena);
    }
    Play<Value> play = solve_arena(arena, constants(arena, component, 0), watch_);
    const std::span<const Index> members = components_.members(component);
    for (Index node = 0; node < members.size(); ++node) {
        const Index position = members[node];
        values[position] = std::move(play.values[node]);
        played[position] =
            hopeless[position] ? graph_.first_move[position] : arena.choices[play.played[node]].origin;
    }
    if (stakes_.for_prize) decide_certainties(component, arena);
}

// Marks the positions that cannot avoid paying forever, and drops the choices that risk them.
// Such a position keeps one stand-in choice that leads nowhere.
template <class Value>
Arena Valuation<Value>::without_hopeless(Index component, const Arena& arena) {
    Flags doomed;
    Flags free;
    for (const Arena::Choice& choice : arena.choices) {
        doomed.push_back(is_hopeless(choice.origin));
        free.push_back(!choice.pays);
    }
    Flags can_rest;
    for (const Index set : EndComponents(arena, free, watch_).component) can_rest.push_back(set != no_index);
    AlmostSure escape(arena, Flags(arena.size(), 1), can_rest, doomed, watch_);
    for (Index node = 0; node < arena.size(); ++node) {
        if (escape.sure[node]) continue;
        hopeless[components_.members(component)[node]] = 1;
        std::fill(&escape.safe[arena.first_choice[node]], escape.safe.data() + arena.first_choice[node + 1],
                  0);
        escape.safe[arena.first_choice[node]] = 1;
    }
    Arena kept = restrict_choices(arena, escape.safe);
    for (Arena::Choice& choice : kept.choices) {
        choice.origin = arena.choices[choice.origin].origin;
        if (!escape.sure[choice.node])
            choice = {choice.node, no_index, choice.first_link, choice.first_link, true, false};
    }
    kept.index_sources();
    return kept;
}

// Bounds can never show that a win is certain; the graph can.
template <class Value>
void Valuation<Value>::decide_certainties(Index component, const Arena& arena) {
    if constexpr (std::is_same_v<Value, Interval>) {
        const std::span<const Index> members = components_.members(component);
        if (std::none_of(members.begin(), members.end(), [&](Index position) {
                return std::max(values[position].high, -values[position].low) > 1 - 1e-9;
            }))
            return;
        const Arena unfolded = unfold(arena);
        for (const bool minimiser : {false, true}) {
            const auto prize_at = [&](Index node) {
                return static_cast<bool>(unfolded.minimises[node]) == minimiser ? 1.0 : -1.0;
            };
            Flags own;
            Flags risky;
            for (Index node = 0; node < unfolded.size(); ++node) own.push_back(prize_at(node) > 0);
            for (const Arena::Choice& choice : unfolded.choices) {
                const std::span<const Edge> outcomes = graph_.outcomes(arena.choices[choice.origin].origin);
                risky.push_back(std::any_of(outcomes.begin(), outcomes.end(), [&](Edge edge) {
                    if (!edge.ends() && components_.of_node[edge.target] == component) return false;
                    const Interval worth = edge.ends()                     ? payoffs_[edge.step]
                                           : graph_.steps[edge.step].flips ? -values[edge.target]
                                                                           : values[edge.target];
                    return worth.low != prize_at(choice.node) || worth.high != worth.low;
                }));
            }
            const AlmostSure wins(unfolded, own, Flags(unfolded.size()), risky, watch_);
            Flags fitting = wins.safe;
            for (Index choice = 0; choice < fitting.size(); ++choice)
                fitting[choice] |= !wins.sure[unfolded.choices[choice].node];
            const Flags nowhere(unfolded.size());
            const Strategy certain = collect_value(unfolded, fitting, minimiser ? nowhere : wins.sure,
                                                   minimiser ? wins.sure : nowhere);
            for (Index node = 0; node < unfolded.size(); ++node) {
                if (!wins.sure[node]) continue;
                const Arena::Choice& choice = arena.choices[unfolded.choices[certain[node]].origin];
                values[members[choice.node]] = {prize_at(node), prize_at(node)};
                if (own[node]) played[members[choice.node]] = choice.origin;
            }
        }
    }
}

template <class Value>
void Valuation<Value>::solve_shared(Index component, const Arena& arena) {
    const std::span<const Index> members = components_.members(component);
    const EndComponents stalls(arena, Flags(arena.choices.size(), 1), watch_);
    forbid_earnings(component, arena, stalls);
    SharedArena<Value> shared{arena, {}, {}};
    std::set<std::size_t> choosers;
    for (Index node = 0; node < arena.size(); ++node) {
        shared.movers.push_back(graph_.movers[members[node]].player);
        if (arena.first_choice[node + 1] - arena.first_choice[node] > 1)
            choosers.insert(shared.movers.back());
    }
    // An arena counts endless play as 0, so the prize is measured from each player's share of a draw.
    const Rational endless = stakes_.for_prize && stalls.any() ? 1 / Rational(stakes_.width) : 0;
    for (std::size_t player = 0; player < stakes_.width; ++player) {
        std::vector<Value>& own = shared.constants.emplace_back(constants(arena, component, player));
        for (Index choice = 0; endless != 0 && choice < own.size(); ++choice) {
            if (arena.choices[choice].leaves)
                own[choice] += Value(-endless * arena.chance_of_leaving(choice));
        }
    }
    std::optional<Equilibrium<Value>> found;
    if (choosers.size() <= 1) {
        found = solve_for_chooser(shared, choosers.empty() ? 0 : *choosers.begin(), watch_);
    } else if (!stalls.any()) {
        found = find_equilibrium(shared, watch_);
        has_other_equilibria = true;
    }
    if (!found) {
        const auto stalling =
            static_cast<Index>(std::find(stalls.stays.begin(), stalls.stays.end(), 1) - stalls.stays.begin());
        std::set<Index> moves;
        for (Index choice = 0; choice < arena.choices.size(); ++choice) {
            if (stalls.stays[choice] || !stalls.any()) moves.insert(arena.choices[choice].origin);
        }
        fail_cycle(
            {ErrorCode::unsupported,
             stalls.any()
                 ? "several players with payoffs of their own choose in a cycle that can go on forever"
                 : "no equilibrium in pure strategies was found for a cycle in which several players choose",
             "such a game may have no solution; limit the number of moves with a counter in the state"},
            members[stalls.any() ? arena.choices[stalling].node : arena.size() - 1], no_index,
            [&](Index move) { return moves.contains(move); });
    }
    for (Index node = 0; node < arena.size(); ++node) {
        played[members[node]] = arena.choices[found->played[node]].origin;
        for (std::size_t player = 0; player < stakes_.width; ++player) {
            Value& value = values[members[node] * stakes_.width + player] =
                std::move(found->values[player][node]);
            if (endless != 0) value += Value(endless);
        }
    }
}

template <class Value>
void Valuation<Value>::forbid_earnings(Index component, const Arena& arena,
                                       const EndComponents& stalls) const {
    for (Index choice = 0; choice < arena.choices.size(); ++choice) {
        if (!stalls.stays[choice] || !arena.choices[choice].pays) continue;
        const Index move = arena.choices[choice].origin;
        for (Index edge = graph_.first_edge[move]; edge < graph_.first_edge[move + 1]; ++edge) {
            const std::vector<Rational>& payoff = graph_.steps[graph_.edges[edge].step].payoff;
            if (payoff.empty() || (stakes_.alone && payoff[0].sign() < 0)) continue;
            std::set<Index> moves;
            for (Index other = 0; other < arena.choices.size(); ++other) {
                if (stalls.stays[other]) moves.insert(arena.choices[other].origin);
            }
            fail_cycle({ErrorCode::bad_input,
                        "play can stay in a cycle forever and earn on the way, so the game has no value",
                        "let chance or a discount end the cycle, or limit the number of moves with a counter "
                        "in the state"},
                       components_.members(component)[arena.choices[choice].node], edge,
                       [&](Index used) { return moves.contains(used); });
        }
    }
}

template <class Value>
void Valuation<Value>::fail_hopeless(Index position) const {
    // Every move of a hopeless position can lead to another, so following them must come round.
    const auto onward = [&](Index from) {
        const std::span<const Edge> edges = graph_.edges_from(from);
        return std::find_if(edges.begin(), edges.end(),
                            [&](Edge edge) { return !edge.ends() && hopeless[edge.target]; })
            ->target;
    };
    for (Flags seen(graph_.size()); !std::exchange(seen[position], 1);) position = onward(position);
    fail_cycle(
        {ErrorCode::bad_input,
         "the game cannot be finished: whatever is played, it may go round a cycle and pay costs forever",
         "check that the goal can be reached; to ask whether it can, use 'win' instead of costs"},
        position, no_index, [](Index /*move*/) { return true; });
}

// Finds a shortest way back to the position, starting with `first_edge` if one is given.
template <class Value>
void Valuation<Value>::fail_cycle(Error error, Index position, Index first_edge,
                                  const std::function<bool(Index)>& may_use) const {
    std::unordered_map<Index, std::pair<Index, Index>> came_by;
    std::vector<Index> queue{position};
    for (std::size_t next = 0; next < queue.size() && !came_by.contains(position); ++next) {
        const Index from = queue[next];
        for (Index move = graph_.first_move[from]; move < graph_.first_move[from + 1]; ++move) {
            for (Index edge = graph_.first_edge[move]; edge < graph_.first_edge[move + 1] && may_use(move);
                 ++edge) {
                const Edge taken = graph_.edges[edge];
                if (taken.ends() || (next == 0 && first_edge != no_index && edge != first_edge)) continue;
                if (came_by.try_emplace(taken.target, from, edge).second) queue.push_back(taken.target);
            }
        }
    }
    BadCycle cycle{std::move(error), position, {}};
    for (Index at = position; cycle.edges.empty() || at != position; at = came_by.at(at).first)
        cycle.edges.push_back(came_by.at(at).second);
    std::reverse(cycle.edges.begin(), cycle.edges.end());
    throw std::move(cycle);
}

template class Valuation<Rational>;
template class Valuation<Interval>;

}  // namespace whowins::engine

// Strategy improvement (Hoffman and Karp): the maximiser's strategy is met by the minimiser's best reply,
// and then switched wherever that strictly gains. A fixed point alone proves nothing where play can stall,
// since waiting always ties. So a side that is behind also looks for a set of nodes in which it can hold play
// forever by tied choices, and switches to that. When neither kind of switch is left, the values are the
// game's.
#include <algorithm>

#include "engine/cycles/methods.hpp"
#include "numbers/linear_system.hpp"
#include "whowins/error.hpp"

namespace whowins::engine {
namespace {

class Improvement {
public:
    Improvement(const Arena& arena, const std::vector<Rational>& constants, Watch& watch)
        : arena_(arena), constants_(constants), watch_(watch), leaving_(leaving_choices(arena)) {}

    std::vector<Rational> run() {
        start();
        do {
            do {
                values_ = follow_exactly(arena_, constants_, strategy_, watch_);
            } while (improve(true));
        } while (improve(false));
        return std::move(values_);
    }

private:
    // Any start will do, except one that pays costs forever; a good guess saves most of the rounds.
    void start() {
        const std::optional<Strategy> guess =
            guess_strategy(arena_, std::vector<Interval>(constants_.begin(), constants_.end()), watch_);
        strategy_ = guess.value_or(Strategy(arena_.first_choice.begin(), arena_.first_choice.end() - 1));
        Flags free;
        for (const Arena::Choice& choice : arena_.choices) free.push_back(choice.pays ? 0 : 1);
        const EndComponents resting(arena_, free, watch_);
        const Flags every_node(arena_.size(), 1);
        Flags fine(arena_.size());
        if (guess)
            fine = Attractor(arena_, flags_of(arena_, strategy_), every_node, fine, leaving_).attracted;
        for (Index choice = 0; choice < free.size(); ++choice) {
            const Index node = arena_.choices[choice].node;
            if (resting.stays[choice] && !std::exchange(fine[node], 1)) strategy_[node] = choice;
        }
        const Attractor way_out(arena_, Flags(free.size(), 1), every_node, fine, leaving_);
        for (Index node = 0; node < arena_.size(); ++node) {
            if (way_out.witness[node] != no_index) strategy_[node] = way_out.witness[node];
        }
    }

    // The minimiser replies to a fixed strategy; the maximiser faces every reply that is as good.
    bool improve(bool minimiser) {
        Flags tied = flags_of(arena_, strategy_);
        bool switched = false;
        for (Index node = 0; node < arena_.size(); ++node) {
            const bool own = static_cast<bool>(arena_.minimises[node]) == minimiser;
            if (minimiser && !own) continue;
            Rational best = values_[node];
            for (Index choice = arena_.first_choice[node]; choice < arena_.first_choice[node + 1]; ++choice) {
                if (tied[choice]) continue;
                Rational value = choice_value(arena_, choice, constants_[choice], values_);
                tied[choice] = value == values_[node];
                if (!own || (minimiser ? value >= best : value <= best)) continue;
                best = std::move(value);
                strategy_[node] = choice;
                switched = true;
            }
            if (node % 64 == 0) watch_.advance();
        }
        return switched || hold_for_ever(minimiser, tied);
    }

    bool hold_for_ever(bool minimiser, const Flags& tied) {
        Flags opposing;
        Flags not_behind;
        for (Index node = 0; node < arena_.size(); ++node) {
            opposing.push_back(static_cast<bool>(arena_.minimises[node]) != minimiser);
            not_behind.push_back(values_[node].sign() != (minimiser ? 1 : -1));
        }
        const Attractor forced_out(arena_, tied, opposing, not_behind, leaving_);
        bool switched = false;
        for (Index choice = 0; choice < tied.size(); ++choice) {
            const Index node = arena_.choices[choice].node;
            if (opposing[node] || forced_out.attracted[node] || !tied[choice] ||
                forced_out.leads_there[choice])
                continue;
            strategy_[node] = choice;
            switched = true;
        }
        return switched;
    }

    const Arena& arena_;
    const std::vector<Rational>& constants_;
    Watch& watch_;
    Flags leaving_;
    Strategy strategy_;
    std::vector<Rational> values_;
};

}  // namespace

Rational choice_value(const Arena& arena, Index choice, const Rational& constant,
                      const std::vector<Rational>& values) {
    Rational total = constant;
    for (const Arena::Link& link : arena.links_of(choice))
        total += *link.probability * (link.flips ? -values[link.target] : values[link.target]);
    return total;
}

std::vector<Rational> follow_exactly(const Arena& arena, const std::vector<Rational>& constants,
                                     const Strategy& strategy, Watch& watch) {
    // Where play circles forever the equations say nothing; the value there is 0.
    const EndComponents endless(arena, flags_of(arena, strategy), watch);
    std::vector<SparseRow> rows(arena.size());
    std::vector<Rational> right(arena.size());
    for (Index node = 0; node < arena.size(); ++node) {
        rows[node].emplace_back(node, 1);
        if (endless.component[node] != no_index) continue;
        for (const Arena::Link& link : arena.links_of(strategy[node]))
            rows[node].emplace_back(link.target, -*link.probability);
        right[node] = constants[strategy[node]];
    }
    std::optional<std::vector<Rational>> values = solve_sparse(std::move(rows), std::move(right), watch);
    if (!values) throw Error(ErrorCode::internal, "the equations of a strategy have no solution");
    return std::move(*values);
}

std::vector<Rational> improve_strategies(const Arena& arena, const std::vector<Rational>& constants,
                                         Watch& watch) {
    if (arena.choices.size() == arena.size())
        return follow_exactly(arena, constants, {arena.first_choice.begin(), arena.first_choice.end() - 1},
                              watch);
    return Improvement(arena, constants, watch).run();
}

Strategy collect_value(const Arena& arena, const Flags& best, const Flags& ahead, const Flags& behind) {
    Strategy played(arena.size(), no_index);
    for (Index choice = 0; choice < best.size(); ++choice) {
        Index& first = played[arena.choices[choice].node];
        if (best[choice] && first == no_index) first = choice;
    }
    const Flags leaving = leaving_choices(arena);
    for (const bool minimiser : {false, true}) {
        Flags own;
        Flags settled;
        for (Index node = 0; node < arena.size(); ++node) {
            own.push_back(static_cast<bool>(arena.minimises[node]) == minimiser);
            settled.push_back(!(minimiser ? behind : ahead)[node]);
        }
        Flags first_or_reply = flags_of(arena, played);
        for (Index choice = 0; choice < best.size(); ++choice)
            first_or_reply[choice] |= best[choice] && !own[arena.choices[choice].node];
        const Attractor nearer(arena, best, own,
                               Attractor(arena, first_or_reply, own, settled, leaving).attracted, leaving);
        for (Index node = 0; node < arena.size(); ++node) {
            if (own[node] && nearer.witness[node] != no_index) played[node] = nearer.witness[node];
        }
    }
    return played;
}

}  // namespace whowins::engine

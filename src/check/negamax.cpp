#include "check/negamax.hpp"

#include <array>

#include "check/failure.hpp"

namespace whowins::check {
namespace {

// The first player's value of the node that the walk has entered, which it then leaves. Empty if the nodes
// counted pass `most`.
std::optional<Rational> negamax(Walk& walk, Fork top, bool is_reversed, std::uint64_t most,
                                VisitCounts& counts, Watch& watch) {
    struct Level {
        Fork fork;
        std::array<std::optional<Rational>, 2> assured{};  // What each player can get, in their own terms.
        std::optional<Rational> own{};
        std::size_t done = 0;
    };
    const auto sign = [](const Fork& fork) { return Rational(fork.player == 1 ? -1 : 1); };
    std::vector<Level> levels{{std::move(top)}};
    for (++counts.nodes; counts.nodes <= most; watch.advance()) {
        Level& level = levels.back();
        const int player = level.fork.player;
        const std::size_t width = level.fork.labels.size();
        const bool stops = player >= 0 && level.own && level.assured[1 - player] &&
                           *level.own + *level.assured[1 - player] >= 0;
        if (level.done < width && !stops) {
            Level next{walk.enter(is_reversed ? width - 1 - level.done : level.done)};
            if (player >= 0) next.assured = level.assured;
            if (player >= 0) next.assured[player] = std::max(next.assured[player], level.own);
            levels.push_back(std::move(next));
            ++counts.nodes;
            continue;
        }
        counts.cuts += width - level.done;
        counts.leaves += width == 0 ? 1 : 0;
        Rational value = width == 0 ? level.fork.payoffs[0] : sign(level.fork) * *level.own;
        levels.pop_back();
        walk.leave();
        if (levels.empty()) return value;
        Level& parent = levels.back();
        const std::size_t branch = is_reversed ? parent.fork.labels.size() - 1 - parent.done : parent.done;
        parent.own = parent.fork.player == Tree::chance
                         ? parent.own.value_or(0) + parent.fork.probabilities[branch] * value
                         : std::max(parent.own, std::optional(sign(parent.fork) * value));
        ++parent.done;
    }
    return std::nullopt;
}

}  // namespace

Verification confirm_alpha_beta(Walk& walk, bool is_reversed, const Rational& value, VisitCounts counts,
                                Watch& watch) {
    VisitCounts again;
    if (negamax(walk, walk.start(), is_reversed, counts.nodes, again, watch) != value || again != counts)
        fail("negamax visits other nodes than the trace of alpha-beta, or finds another value");
    return {{"Negamax finds the same value with as many nodes, leaves and cuts."}};
}

Verification confirm_estimate(Walk& walk, const Rational& estimate, const std::vector<Rational>& moves,
                              Watch& watch) {
    constexpr std::uint64_t most_nodes = 2'000'000;
    VisitCounts counts;
    const auto holds = [&](Fork fork, const Rational& claim) {
        const std::optional<Rational> value =
            negamax(walk, std::move(fork), false, most_nodes, counts, watch);
        if (value && *value != claim)
            fail("a search of the tree gives the estimate " + value->text() + ", not " + claim.text());
        return value.has_value();
    };
    bool is_whole = holds(walk.start(), estimate);
    if (is_whole) walk.start();
    for (std::size_t move = 0; is_whole && move < moves.size(); ++move)
        is_whole = holds(walk.enter(move), moves[move]);
    if (!is_whole) return {{}, {"The estimates, whose tree has over " + counted(most_nodes, "node") + "."}};
    return {{"A search of the tree, with no memory of positions, gives the same estimates."}};
}

}  // namespace whowins::check

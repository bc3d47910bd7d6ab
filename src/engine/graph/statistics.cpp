#include <algorithm>
#include <limits>

#include "engine/engine.hpp"
#include "engine/graph/explorer.hpp"
#include "model/staged_game.hpp"
#include "numbers/parse.hpp"

namespace whowins::engine {
namespace {

struct Subtree {
    Index least_depth = std::numeric_limits<Index>::max();
    Index most_depth = 0;
    Rational plays;

    void include(const Subtree& next, Index length) {
        least_depth = std::min(least_depth, next.least_depth + length);
        most_depth = std::max(most_depth, next.most_depth + length);
        plays += next.plays;
    }
};

bool ends_at_once(const Graph& graph, Index position) {
    return graph.movers[position].stuck != 0 && std::ranges::all_of(graph.edges_from(position), &Edge::ends);
}

std::uint64_t count_classes(const Explorer& explorer, const std::vector<bool>& is_final_reached,
                            const Symmetries& symmetries, std::size_t words, Watch& watch) {
    Key canonical;
    const auto add = [&](KeyIndex& classes, KeyView position) {
        canonical.assign(position.begin(), position.end());
        symmetries.make_canonical(canonical.data(), 1);
        classes.add(canonical, watch);
    };
    KeyIndex open(words);
    for (Index position = 0; position < explorer.graph.size(); ++position) {
        if (!ends_at_once(explorer.graph, position)) add(open, explorer.keys.key(position));
        if (position % 8192 == 0) watch.advance();
    }
    KeyIndex ended(words);
    std::uint64_t overshot = 0;  // These have no images.
    for (Index number = 0; number < is_final_reached.size(); ++number) {
        if (!is_final_reached[number]) continue;
        const KeyView key = explorer.final_key(Edge::first_ending + number);
        key.empty() ? void(++overshot) : add(ended, key);
    }
    return open.size() + ended.size() + overshot;
}

/// Gives which final positions play reaches, by their numbers.
std::vector<bool> count_positions(Explorer& explorer, Statistics& statistics) {
    const Graph& graph = explorer.graph;
    std::vector<bool> seen;
    const auto note_final = [&](Edge edge) {
        if (!edge.ends()) return;
        const std::size_t number = edge.target - Edge::first_ending;
        if (number >= seen.size()) seen.resize(2 * number + 2);
        seen[number] = true;
    };
    std::ranges::for_each(explorer.start, note_final);
    std::uint64_t stuck_finals = 0;
    std::uint64_t choosing = 0;
    std::uint64_t moves = 0;
    for (Index position = 0; position < graph.size(); ++position) {
        const std::span<const Edge> edges = graph.edges_from(position);
        if (graph.movers[position].stuck != 0) {
            if (!ends_at_once(graph, position)) continue;
            // A move may also end the game at this same position.
            Edge ending = edges[0];
            ending.target = explorer.ending_at(explorer.keys.key(position));
            note_final(ending);
            ++stuck_finals;
            continue;
        }
        std::for_each(edges.begin(), edges.end(), note_final);
        const std::uint64_t count = graph.first_move[position + 1] - graph.first_move[position];
        statistics.most_moves = std::max(statistics.most_moves, count);
        moves += count;
        ++choosing;
    }
    const std::uint64_t finals = std::count(seen.begin(), seen.end(), true);
    statistics.positions = graph.size() - stuck_finals + finals;
    statistics.final_positions = finals;
    statistics.mean_moves = Rational(moves) / std::max<std::uint64_t>(choosing, 1);
    return seen;
}

// Paths of chance that come to the same thing are one outcome, and so one play.
void keep_distinct(const Graph& graph, std::vector<Edge>& outcomes) {
    const auto effect = [&](const Edge& edge) {
        const Step& step = graph.steps[edge.step];
        return std::tie(edge.target, step.payoff, step.ending.kind, step.ending.player);
    };
    std::sort(outcomes.begin(), outcomes.end(),
              [&](const Edge& a, const Edge& b) { return effect(a) < effect(b); });
    outcomes.erase(std::unique(outcomes.begin(), outcomes.end(),
                               [&](const Edge& a, const Edge& b) { return effect(a) == effect(b); }),
                   outcomes.end());
}

void count_plays(const Graph& graph, const std::vector<Edge>& start, const Components& components,
                 Statistics& statistics, Watch& watch) {
    watch.begin("counting", "positions");
    watch.expect(graph.size() * sizeof(Subtree));
    const Subtree ending{0, 0, 1};
    const Rational too_many = power_of_ten(1000);
    bool counts_plays = true;
    std::vector<Subtree> subtrees(graph.size());
    std::vector<Edge> outcomes;
    for (std::size_t done = 0; done < graph.size(); ++done) {
        const Index position = components.order[done];
        Subtree& subtree = subtrees[position];
        for (Index move = graph.first_move[position]; move < graph.first_move[position + 1]; ++move) {
            outcomes.assign(graph.outcomes(move).begin(), graph.outcomes(move).end());
            if (outcomes.size() > 1) keep_distinct(graph, outcomes);
            for (const Edge edge : outcomes)
                subtree.include(edge.ends() ? ending : subtrees[edge.target], graph.length(position, edge));
        }
        counts_plays = counts_plays && (subtree.plays.is_small() || subtree.plays < too_many);
        if (!counts_plays) subtree.plays = 0;
        if (done % 4096 == 4095) watch.advance(4096);
    }
    Subtree whole;
    for (const Edge edge : start) whole.include(edge.ends() ? ending : subtrees[edge.target], 0);
    statistics.least_depth = whole.least_depth;
    statistics.most_depth = whole.most_depth;
    if (counts_plays && whole.plays < too_many) statistics.plays = whole.plays.numerator();
}

}  // namespace

Statistics measure(const Game& game, Watch& watch, const Tuning& tuning) {
    const Task task{Ledger(game, false), watch, tuning};
    Statistics statistics;
    Graph graph;
    std::vector<Edge> start;
    {
        Explorer explorer(task, true);
        explorer.run();
        const std::vector<bool> is_final_reached = count_positions(explorer, statistics);
        if (const DeclaredSymmetries* declared = declared_symmetries(game);
            declared != nullptr && declared->all() != nullptr) {
            declared->test_at(explorer.keys.all());
            statistics.classes =
                count_classes(explorer, is_final_reached, *declared->all(), game.key_words(), watch);
        }
        graph = std::move(explorer.graph);
        start = std::move(explorer.start);
    }
    const Components components = find_components(graph, watch);
    statistics.cyclic = components.cyclic;
    if (!statistics.cyclic) count_plays(graph, start, components, statistics, watch);
    return statistics;
}

}  // namespace whowins::engine

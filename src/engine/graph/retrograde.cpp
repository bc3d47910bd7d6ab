// A position is won once one move wins, and lost once every move loses. Taking positions in order of
// their distance from the end makes the first win found the fastest and the last loss the slowest.
// From what is never decided, each side can avoid losing for ever: it is a draw.
#include "engine/graph/retrograde.hpp"

namespace whowins::engine {
namespace {

/// For each position, those that move to it: twice their number, plus 1 if the mover changes.
struct Sources {
    BigArray<Index> first;
    BigArray<Index> entries;

    Sources(const Graph& graph, Watch& watch) : first(graph.size() + 2, 0) {
        for (const Edge edge : graph.edges) {
            if (!edge.ends()) ++first[edge.target + 2];
        }
        for (std::size_t i = 2; i < first.size(); ++i) first[i] += first[i - 1];
        watch.expect(first.back() * sizeof(Index));
        entries.resize_unfilled(first.back());
        for (Index position = 0; position < graph.size(); ++position) {
            for (const Edge edge : graph.edges_from(position)) {
                if (!edge.ends())
                    entries[first[edge.target + 1]++] = 2 * position + (graph.steps[edge.step].flips ? 1 : 0);
            }
            if (position % 65536 == 0) watch.advance();
        }
    }
};

}  // namespace

BigArray<Verdict> retrograde_analysis(const Graph& graph, Watch& watch) {
    watch.expect(std::uint64_t{graph.size()} * 16);
    const Sources sources(graph, watch);
    BigArray<Verdict> verdicts(graph.size(), 0);
    BigArray<Index> hopes(graph.size(), 0);  // Moves not yet known to lose.
    BigArray<Index> queue;
    const auto learn = [&](Index position, Verdict of_move) {
        if (verdicts[position] != 0 || (of_move < 0 && --hopes[position] > 0)) return;
        verdicts[position] = of_move;
        queue.push_back(position);
    };
    for (const Index length : {0, 1}) {
        for (Index position = 0; position < graph.size(); ++position) {
            if (length == 0) hopes[position] = graph.first_move[position + 1] - graph.first_move[position];
            if (length == graph.movers[position].stuck) continue;
            for (const Edge edge : graph.edges_from(position)) {
                if (!edge.ends() || graph.steps[edge.step].payoff.empty()) continue;
                learn(position,
                      graph.steps[edge.step].payoff[0].sign() * static_cast<Verdict>(decided - length));
            }
        }
    }
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const Index position = queue[next];
        const Verdict verdict = one_move_earlier(verdicts[position]);
        for (const Index entry :
             sources.entries.slice(sources.first[position], sources.first[position + 1])) {
            learn(entry / 2, entry % 2 == 1 ? -verdict : verdict);
        }
        if (next % 8192 == 8191) watch.advance(8192);
    }
    return verdicts;
}

}  // namespace whowins::engine

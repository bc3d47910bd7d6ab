#include "engine/engine.hpp"

#include "engine/graph/explorer.hpp"
#include "engine/graph/graph_solution.hpp"
#include "engine/layers/layered_solution.hpp"

namespace whowins::engine {

std::unique_ptr<Solution> solve(const Game& game, Precision precision, Watch& watch, const Tuning& tuning) {
    watch.begin("exploring", "positions");
    const Ledger ledger(game, tuning.mirror);
    auto explorer = std::make_unique<Explorer>(ledger, false, watch, tuning);
    std::unique_ptr<Solution> solution;
    if (!explorer->run(tuning.sample_positions)) {
        solution = solve_by_layers(ledger, explorer->graph, explorer->keys, precision, watch, tuning);
    }
    if (!solution) {
        watch.begin("exploring", "positions");
        watch.advance(explorer->graph.size());
        explorer->run();
        Graph graph = std::move(explorer->graph);
        KeyIndex keys = std::move(explorer->keys);
        explorer.reset();
        solution = solve_graph(ledger, std::move(graph), std::move(keys), precision, watch);
    }
    solution->mirrored = ledger.mirrored;
    return solution;
}

}  // namespace whowins::engine

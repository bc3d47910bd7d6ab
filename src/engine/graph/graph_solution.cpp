#include "engine/graph/graph_solution.hpp"

#include "engine/graph/forecast.hpp"
#include "engine/graph/retrograde.hpp"
#include "engine/graph/route.hpp"

namespace whowins::engine {
namespace {

class VerdictSolution final : public Solution {
public:
    VerdictSolution(const Ledger& ledger, const Graph& graph, KeyIndex keys, Watch& watch)
        : ledger_(ledger), keys_(std::move(keys)), verdicts_(retrograde_analysis(graph, watch)) {
        method = "retrograde analysis";
        is_verdict = true;
        constexpr Index drawable = 1000;
        cyclic = graph.size() <= drawable && find_components(graph, watch).cyclic;
    }

    [[nodiscard]] Worth at(KeyView position) const override {
        return worth_of(ledger_, ledger_.game.mover(position),
                        verdicts_[keys_.find(ledger_.stored(position))]);
    }
    [[nodiscard]] std::optional<Forecast> forecast(KeyView position, bool /*at_any_cost*/) const override {
        return forecast_of(at(position));
    }

private:
    Ledger ledger_;
    KeyIndex keys_;
    BigArray<Verdict> verdicts_;
};

class ValueSolution final : public Solution {
public:
    ValueSolution(const Ledger& ledger, Graph graph, KeyIndex keys, Precision precision, Watch& watch)
        : ledger_(ledger),
          graph_(std::move(graph)),
          keys_(std::move(keys)),
          watch_(watch),
          values_(solve(precision)) {
        cyclic = values_.cyclic;
        method = !cyclic              ? "backward induction"
                 : values_.is_exact() ? "strategy improvement"
                                      : "iteration from above and below";
        has_chance = graph_.has_chance;
        has_telling_ties = values_.has_telling_ties;
        has_other_equilibria = values_.has_other_equilibria;
    }

    [[nodiscard]] Worth at(KeyView position) const override {
        const Index index = keys_.find(ledger_.stored(position));
        std::vector<Number> kept = values_.at(index);
        if (kept.empty()) return {};
        return {ledger_.payoffs(ledger_.game.mover(position), std::move(kept)), std::nullopt,
                values_.played[index] - graph_.first_move[index]};
    }

    [[nodiscard]] std::optional<Forecast> forecast(KeyView position, bool /*at_any_cost*/) const override {
        return forecast_from(ledger_, graph_, values_, keys_.find(ledger_.stored(position)),
                             ledger_.game.mover(position), watch_);
    }

private:
    [[nodiscard]] GraphValues solve(Precision precision) const {
        try {
            return {graph_,
                    {ledger_.width, ledger_.players == 1, ledger_.for_prize},
                    count_roots(ledger_, keys_),
                    precision,
                    watch_};
        } catch (BadCycle& bad) {
            Route route(ledger_, graph_, keys_, bad.position);
            bad.error.notes = route.take_notes();
            // Once round may only reach the mirror image.
            const Key first = route.position();
            do {
                for (const Index edge : bad.edges) route.follow(edge);
            } while (route.position() != first);
            bad.error.notes.push_back("the cycle: " + route.moves());
            throw std::move(bad.error);
        }
    }

    Ledger ledger_;
    Graph graph_;
    KeyIndex keys_;
    Watch& watch_;
    GraphValues values_;
};

}  // namespace

std::unique_ptr<Solution> solve_graph(const Ledger& ledger, Graph graph, KeyIndex keys, Precision precision,
                                      Watch& watch) {
    watch.begin("solving", "positions");
    const Index positions = graph.size();
    std::unique_ptr<Solution> solution;
    if (ledger.for_prize && ledger.one_value && !graph.has_chance) {
        solution = std::make_unique<VerdictSolution>(ledger, graph, std::move(keys), watch);
    } else {
        solution =
            std::make_unique<ValueSolution>(ledger, std::move(graph), std::move(keys), precision, watch);
    }
    solution->positions = positions;
    return solution;
}

}  // namespace whowins::engine

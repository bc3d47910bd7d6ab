#include "engine/graph_solution.hpp"

#include <algorithm>

#include "engine/induction.hpp"
#include "engine/retrograde.hpp"
#include "engine/route.hpp"

namespace whowins::engine {
namespace {

class GraphSolution final : public Solution {
public:
    GraphSolution(const Ledger& ledger, KeyIndex keys) : ledger(ledger), keys(std::move(keys)) {}

    [[nodiscard]] Worth at(KeyView position) const override {
        const Index index = keys.find(ledger.stored(position));
        const int mover = ledger.game.mover(position);
        if (is_verdict) return worth_of(ledger, mover, verdicts[index]);
        std::vector<Number> kept;
        for (std::size_t at = index * ledger.width; kept.size() < ledger.width; ++at) {
            kept.push_back(exact.empty() ? bounds[at].number() : Number(exact[at]));
        }
        return {ledger.payoffs(mover, std::move(kept))};
    }

    Ledger ledger;
    KeyIndex keys;
    BigArray<Verdict> verdicts;
    std::vector<Rational> exact;
    std::vector<Interval> bounds;
};

template <class Value>
std::vector<Value> induce(const Graph& graph, const Components& components, std::size_t width,
                          ExactBudget budget, Solution& solution, Watch& watch) {
    Induction<Value> induction(graph, width, watch);
    for (std::size_t done = 0; done < graph.size(); ++done) {
        const Index position = components.order[done];
        induction.settle(position);
        solution.has_telling_ties = solution.has_telling_ties || induction.has_telling_tie(position);
        if constexpr (std::is_same_v<Value, Rational>) budget.charge(induction.values[position * width]);
        if (done % 64 == 63) watch.advance(64);
    }
    return std::move(induction.values);
}

}  // namespace

std::unique_ptr<Solution> solve_graph(const Ledger& ledger, const Graph& graph, KeyIndex keys,
                                      Precision precision, Watch& watch) {
    watch.begin("solving", "positions");
    auto solution = std::make_unique<GraphSolution>(ledger, std::move(keys));
    solution->positions = graph.size();
    solution->has_chance = graph.has_chance;
    solution->is_verdict = ledger.for_prize && ledger.one_value && !graph.has_chance;
    if (solution->is_verdict) {
        solution->method = "retrograde analysis";
        solution->verdicts = retrograde_analysis(graph, watch);
        return solution;
    }
    const Components components = find_components(graph, watch);
    if (components.cyclic)
        throw Error(ErrorCode::unsupported,
                    "positions repeat in this game, and it has chance, earnings or three players");
    solution->method = "backward induction";
    try {
        if (precision != Precision::bounded) {
            solution->exact = induce<Rational>(graph, components, ledger.width,
                                               ExactBudget(precision == Precision::exact), *solution, watch);
            return solution;
        }
    } catch (const TooCostly&) {
        watch.begin("solving", "positions");
    }
    solution->bounds = induce<Interval>(graph, components, ledger.width, ExactBudget(true), *solution, watch);
    if (!std::all_of(solution->bounds.begin(), solution->bounds.end(), std::mem_fn(&Interval::is_tight))) {
        solution->exact =
            induce<Rational>(graph, components, ledger.width, ExactBudget(true), *solution, watch);
    }
    return solution;
}

}  // namespace whowins::engine

// Solves a game whose every move is stored: by retrograde analysis if its results are forced, and otherwise
// one component at a time.
#include <algorithm>

#include "engine/graph/explorer.hpp"
#include "engine/graph/forecast.hpp"
#include "engine/graph/route.hpp"
#include "engine/verdict.hpp"

namespace whowins::engine {
namespace {

class VerdictSolution final : public Solution {
public:
    VerdictSolution(const Traits& traits, const Ledger& ledger, Graph graph, KeyIndex keys, Watch& watch)
        : Solution(traits), ledger_(ledger), keys_(std::move(keys)), verdicts_(graph.size(), -decided) {
        Retrograde retrograde(graph.size(), watch);
        for (Index position = 0; position < graph.size(); ++position) {
            for (const Edge edge : graph.edges_from(position)) {
                const Step& step = graph.steps[edge.step];
                if (!edge.ends()) retrograde.add_move(0, position, edge.target, step.flips);
                const auto length = static_cast<Verdict>(graph.length(position, edge));
                if (edge.ends())
                    verdicts_[position] = std::max(verdicts_[position],
                                                   ledger.prize_of_mover(step.ending) * (decided - length));
            }
            if (position % 8192 == 8191) watch.advance(8192);
        }
        graph = {};
        retrograde.solve({verdicts_.data(), verdicts_.size()});
    }

    [[nodiscard]] Worth at(KeyView position) const override {
        return worth_of(ledger_, ledger_.game.mover(position),
                        verdicts_[keys_.find(ledger_.stored(position))]);
    }
    [[nodiscard]] Forecast forecast() const override { return forecast_of_verdicts(*this, ledger_.game); }

private:
    Ledger ledger_;
    KeyIndex keys_;
    BigArray<Verdict> verdicts_;
};

class ValueSolution final : public Solution {
public:
    ValueSolution(const Traits& traits, const Ledger& ledger, Graph graph, KeyIndex keys, GraphValues values,
                  Watch& watch)
        : Solution(traits),
          ledger_(ledger),
          graph_(std::move(graph)),
          keys_(std::move(keys)),
          values_(std::move(values)),
          watch_(watch) {}

    [[nodiscard]] Worth at(KeyView position) const override {
        std::vector<Number> kept = values_.at(keys_.find(ledger_.stored(position)));
        if (kept.empty()) return {};
        return {ledger_.payoffs(ledger_.game.mover(position), std::move(kept))};
    }

    // The stored position's moves may come in another order, so a move is known by where it leads.
    [[nodiscard]] std::optional<std::size_t> chosen(KeyView position, const Turn& turn) const override {
        const std::vector<Lead> wanted = leads_of(values_.played[keys_.find(ledger_.stored(position))]);
        for (std::size_t index = 0; index < turn.moves.size(); ++index) {
            if (leads_of(ledger_.game.mover(position), turn.moves[index]) == wanted) return index;
        }
        fail_unreached();
    }

    [[nodiscard]] Forecast forecast() const override {
        return forecast_of_graph(ledger_, graph_, keys_, values_, watch_);
    }

private:
    /// What an outcome does, and then its probability.
    using Lead = std::pair<std::tuple<Index, std::vector<Rational>, Ending::Kind, int, bool>, Rational>;

    static Lead lead(Index target, Step step) {
        if (std::ranges::all_of(step.payoff, [](const Rational& amount) { return amount == 0; }))
            step.payoff.clear();
        return {{step.ending ? no_index : target, std::move(step.payoff), step.ending.kind,
                 step.ending.player, step.flips},
                std::move(step.probability)};
    }

    static std::vector<Lead> merged(std::vector<Lead> leads) {
        std::sort(leads.begin(), leads.end());
        std::vector<Lead> distinct;
        for (Lead& next : leads) {
            if (distinct.empty() || distinct.back().first != next.first)
                distinct.emplace_back(std::move(next.first), 0);
            distinct.back().second += next.second;
        }
        return distinct;
    }

    [[nodiscard]] std::vector<Lead> leads_of(Index move) const {
        std::vector<Lead> leads;
        for (const Edge edge : graph_.outcomes(move))
            leads.push_back(lead(edge.target, graph_.steps[edge.step]));
        return merged(std::move(leads));
    }

    [[nodiscard]] std::vector<Lead> leads_of(int mover, const Move<Key>& move) const {
        std::vector<Lead> leads;
        for (const Outcome<Key>& outcome : move.outcomes)
            leads.push_back(lead(outcome.ending ? no_index : keys_.find(ledger_.stored(outcome.next)),
                                 ledger_.step(mover, outcome)));
        return merged(std::move(leads));
    }

    Ledger ledger_;
    Graph graph_;
    KeyIndex keys_;
    GraphValues values_;
    Watch& watch_;
};

GraphValues values_of(const Ledger& ledger, const Graph& graph, const KeyIndex& keys, Precision precision,
                      Watch& watch) {
    try {
        return {graph,
                {ledger.width, ledger.players == 1, ledger.for_prize},
                count_roots(ledger, keys),
                precision,
                watch};
    } catch (BadCycle& bad) {
        Route route(ledger, graph, keys, bad.position);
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

}  // namespace

std::unique_ptr<Solution> solve_graph(const Task& task, std::unique_ptr<Explorer> explorer,
                                      Precision precision) {
    explorer->run();
    Traits traits = explorer->traits();
    Graph graph = std::move(explorer->graph);
    KeyIndex keys = std::move(explorer->keys);
    explorer.reset();
    const Phase phase(task, "solving the graph");
    if (traits.is_verdict) {
        constexpr Index drawable = 1000;
        traits.method = "retrograde analysis";
        traits.cyclic = graph.size() <= drawable && find_components(graph, task.watch).cyclic;
        task.watch.begin("solving", "positions", graph.size());
        return std::make_unique<VerdictSolution>(traits, task.ledger, std::move(graph), std::move(keys),
                                                 task.watch);
    }
    GraphValues values = values_of(task.ledger, graph, keys, precision, task.watch);
    traits.method = !values.cyclic      ? "backward induction"
                    : values.is_exact() ? "strategy improvement"
                                        : "iteration from above and below";
    traits.cyclic = values.cyclic;
    traits.has_telling_ties = values.has_telling_ties;
    traits.has_other_equilibria = values.has_other_equilibria;
    return std::make_unique<ValueSolution>(traits, task.ledger, std::move(graph), std::move(keys),
                                           std::move(values), task.watch);
}

}  // namespace whowins::engine

#include "engine/graph/forecast.hpp"

#include <algorithm>

#include "model/payoffs.hpp"

namespace whowins::engine {
namespace {

/// The positions that best play reaches, each with its one move. Each question is a new set of payoffs on it.
class Chain {
public:
    Chain(const Graph& graph, const GraphValues& values, Index root, Watch& watch)
        : source_(graph),
          precision_(values.is_exact() ? Precision::automatic : Precision::bounded),
          watch_(watch) {
        std::vector<Index> number(graph.size(), no_index);
        std::vector<Index> queue{root};
        number[root] = 0;
        for (Index next = 0; next < queue.size(); ++next) {
            for (Edge edge : graph.outcomes(values.played[queue[next]])) {
                // Each step has a twin for the `stuck` that ends the game, which counts as no move.
                edge.step = 2 * edge.step + graph.length(queue[next], edge);
                if (!edge.ends() && number[edge.target] == no_index) {
                    number[edge.target] = static_cast<Index>(queue.size());
                    queue.push_back(edge.target);
                }
                if (!edge.ends()) edge.target = number[edge.target];
                chain_.edges.push_back(edge);
            }
            chain_.movers.push_back({});
            chain_.first_edge.push_back(static_cast<Index>(chain_.edges.size()));
            chain_.first_move.push_back(next + 1);
        }
        chain_.has_chance = true;
    }

    [[nodiscard]] bool may_be_endless() const {
        const Components components = find_components(chain_, watch_);
        std::vector<Index> component_of(chain_.size(), no_index);
        for (Index component = 0; components.cyclic && component < components.size(); ++component) {
            const std::span<const Index> members = components.members(component);
            for (const Index position : members) component_of[position] = component;
            const auto can_leave = [&](Index position) {
                const std::span<const Edge> edges = chain_.edges_from(position);
                return std::any_of(edges.begin(), edges.end(), [&](Edge edge) {
                    return edge.ends() || component_of[edge.target] != component;
                });
            };
            if (std::none_of(members.begin(), members.end(), can_leave)) return true;
        }
        return false;
    }

    [[nodiscard]] bool has_ending(Ending::Kind kind) const {
        return std::any_of(chain_.edges.begin(), chain_.edges.end(),
                           [&](Edge edge) { return source_.steps[edge.step / 2].ending.kind == kind; });
    }

    /// The expected sum of `count(ending, length)` over the outcomes on the way.
    template <class Count>
    Number expect(bool is_probability, const Count& count) {
        chain_.steps.clear();
        for (const Step& step : source_.steps) {
            for (const int length : {0, 1}) {
                chain_.steps.push_back(
                    {step.probability, std::vector<Rational>(count(step.ending, length) ? 1 : 0, 1)});
            }
        }
        return GraphValues(chain_, {1, true, is_probability}, 0, precision_, watch_).at(0)[0];
    }

private:
    const Graph& source_;
    Precision precision_;
    Watch& watch_;
    Graph chain_;
};

}  // namespace

std::vector<Number> chances_of_winning(std::vector<Number> value, const Number& undecided) {
    // Each of two players' values is their chance of winning plus half the chance that nobody does.
    for (Number& chance : value) chance = value.size() == 1 ? chance : chance - Rational(1, 2) * undecided;
    return value;
}

Forecast forecast_of(const Worth& verdict) {
    const Number undecided = verdict.value[0] == Rational(1, 2) ? 1 : 0;
    return {chances_of_winning(verdict.value, undecided), undecided, verdict.distance};
}

Forecast forecast_from(const Ledger& ledger, const Graph& graph, const GraphValues& values, Index root,
                       int mover, Watch& watch) {
    Chain chain(graph, values, root, watch);
    const bool endless = chain.may_be_endless();
    Forecast forecast;
    if (!endless)
        forecast.moves = chain.expect(false, [](Ending /*ending*/, int length) { return length == 1; });
    if (!ledger.for_prize) return forecast;
    const auto decides = [](Ending ending) { return ending && ending.kind != Ending::Kind::draw; };
    if (endless || chain.has_ending(Ending::Kind::draw)) {
        forecast.undecided =
            1 - chain.expect(true, [&](Ending ending, int /*length*/) { return decides(ending); });
    }
    if (ledger.one_value)
        forecast.wins = chances_of_winning(ledger.payoffs(mover, values.at(root)), forecast.undecided);
    for (std::size_t player = forecast.wins.size(); player < ledger.players; ++player) {
        forecast.wins.push_back(chain.expect(true, [&](Ending ending, int /*length*/) {
            return decides(ending) && prize_shares(ending, ledger.players)[player] != 0;
        }));
    }
    return forecast;
}

}  // namespace whowins::engine

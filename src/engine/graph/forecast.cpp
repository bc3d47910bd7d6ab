#include "engine/graph/forecast.hpp"

#include <algorithm>

#include "engine/graph/route.hpp"
#include "model/payoffs.hpp"

namespace whowins::engine {
namespace {

/// The positions that best play reaches, each with its one move. Each question is a new set of payoffs on it.
class Chain {
public:
    Chain(const Graph& graph, const GraphValues& values, Index roots, Watch& watch)
        : source_(graph),
          precision_(values.is_exact() ? Precision::automatic : Precision::bounded),
          watch_(watch) {
        std::vector<Index> number(graph.size(), no_index);
        std::vector<Index> queue(roots);
        for (Index root = 0; root < roots; ++root) queue[root] = number[root] = root;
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
        for (Index component = 0; components.cyclic && component < components.size(); ++component) {
            const std::span<const Index> members = components.members(component);
            const auto can_leave = [&](Index position) {
                const std::span<const Edge> edges = chain_.edges_from(position);
                return std::any_of(edges.begin(), edges.end(), [&](Edge edge) {
                    return edge.ends() || components.of_node[edge.target] != component;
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
    GraphValues expect(bool is_probability, const Count& count) {
        chain_.steps.clear();
        for (const Step& step : source_.steps) {
            for (const int length : {0, 1}) {
                chain_.steps.push_back(
                    {step.probability, std::vector<Rational>(count(step.ending, length) ? 1 : 0, 1)});
            }
        }
        return {chain_, {1, true, is_probability}, 0, precision_, watch_};
    }

private:
    const Graph& source_;
    Precision precision_;
    Watch& watch_;
    Graph chain_;
};

}  // namespace

Forecast forecast_of_graph(const Ledger& ledger, const Graph& graph, const KeyIndex& keys,
                           const GraphValues& values, Watch& watch) {
    Chain chain(graph, values, count_roots(ledger, keys), watch);
    const bool endless = chain.may_be_endless();
    const auto decides = [](Ending ending) { return ending && ending.kind != Ending::Kind::draw; };
    std::optional<GraphValues> moves;
    std::optional<GraphValues> decided;
    std::vector<GraphValues> wins;
    if (!endless) moves = chain.expect(false, [](Ending /*ending*/, int length) { return length == 1; });
    if (ledger.for_prize && (endless || chain.has_ending(Ending::Kind::draw)))
        decided = chain.expect(true, [&](Ending ending, int /*length*/) { return decides(ending); });
    for (std::size_t player = 0; ledger.for_prize && !ledger.one_value && player < ledger.players; ++player) {
        wins.push_back(chain.expect(true, [&](Ending ending, int /*length*/) {
            return decides(ending) && prize_shares(ending, ledger.players)[player] != 0;
        }));
    }
    Forecast total;
    for (const Outcome<Key>& start : ledger.game.start()) {
        if (start.ending) continue;
        const Index root = keys.find(ledger.stored(start.next));
        Forecast part{{},
                      decided ? 1 - decided->at(root)[0] : 0,
                      moves ? std::optional(moves->at(root)[0]) : std::nullopt};
        for (const GraphValues& chance : wins) part.wins.push_back(chance.at(root)[0]);
        if (ledger.for_prize && ledger.one_value)
            part.wins = chances_of_winning(ledger.payoffs(ledger.game.mover(start.next), values.at(root)),
                                           part.undecided);
        total.add(start.probability, part);
    }
    return total;
}

}  // namespace whowins::engine

// Solves a game whose every move is stored: by retrograde analysis if its results are forced, and otherwise
// one component at a time.
#include <algorithm>
#include <set>

#include "engine/graph/explorer.hpp"
#include "engine/graph/route.hpp"
#include "engine/graph/valuation.hpp"
#include "engine/saved/writer.hpp"
#include "engine/verdict.hpp"
#include "model/payoffs.hpp"
#include "numbers/words.hpp"

namespace whowins::engine {
namespace {

/// A graph solved in the arithmetic that its precision and size call for. Throws a `BadCycle`.
class GraphValues {
public:
    /// It is an error if one of the first `roots` positions is hopeless.
    GraphValues(const Graph& graph, Stakes stakes, Index roots, Precision precision, Watch& watch);

    /// The values kept for a position; none if it is hopeless.
    [[nodiscard]] std::vector<Number> at(Index position) const;
    [[nodiscard]] bool is_exact() const { return bounds_.empty(); }

    std::vector<Index> played;
    bool cyclic = false;
    bool has_telling_ties = false;
    bool has_other_equilibria = false;
    bool can_stall = false;

private:
    template <class Value>
    std::vector<Value> solve(const Graph& graph, const Components& components, Index roots, bool at_any_cost,
                             Watch& watch);

    Stakes stakes_;
    Flags hopeless_;
    std::vector<Rational> exact_;
    std::vector<Interval> bounds_;
};

bool has_large_cycles(const Graph& graph, const Components& components) {
    std::size_t total = 0;
    for (std::size_t component = 0; graph.has_chance && components.cyclic && component < components.size();
         ++component) {
        const std::span<const Index> members = components.members(component);
        const auto has_chance = [&](Index position) {
            return graph.edges_from(position).size() >
                   graph.first_move[position + 1] - graph.first_move[position];
        };
        if (members.size() == 1 || std::none_of(members.begin(), members.end(), has_chance)) continue;
        if (members.size() > large_cycle || (total += members.size()) > large_cycles_in_all) return true;
    }
    return false;
}

template <class Value>
std::vector<Value> GraphValues::solve(const Graph& graph, const Components& components, Index roots,
                                      bool at_any_cost, Watch& watch) {
    watch.begin("solving", "positions", graph.size());
    Valuation<Value> valuation(graph, components, stakes_, at_any_cost, watch);
    for (Index root = 0; root < roots; ++root) {
        if (valuation.hopeless[root]) valuation.fail_hopeless(root);
    }
    played = std::move(valuation.played);
    hopeless_ = std::move(valuation.hopeless);
    has_telling_ties = valuation.has_telling_ties;
    has_other_equilibria = valuation.has_other_equilibria;
    can_stall = valuation.can_stall;
    return std::move(valuation.values);
}

GraphValues::GraphValues(const Graph& graph, Stakes stakes, Index roots, Precision precision, Watch& watch)
    : stakes_(stakes) {
    const Components components = find_components(graph, watch);
    cyclic = components.cyclic;
    if (precision == Precision::exact ||
        (precision == Precision::automatic && !has_large_cycles(graph, components))) {
        try {
            exact_ = solve<Rational>(graph, components, roots, precision == Precision::exact, watch);
            return;
        } catch (const TooCostly&) {
            exact_.clear();
        }
    }
    try {
        bounds_ = solve<Interval>(graph, components, roots, true, watch);
        if (std::all_of(bounds_.begin(), bounds_.end(), std::mem_fn(&Interval::is_tight))) return;
    } catch (const NeedsExact&) {
        bounds_.clear();
    }
    bounds_ = {};
    exact_ = solve<Rational>(graph, components, roots, true, watch);
}

std::vector<Number> GraphValues::at(Index position) const {
    std::vector<Number> kept;
    for (std::size_t at = position * stakes_.width; !hopeless_[position] && kept.size() < stakes_.width;
         ++at) {
        if (is_exact()) {
            kept.emplace_back(exact_[at]);
        } else {
            kept.push_back(bounds_[at].low == bounds_[at].high ? Rational::from_double(bounds_[at].low)
                                                               : bounds_[at].number());
        }
    }
    return kept;
}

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

// Follows the moves played from the starts, and solves the chain of chance that remains.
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

/// Writes a graph as one layer. `add_row(key, position, rows)` may be called on any thread.
void write_positions(SolutionWriter& writer, const KeyIndex& positions, std::size_t words, std::size_t width,
                     Watch& watch, const std::function<void(KeyView, Index, Rows&)>& add_row) {
    Keys sorted;
    watch.expect(positions.all().size_bytes());
    sorted.append(positions.all());
    sort_keys(sorted, words, watch.threads(), watch);
    writer.add_layer(0, {}, positions.size(), [&](std::size_t first, std::size_t count) {
        SolutionWriter::Block block{{}, {width}};
        block.keys.append(sorted.slice(first * words, (first + count) * words));
        for (std::size_t place = first; place < first + count; ++place) {
            const KeyView key = key_at(sorted.all(), place, words);
            add_row(key, positions.find(key), block.rows);
            if (place % batch_lanes == 0) watch.advance();
        }
        return block;
    });
}

class VerdictSolution final : public Solution {
public:
    VerdictSolution(const Traits& traits, const Ledger& ledger, Graph graph, KeyIndex keys, Watch& watch)
        : Solution(traits),
          ledger_(ledger),
          keys_(std::move(keys)),
          verdicts_(graph.size(), -decided),
          watch_(watch) {
        Retrograde retrograde(graph.size(), watch);
        for (Index position = 0; position < graph.size(); ++position) {
            for (const Edge edge : graph.edges_from(position)) {
                const Step& step = graph.steps[edge.step];
                if (!edge.ends()) retrograde.add_moves(0, position, only_lane, &edge.target, step.flips);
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

    void write(SolutionWriter* writer) const override {
        writer->describe(traits, ledger_, {}, {});
        write_positions(*writer, keys_, ledger_.words, 1, watch_,
                        [&](KeyView /*key*/, Index position, Rows& rows) {
                            rows.words.push_back(folded(verdicts_[position]));
                        });
    }

private:
    Ledger ledger_;
    KeyIndex keys_;
    BigArray<Verdict> verdicts_;
    Watch& watch_;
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
        // A folded solution is kept only if any best move will do, and the real position has its own first.
        if (traits.folded) return std::nullopt;
        const std::vector<Lead> wanted = leads_of(values_.played[keys_.find(ledger_.stored(position))]);
        for (std::size_t index = 0; index < turn.moves.size(); ++index) {
            if (leads_of(ledger_.game.mover(position), turn.moves[index]) == wanted) return index;
        }
        fail_unreached();
    }

    [[nodiscard]] Forecast forecast() const override {
        return forecast_of_graph(ledger_, graph_, keys_, values_, watch_);
    }

    void write(SolutionWriter* writer) const override {
        const std::size_t values = ledger_.width;
        const std::size_t width = values * cells_of_number + 2;
        writer->describe(traits, ledger_, {Columns::Kind::numbers, values, values, values, width}, {},
                         tells_forecast() ? std::optional(forecast()) : std::nullopt);
        const auto move_at = [&](KeyView position) {
            return from_word(
                traits.folded ? 0 : chosen(position, ledger_.game.turn(position, false)).value_or(0));
        };
        write_positions(
            *writer, keys_, ledger_.words, width, watch_, [&](KeyView key, Index position, Rows& rows) {
                const std::vector<Number> kept = values_.at(position);
                for (std::size_t column = 0; column < values; ++column)
                    std::ranges::move(cells_of(kept.empty() ? std::nullopt : std::optional(kept[column])),
                                      std::back_inserter(rows.longs));
                rows.longs.push_back(move_at(key));
                Key image(key.begin(), key.end());
                if (ledger_.mirrored) ledger_.batch->mirror(image);
                rows.longs.push_back(ledger_.mirrored ? move_at(image) : mpz_class(0));
            });
    }

private:
    /// What an outcome does, and then its probability.
    using Lead = std::pair<std::tuple<Index, std::vector<Rational>, Ending::Kind, int, bool>, Rational>;

    static Lead lead(Index target, Step step) {
        if (std::ranges::all_of(step.payoff, [](const Rational& amount) { return amount == 0; }))
            step.payoff.clear();
        return {{step.ending ? no_index : target, std::move(step.payoff), step.ending.kind,
                 step.ending.player, step.flips},
                step.probability};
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

    [[nodiscard]] std::vector<Lead> leads_of(int mover, Move<Key> move) const {
        turn_discounts_into_chance(move.outcomes);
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
                {ledger.width, ledger.players == 1, ledger.for_prize, ledger.classes != nullptr},
                count_roots(ledger, keys),
                precision,
                watch};
    } catch (BadCycle& bad) {
        Route route(ledger, graph, keys, bad.position);
        // Once round may only reach an image of the position, and not every image need come again.
        const auto go_round = [&](Route& on) {
            for (const Index edge : bad.edges) on.follow(edge);
        };
        Route scout = route;
        for (std::set<Key> seen; seen.insert(scout.position()).second;) go_round(scout);
        while (route.position() != scout.position()) go_round(route);
        bad.error.notes = route.take_notes();
        do {
            go_round(route);
        } while (route.position() != scout.position());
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
    traits.is_exact = values.is_exact();
    traits.has_chance = traits.has_chance && task.ledger.may_draw;
    traits.cyclic = values.cyclic;
    traits.has_telling_ties = values.has_telling_ties;
    traits.has_other_equilibria = values.has_other_equilibria;
    traits.can_stall = values.can_stall;
    return std::make_unique<ValueSolution>(traits, task.ledger, std::move(graph), std::move(keys),
                                           std::move(values), task.watch);
}

}  // namespace whowins::engine

#include "families/together/stage_values.hpp"

#include <algorithm>

namespace whowins::together {
namespace {

// The bounds are proved in doubles. Whoever follows the mixes needs fractions that add to exactly 1.
Mix mix_in_fractions(const std::vector<double>& shares) {
    constexpr std::int64_t whole = std::int64_t{1} << 52;
    const auto largest = static_cast<Index>(std::ranges::max_element(shares) - shares.begin());
    std::vector<std::int64_t> parts(shares.size());
    parts[largest] = whole;
    for (Index choice = 0; choice < shares.size(); ++choice) {
        if (choice == largest) continue;
        parts[choice] = std::llround(shares[choice] * whole);
        parts[largest] -= parts[choice];
    }
    Mix mix;
    for (Index choice = 0; choice < shares.size(); ++choice) {
        if (parts[choice] > 0) mix.emplace_back(choice, Rational(parts[choice], whole));
    }
    return mix;
}

}  // namespace

template <class Value>
StageValues<Value>::StageValues(const StageGraph& graph, Watch& watch)
    : width(has_one_value(graph.players, graph.game.scoring()) ? 1 : graph.players),
      graph_(graph),
      watch_(watch) {
    for (const Terms& terms : graph_.terms) {
        const Rational weight = terms.probability * terms.discount;
        weights_.emplace_back(weight);
        is_plain_.push_back(weight == 1 && terms.earnings.empty());
        for (std::size_t which = 0; which < width; ++which)
            payoffs_.emplace_back(terms.earnings.empty() ? 0 : terms.probability * terms.earnings[which]);
    }
    watch.expect(graph_.size() * width * sizeof(Value));
    values_.resize(graph_.size() * width);
}

template <class Value>
void StageValues<Value>::fill_cells(Index position, std::vector<Value>& cells) const {
    const std::span<const StageGraph::Edge> edges = graph_.edges_from(position);
    watch_.expect(edges.size() * width * sizeof(Value));
    cells.resize(edges.size() * width);
    Value* cell = cells.data();
    bool is_first = true;
    for (const StageGraph::Edge edge : edges) {
        for (std::size_t which = 0; which < width; ++which) {
            const Value& payoff = payoffs_[edge.terms * width + which];
            Value worth = edge.target == engine::no_index ? payoff
                          : is_plain_[edge.terms]
                              ? values_[edge.target * width + which]
                              : payoff + weights_[edge.terms] * values_[edge.target * width + which];
            cell[which] = is_first ? std::move(worth) : cell[which] + worth;
        }
        is_first = edge.is_last;
        cell += is_first ? width : 0;
    }
    cells.resize(cell - cells.data());
}

template <class Value>
void StageValues<Value>::solve_stage(Index position, Room& room, std::span<Value> value,
                                     Profile* mixes) const {
    fill_cells(position, room.cells);
    const Sizes sizes = graph_.sizes(position);
    if constexpr (std::is_same_v<Value, Interval>) {
        value[0] = room.minimax.solve(room.cells, sizes[1], watch_);
        if (mixes != nullptr)
            *mixes = {mix_in_fractions(room.minimax.row_mix), mix_in_fractions(room.minimax.column_mix)};
    } else {
        std::optional<StageResult> result = width == 1
                                                ? solve_constant_sum(std::move(room.cells), sizes, watch_)
                                                : solve_general_sum(room.cells, sizes, watch_);
        if (!result) {
            throw graph_.placed(
                {ErrorCode::unsupported,
                 "three or more players choose at once here, and no pure choices are an equilibrium",
                 "mixes of three players can be irrational; for one such choice, 'convert' the game to .nfg "
                 "and solve that"},
                position);
        }
        std::ranges::move(result->value, value.begin());
        if (mixes != nullptr) *mixes = std::move(result->mixes);
    }
}

template <class Value>
Profile StageValues<Value>::mixes(Index position) const {
    if (const auto kept = kept_.find(position); kept != kept_.end()) return kept->second;
    Room room;
    std::vector<Value> value(width);
    Profile found;
    solve_stage(position, room, value, &found);
    return found;
}

template <class Value>
void StageValues<Value>::keep(Index position, Profile mixes) {
    const std::lock_guard lock(keeping_);
    kept_[position] = std::move(mixes);
}

template class StageValues<Rational>;
template class StageValues<Interval>;

}  // namespace whowins::together

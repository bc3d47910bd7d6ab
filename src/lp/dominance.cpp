// A mix of the other strategies beats one everywhere exactly if the game of their differences has a positive
// value.
#include "lp/dominance.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "lp/equilibria.hpp"

namespace whowins::lp {
namespace {

std::optional<Mix> find_dominating(const StrategicGame& game, std::size_t player, std::uint32_t strategy,
                                   std::vector<std::uint32_t> others, const std::vector<std::size_t>& against,
                                   bool may_mix, Watch& watch) {
    std::erase(others, strategy);
    const std::size_t stride = game.stride(player);
    const auto payoff = [&](std::uint32_t own, std::size_t cell) -> const Rational& {
        return game.payoff(cell + own * stride, player);
    };
    for (const std::uint32_t other : others) {
        const auto is_better = [&](std::size_t cell) { return payoff(other, cell) > payoff(strategy, cell); };
        if (std::ranges::all_of(against, is_better)) return Mix{{other, 1}};
    }
    watch.advance();
    if (!may_mix || others.size() < 2) return std::nullopt;
    Matrix gains(others.size(), against.size());
    for (std::size_t row = 0; row < gains.rows; ++row) {
        for (std::size_t column = 0; column < gains.columns; ++column)
            gains(row, column) = payoff(others[row], against[column]) - payoff(strategy, against[column]);
    }
    Minimax best = solve_zero_sum(gains, watch);
    if (best.value <= 0) return std::nullopt;
    for (auto& entry : best.optimal[0]) entry.first = others[entry.first];
    return best.optimal[0];
}

}  // namespace

std::vector<std::size_t> cells_against(const StrategicGame& game, const Support& support,
                                       std::size_t player) {
    std::vector<std::size_t> cells{0};
    for (std::size_t other = 0; other < support.size(); ++other) {
        if (other == player) continue;
        const std::vector<std::size_t> earlier = std::exchange(cells, {});
        const std::size_t stride = game.stride(other);
        for (const std::uint32_t strategy : support[other]) {
            for (const std::size_t cell : earlier) cells.push_back(cell + strategy * stride);
        }
    }
    return cells;
}

Reduction remove_dominated(const StrategicGame& game, bool tries_mixtures, Watch& watch) {
    Reduction reduction;
    Support& kept = reduction.kept;
    for (const Strings& own : game.strategies) {
        kept.emplace_back(own.size());
        std::iota(kept.back().begin(), kept.back().end(), 0);
    }
    const auto remove_some = [&](bool may_mix) {
        const std::size_t before = reduction.removals.size();
        for (std::size_t player = 0; player < kept.size(); ++player) {
            const std::vector<std::size_t> against = cells_against(game, kept, player);
            for (const std::uint32_t strategy : std::vector(kept[player])) {
                std::optional<Mix> by =
                    find_dominating(game, player, strategy, kept[player], against, may_mix, watch);
                if (!by) continue;
                reduction.removals.push_back({player, strategy, std::move(*by)});
                std::erase(kept[player], strategy);
            }
        }
        return reduction.removals.size() > before;
    };
    while (remove_some(false) || (tries_mixtures && remove_some(true))) watch.advance();
    return reduction;
}

}  // namespace whowins::lp

#include "check/pure_cells.hpp"

#include <algorithm>

namespace whowins::check {

std::vector<std::size_t> stable_cells(const StrategicGame& game, Watch& watch) {
    std::vector<bool> is_left(game.cells());
    std::size_t step = 1;
    for (std::size_t player = 0; player < game.players.size(); ++player) {
        const std::size_t span = step * game.strategies[player].size();
        for (std::size_t first = 0; first < game.cells(); ++first) {
            if (first % span >= step) continue;
            Rational best = game.payoff(first, player);
            for (std::size_t cell = first; cell < first + span; cell += step)
                best = std::max(best, game.payoff(cell, player));
            for (std::size_t cell = first; cell < first + span; cell += step)
                is_left[cell] = is_left[cell] || game.payoff(cell, player) < best;
            watch.advance();
        }
        step = span;
    }
    std::vector<std::size_t> cells;
    for (std::size_t cell = 0; cell < game.cells(); ++cell) {
        if (!is_left[cell]) cells.push_back(cell);
    }
    return cells;
}

std::pair<Rational, Rational> pure_guarantees(const StrategicGame& game) {
    const std::size_t rows = game.strategies[0].size();
    std::vector<Rational> worst;
    std::vector<Rational> best;
    for (std::size_t cell = 0; cell < game.cells(); ++cell) {
        const Rational& payoff = game.payoff(cell, 0);
        if (cell < rows) worst.push_back(payoff);
        if (cell % rows == 0) best.push_back(payoff);
        worst[cell % rows] = std::min(worst[cell % rows], payoff);
        best.back() = std::max(best.back(), payoff);
    }
    return {std::ranges::max(worst), std::ranges::min(best)};
}

}  // namespace whowins::check

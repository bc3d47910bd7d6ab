#include "model/strategic_game.hpp"

#include <fmt/format.h>

#include <numeric>

namespace whowins {

std::size_t StrategicGame::stride(std::size_t player) const {
    std::size_t cells = 1;
    for (std::size_t earlier = 0; earlier < player; ++earlier) cells *= strategies[earlier].size();
    return cells;
}

std::string StrategicGame::name(std::size_t player, std::size_t strategy) const {
    const std::string& label = strategies[player][strategy];
    const char* kind = players.size() != 2 ? "strategy" : player == 0 ? "row" : "column";
    if (label.empty()) return fmt::format("{} {}", kind, strategy + 1);
    return label.find_first_not_of("0123456789./-") == std::string::npos ? fmt::format("\"{}\"", label)
                                                                         : shorten(label);
}

Matrix StrategicGame::own_matrix(std::size_t player) const {
    Matrix matrix(strategies[player].size(), strategies[1 - player].size());
    const std::size_t own_stride = stride(player);
    const std::size_t other_stride = stride(1 - player);
    for (std::size_t own = 0; own < matrix.rows; ++own) {
        for (std::size_t other = 0; other < matrix.columns; ++other)
            matrix(own, other) = payoff(own * own_stride + other * other_stride, player);
    }
    return matrix;
}

std::optional<Rational> StrategicGame::constant_sum() const {
    if (players.size() != 2) return std::nullopt;
    Rational sum = payoffs[0] + payoffs[1];
    for (std::size_t cell = 1; cell < cells(); ++cell) {
        if (sum == 0 ? payoff(cell, 0) != -payoff(cell, 1) : payoff(cell, 0) + payoff(cell, 1) != sum)
            return std::nullopt;
    }
    return sum;
}

std::vector<bool> StrategicGame::best_responses(std::size_t player) const {
    const std::size_t stride = this->stride(player);
    const std::size_t span = stride * strategies[player].size();
    std::vector<bool> best(cells());
    for (std::size_t block = 0; block < best.size(); block += span) {
        for (std::size_t first = block; first < block + stride; ++first) {
            const Rational* most = &payoff(first, player);
            for (std::size_t cell = first; cell < block + span; cell += stride)
                most = &std::max(*most, payoff(cell, player));
            for (std::size_t cell = first; cell < block + span; cell += stride)
                best[cell] = payoff(cell, player) == *most;
        }
    }
    return best;
}

std::vector<std::size_t> StrategicGame::pure_equilibria(Watch& watch) const {
    std::vector<std::size_t> stable(cells());
    std::iota(stable.begin(), stable.end(), 0);
    for (std::size_t player = 0; player < players.size(); ++player) {
        std::erase_if(stable, [best = best_responses(player)](std::size_t cell) { return !best[cell]; });
        watch.advance();
    }
    return stable;
}

Profile StrategicGame::profile_of(std::size_t cell) const {
    Profile profile;
    for (const Strings& own : strategies)
        profile.push_back({{std::exchange(cell, cell / own.size()) % own.size(), 1}});
    return profile;
}

}  // namespace whowins

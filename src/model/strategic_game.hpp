#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "numbers/linear_system.hpp"

namespace whowins {

/// The strategies that are played, ascending, with their probabilities.
using Mix = SparseRow;
/// A mix for each player.
using Profile = std::vector<Mix>;

struct Matrix {
    Matrix(std::size_t rows, std::size_t columns) : rows(rows), columns(columns), cells(rows * columns) {}

    Rational& operator()(std::size_t row, std::size_t column) { return cells[row * columns + column]; }
    const Rational& operator()(std::size_t row, std::size_t column) const {
        return cells[row * columns + column];
    }

    std::size_t rows;
    std::size_t columns;
    std::vector<Rational> cells;
};

/// Everyone chooses at once. Cells are numbered with the first player's strategy changing fastest.
struct StrategicGame {
    [[nodiscard]] std::size_t cells() const { return payoffs.size() / players.size(); }
    [[nodiscard]] const Rational& payoff(std::size_t cell, std::size_t player) const {
        return payoffs[cell * players.size() + player];
    }
    /// The cells between neighbouring strategies of a player.
    [[nodiscard]] std::size_t stride(std::size_t player) const;
    /// Its label, or "row 2", "column 3" or "strategy 1".
    [[nodiscard]] std::string name(std::size_t player, std::size_t strategy) const;

    /// For two players: one's payoffs, with their own strategies as the rows.
    [[nodiscard]] Matrix own_matrix(std::size_t player) const;
    /// What two players' payoffs add to, if that is the same in every cell.
    [[nodiscard]] std::optional<Rational> constant_sum() const;

    /// For each cell, whether the player could do no better alone.
    [[nodiscard]] std::vector<bool> best_responses(std::size_t player) const;
    /// The cells that are everyone's best response.
    [[nodiscard]] std::vector<std::size_t> pure_equilibria(Watch& watch) const;
    [[nodiscard]] Profile profile_of(std::size_t cell) const;

    std::string title;
    Strings players;
    std::vector<Strings> strategies;  ///< Labels, which may be empty or repeat.
    std::vector<Rational> payoffs;
};

}  // namespace whowins

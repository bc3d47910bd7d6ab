#pragma once

#include <optional>
#include <vector>

#include "model/strategic_game.hpp"
#include "whowins/options.hpp"

namespace whowins::matrix {

/// What each side of a constant-sum game can make sure of without mixing, in the row player's payoffs.
struct Saddles {
    explicit Saddles(const Matrix& payoffs);

    std::vector<Rational> row_minima;
    std::vector<Rational> column_maxima;
    Rational maximin;
    Rational minimax;
    /// Every pair of these is a saddle point; both are empty if there is none.
    std::vector<std::uint32_t> rows;
    std::vector<std::uint32_t> columns;
};

struct Equilibrium {
    Profile profile;
    std::vector<Rational> value{};
    std::size_t component = 0;
};

enum class Scope : std::uint8_t { one, all_extreme, all_pure };

struct Result {
    Scope scope = Scope::one;
    std::vector<Equilibrium> equilibria{};  ///< Each is confirmed by exact best responses.
    std::optional<Rational> constant_sum{};
    std::optional<Saddles> saddles{};  ///< These two are for a constant sum.
    std::vector<Rational> value{};
};

Result solve(const StrategicGame& game, Equilibria wanted, Watch& watch);

}  // namespace whowins::matrix

#pragma once

#include <array>
#include <vector>

#include "families/combinatorial/forms.hpp"

namespace whowins::combinatorial {

/// A stop as a function of the tax on each move: straight between its corners, and level past the last.
struct Wall {
    struct Corner {
        Rational tax;
        Rational stop;
    };

    [[nodiscard]] Rational at(const Rational& tax) const;

    std::vector<Corner> corners;  ///< The first has no tax.
};

struct Thermograph {
    Rational mean;
    Rational temperature;
    std::array<Wall, 2> walls;  ///< If Left starts, and if Right does.
    /// What each player's best option is worth to them before their own move is taxed; empty for a named
    /// value.
    std::array<Wall, 2> best_options{};
};

Thermograph thermograph_of(const Forms& forms, FormId form, Watch& watch);

}  // namespace whowins::combinatorial

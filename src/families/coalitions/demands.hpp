#pragma once

#include <cstddef>
#include <vector>

#include "lp/program.hpp"
#include "model/coalition_game.hpp"

namespace whowins::coalitions {

/// A linear program in the players' shares, in which coalitions demand their worth. Few of the 2^n demands
/// matter, so a row is added only once a solution has failed to meet it.
class Demands {
public:
    struct Optimum {
        Rational value;
        Split split;
        std::vector<WeightedCoalition> binding;  ///< The demands that have a positive dual.
        std::vector<WeightedCoalition> terms;    ///< The rows of `require` whose dual is not 0.
    };

    /// Those coalitions make demands that are `open`. With an allowance, one more variable is taken off each.
    Demands(const CoalitionGame& game, std::vector<Coalition> open, bool has_allowance, Watch& watch);

    /// Adds a row on what a coalition gets, to which no allowance applies.
    void require(Coalition coalition, lp::Sense sense, const Rational& amount);
    /// The least of a weighted sum of the shares, and then the allowance. There must be one.
    Optimum minimise(const std::vector<Rational>& weights);

private:
    struct Row {
        Coalition coalition;
        bool is_demand;
    };

    void add_row(Row row, lp::Sense sense, const Rational& amount);
    [[nodiscard]] std::vector<Coalition> worst_treated(const std::vector<Rational>& solution) const;

    const CoalitionGame& game_;
    std::vector<Coalition> open_;
    bool has_allowance_;
    Watch& watch_;
    lp::Program program_;
    lp::Basis basis_;
    std::vector<Row> rows_;
};

/// Every coalition but the empty one and that of all.
std::vector<Coalition> proper_coalitions(const CoalitionGame& game);

}  // namespace whowins::coalitions

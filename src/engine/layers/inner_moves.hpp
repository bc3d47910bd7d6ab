#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/layers/backward.hpp"

namespace whowins::engine {

/// The moves of one batch of a layer, in doubles. A choice is a move: a constant for each column, which holds
/// its gains and all that it reaches in higher layers, and links to positions of its own layer.
struct Choices {
    enum Flag : std::uint8_t {
        leaves = 1,
        earns = 2,  ///< Along a link; a lone player's costs do not count.
    };

    std::vector<Index> first_choice{0};
    std::vector<Index> first_link{0};
    std::vector<std::uint8_t> flags;
    std::vector<double> constants;
    std::vector<Index> targets;
    std::vector<double> weights;  ///< The probability, negative where the mover changes.
};

/// Fills the rows of a layer from the choices of its batches, and adds to the errors. Throws `Unsuitable`.
void solve_inner_moves(const Layers& layers, const Tally& tally, std::vector<Choices>& batches,
                       const Keys& keys, double* rows, Errors& errors, Remarks& remarks);

}  // namespace whowins::engine

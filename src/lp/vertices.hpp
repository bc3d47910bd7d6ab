#pragma once

#include <cstdint>
#include <vector>

#include "model/strategic_game.hpp"

namespace whowins::lp {

/// The vertices other than 0 of {z >= 0: cells · z <= 1}, each once. A vertex is known by its labels: a bit
/// for each variable that is 0, then one for each row that is tight.
struct Vertices {
    [[nodiscard]] std::size_t size() const { return labels.size() / words; }
    [[nodiscard]] bool has(std::size_t vertex, std::size_t label) const {
        return (labels[vertex * words + label / 64] >> label % 64 & 1) != 0;
    }

    std::size_t words;
    std::vector<std::uint64_t> labels{};
    std::vector<std::uint64_t>
        bases{};  ///< For each vertex, as many of its labels as there are variables, which fix it.
};

/// The cells are positive whole numbers.
Vertices list_vertices(const Matrix& cells, Watch& watch);
/// A vertex, scaled to add to 1.
Mix mix_at(const Matrix& cells, const Vertices& vertices, std::size_t vertex, Watch& watch);

}  // namespace whowins::lp

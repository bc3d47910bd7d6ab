#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/big_array.hpp"
#include "engine/components.hpp"
#include "engine/ledger.hpp"
#include "engine/store/key_index.hpp"

namespace whowins::engine {

struct Edge {
    /// Targets from here up are endings, numbered by final position where those are counted.
    static constexpr Index first_ending = Index{1} << 31;

    Index target;
    Index step;

    [[nodiscard]] bool ends() const { return target >= first_ending; }
};
static_assert(sizeof(Edge) == 8);

/// Positions, their moves in written order, and each move's outcomes. The start's positions come first.
struct Graph {
    struct Mover {
        std::uint16_t player : 15;
        std::uint16_t stuck : 1;
    };

    [[nodiscard]] Index size() const { return static_cast<Index>(movers.size()); }
    [[nodiscard]] std::span<const Edge> outcomes(Index move) const {
        return edges.slice(first_edge[move], first_edge[move + 1]);
    }
    /// The outcomes of all its moves.
    [[nodiscard]] std::span<const Edge> edges_from(Index position) const {
        return edges.slice(first_edge[first_move[position]], first_edge[first_move[position + 1]]);
    }
    /// How many moves an edge counts for: a `stuck` that ends the game is none.
    [[nodiscard]] Index length(Index position, Edge edge) const {
        return movers[position].stuck != 0 && edge.ends() ? 0 : 1;
    }

    BigArray<Mover> movers;
    BigArray<Index> first_move{1, 0};  ///< One more than there are positions.
    BigArray<Index> first_edge{1, 0};  ///< One more than there are moves.
    BigArray<Edge> edges;
    std::vector<Step> steps;
    bool has_chance = false;
};

/// Of the positions that are expanded so far.
Components find_components(const Graph& graph, Watch& watch);
bool is_cycle(const Graph& graph, std::span<const Index> component);

}  // namespace whowins::engine

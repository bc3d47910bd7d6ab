// How play comes to a position, in the words of the game, for errors.
#pragma once

#include <string>

#include "base/text.hpp"
#include "engine/graph/graph.hpp"
#include "whowins/error.hpp"

namespace whowins::engine {

/// Follows stored edges through the real game, in which no position is mirrored, and notes the moves.
class Route {
public:
    /// A shortest way from the start. The graph need only be complete up to `position`.
    Route(const Ledger& ledger, const Graph& graph, const KeyIndex& keys, Index position);

    /// Makes the move that has this edge.
    void follow(Index edge);
    /// "position: ..." and "reached by: ...". The moves are then forgotten.
    Strings take_notes();
    /// The moves since then, with runs and a long middle abridged.
    [[nodiscard]] std::string moves() const;
    [[nodiscard]] const Key& position() const { return position_; }

private:
    const Ledger& ledger_;
    const Graph& graph_;
    const KeyIndex& keys_;
    Key position_;
    std::vector<std::pair<std::string, std::uint64_t>> runs_;
};

/// How many positions the game can start in; they have the first numbers.
Index count_roots(const Ledger& ledger, const KeyIndex& keys);

[[noreturn]] void rethrow_with_route(const Ledger& ledger, const Graph& graph, const KeyIndex& keys,
                                     Index position, Error error);

}  // namespace whowins::engine

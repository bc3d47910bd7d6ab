// Minimax as a course teaches it: depth first, in a fixed order, with no memory of positions.
#pragma once

#include <functional>
#include <memory>

#include "base/watch.hpp"
#include "document/supplement.hpp"
#include "model/walk.hpp"
#include "whowins/options.hpp"

namespace whowins::lookahead {

/// A game for one player, or for two with a constant sum, in which nothing is hidden.
struct Contest {
    Strings players;
    std::function<std::unique_ptr<Walk>()> walk;
    const Game* game = nullptr;  ///< To draw its positions; null for a tree. `walk` keeps it alive.
};

/// The trace as an answer holds it. `value` is what the root comes to.
struct Trace {
    Rational value;
    Supplement supplement;
};

/// Its picture is `depth` moves deep, or else as deep as stays readable.
Trace trace_alpha_beta(const Contest& contest, AlphaBeta order, std::optional<std::size_t> depth,
                       Watch& watch);
/// The whole tree with its minimax values, without cuts. Throws if it is too large to draw.
Diagram draw_minimax(const Contest& contest, std::size_t depth, Watch& watch);

}  // namespace whowins::lookahead

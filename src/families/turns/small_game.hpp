// Views of a whole game, for one with cycles that is small enough to show.
#pragma once

#include <optional>

#include "document/document.hpp"
#include "families/turns/analysis.hpp"

namespace whowins::turns {

/// The equations that the values solve, with their solution; empty if there are too many.
Document explain_equations(const Analysis& analysis);
/// Where the values after the first move come from; empty if that would take more than a page.
Document explain_positions(const Analysis& analysis);

/// Each position once, so that cycles show; cut where there are too many.
Diagram draw_game_graph(const Analysis& analysis);

}  // namespace whowins::turns

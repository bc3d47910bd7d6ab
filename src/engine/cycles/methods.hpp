// Two ways to the values of an arena. Inside its end components nothing may be paid, except costs when
// there is no minimiser; and from every node there must be a way to avoid paying those forever.
#pragma once

#include <optional>
#include <vector>

#include "engine/cycles/arena.hpp"
#include "numbers/interval.hpp"

namespace whowins::engine {

/// Exact values, by strategy improvement. No link may flip.
std::vector<Rational> improve_strategies(const Arena& arena, const std::vector<Rational>& constants,
                                         Watch& watch);
/// Exact values when each node has one choice to follow.
std::vector<Rational> follow_exactly(const Arena& arena, const std::vector<Rational>& constants,
                                     const Strategy& strategy, Watch& watch);
Rational choice_value(const Arena& arena, Index choice, const Rational& constant,
                      const std::vector<Rational>& values);

/// Proved bounds, by iteration; nothing if they close too slowly. Links may flip only if play cannot stall.
std::optional<std::vector<Interval>> iterate_bounds(const Arena& arena,
                                                    const std::vector<Interval>& constants, bool can_stall,
                                                    Watch& watch);
Interval choice_value(const Arena& arena, Index choice, Interval constant,
                      const std::vector<Interval>& values);
/// The choices that look best after some rounds of plain iteration; nothing if that has not settled.
std::optional<Strategy> guess_strategy(const Arena& arena, const std::vector<Interval>& constants,
                                       Watch& watch);

/// Among the `best` choices, the first; but where always taking that would let play circle forever at a
/// node whose mover is owed more than 0, the first that gets nearer the way out. The maximiser is owed at
/// nodes that are `ahead`, the minimiser at those `behind`.
Strategy collect_value(const Arena& arena, const Flags& best, const Flags& ahead, const Flags& behind);

}  // namespace whowins::engine

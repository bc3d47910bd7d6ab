// The double description method. The splits that give each player their own worth are a simplex, and each
// other coalition's demand cuts a piece off it. New corners lie where the cut crosses an edge.
#include "families/coalitions/corners.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>

namespace whowins::coalitions {
namespace {

struct Corner {
    Split split;
    std::uint64_t tight = 0;  ///< A bit for each coalition so far that gets just its worth.
    Rational surplus{};       ///< Of the coalition that is now cutting.
};

std::uint64_t bit_of(Coalition coalition) { return std::uint64_t{1} << coalition; }

std::vector<Corner> corners_of_simplex(const CoalitionGame& game) {
    Corner least;
    Rational spare = game.total();
    for (std::size_t player = 0; player < game.players.size(); ++player) {
        spare -= least.split.emplace_back(game.worths[alone(player)]);
        least.tight |= bit_of(alone(player));
    }
    if (spare < 0) return {};
    if (spare == 0) return {least};
    std::vector<Corner> corners(game.players.size(), least);
    for (std::size_t player = 0; player < corners.size(); ++player) {
        corners[player].split[player] += spare;
        corners[player].tight ^= bit_of(alone(player));
    }
    return corners;
}

// Two corners share an edge just when no third lies on every face that both do.
bool share_edge(const std::vector<Corner>& corners, const Corner& one, const Corner& other) {
    const std::uint64_t shared = one.tight & other.tight;
    if (std::popcount(shared) + 2 < std::ssize(one.split)) return false;
    return std::ranges::count_if(
               corners, [&](const Corner& corner) { return (corner.tight & shared) == shared; }) == 2;
}

void cut(std::vector<Corner>& corners, Coalition coalition, const Rational& worth, Watch& watch) {
    for (Corner& corner : corners) {
        corner.surplus = -worth;
        for (std::size_t player = 0; player < corner.split.size(); ++player) {
            if (is_member(player, coalition)) corner.surplus += corner.split[player];
        }
    }
    std::vector<Corner> kept;
    for (const Corner& inner : corners) {
        if (inner.surplus.sign() < 0) continue;
        kept.push_back({inner.split, inner.tight | (inner.surplus == 0 ? bit_of(coalition) : 0)});
        if (inner.surplus == 0) continue;
        for (const Corner& outer : corners) {
            if (outer.surplus.sign() >= 0 || !share_edge(corners, inner, outer)) continue;
            Corner& crossing =
                kept.emplace_back(Corner{inner.split, (inner.tight & outer.tight) | bit_of(coalition)});
            const Rational way = inner.surplus / (inner.surplus - outer.surplus);
            for (std::size_t player = 0; player < inner.split.size(); ++player)
                crossing.split[player] += way * (outer.split[player] - inner.split[player]);
        }
        watch.advance();
    }
    corners = std::move(kept);
}

}  // namespace

std::vector<Split> core_corners(const CoalitionGame& game, Watch& watch) {
    assert(game.players.size() <= most_players_with_corners);
    std::vector<Corner> corners = corners_of_simplex(game);
    for (Coalition coalition = 1; coalition < game.all(); ++coalition) {
        if (!std::has_single_bit(coalition)) cut(corners, coalition, game.worths[coalition], watch);
    }
    std::vector<Split> splits;
    splits.reserve(corners.size());
    for (Corner& corner : corners) splits.push_back(std::move(corner.split));
    std::ranges::sort(splits);
    if (game.has_costs) std::ranges::reverse(splits);
    return splits;
}

}  // namespace whowins::coalitions

// Andrew's monotone chain, in exact fractions.
#include "families/matrix/concepts/plane.hpp"

#include <algorithm>
#include <cassert>

namespace whowins::matrix {
namespace {

/// More dots would only blacken the picture.
constexpr std::size_t most_plotted_cells = 2'000;

bool turns_left(const Payoffs& first, const Payoffs& second, const Payoffs& third) {
    return (second[0] - first[0]) * (third[1] - first[1]) > (second[1] - first[1]) * (third[0] - first[0]);
}

Polygon points_of_cells(const StrategicGame& game) {
    Polygon points;
    for (std::size_t cell = 0; cell < game.cells(); ++cell) points.push_back(payoffs_in(game, cell));
    return points;
}

// The corner that starts the point's edge of a frontier that has edges.
std::size_t edge_of(const Polygon& frontier, const Payoffs& point) {
    std::size_t corner = 0;
    while (corner + 2 < frontier.size() && frontier[corner + 1][0] < point[0]) ++corner;
    return corner;
}

}  // namespace

Polygon hull_of(Polygon points) {
    std::ranges::sort(points);
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() < 3) return points;
    Polygon hull;
    for (int side = 0; side < 2; ++side) {
        const std::size_t start = hull.size();
        for (const Payoffs& point : points) {
            while (hull.size() >= start + 2 && !turns_left(hull[hull.size() - 2], hull.back(), point))
                hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

FeasibleSet::FeasibleSet(const StrategicGame& game) : hull(hull_of(points_of_cells(game))) {
    Polygon corners = hull;
    std::ranges::sort(corners, std::greater());
    for (Payoffs& corner : corners) {
        if (frontier.empty() || corner[1] > frontier.back()[1]) frontier.push_back(std::move(corner));
    }
    // A corner of the lower side may be beaten only by lotteries.
    if (frontier.size() > 2) {
        std::erase_if(frontier, [right = frontier.front(), top = frontier.back()](const Payoffs& corner) {
            return turns_left(right, top, corner);
        });
    }
    std::ranges::reverse(frontier);
}

Rational FeasibleSet::rate_after(std::size_t corner) const {
    return (frontier[corner][1] - frontier[corner + 1][1]) / (frontier[corner + 1][0] - frontier[corner][0]);
}

Rational FeasibleSet::rate_at(const Payoffs& point) const {
    return frontier.size() == 1 ? 1 : rate_after(edge_of(frontier, point));
}

Lottery FeasibleSet::lottery_for(const StrategicGame& game, const Payoffs& point) const {
    const std::vector<std::size_t> cells = cells_in_order(game);
    const auto find = [&](const Payoffs& payoffs) {
        return std::ranges::find_if(cells, [&](std::size_t cell) {
            return game.payoff(cell, 0) == payoffs[0] && game.payoff(cell, 1) == payoffs[1];
        });
    };
    if (const auto alone = find(point); alone != cells.end()) return {{*alone, 1}};
    assert(frontier.size() > 1);
    const std::size_t corner = edge_of(frontier, point);
    const Rational share = (point[0] - frontier[corner][0]) / (frontier[corner + 1][0] - frontier[corner][0]);
    const auto left = find(frontier[corner]);
    const auto right = find(frontier[corner + 1]);
    Lottery lottery{{*left, 1 - share}, {*right, share}};
    if (right < left) std::swap(lottery[0], lottery[1]);
    return lottery;
}

Plot FeasibleSet::plot(const StrategicGame& game) const {
    Plot plot{"payoff to " + game.players[0], "payoff to " + game.players[1], {}};
    plot.frame = Plot::Frame::plane;
    plot.regions.push_back({"all lotteries", Tone::grey, to_points(hull)});
    if (frontier.size() > 1)
        plot.series.push_back({"efficient frontier", Tone::strong, true, to_points(frontier)});
    if (game.cells() <= most_plotted_cells)
        plot.series.push_back({"cells", Tone::grey, false, to_points(points_of_cells(game))});
    return plot;
}

Payoffs part_way(const Payoffs& from, const Payoffs& to, const Rational& share) {
    return {from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])};
}

Point to_point(const Payoffs& payoffs) { return {payoffs[0].to_double(), payoffs[1].to_double()}; }

std::vector<Point> to_points(const Polygon& polygon) {
    std::vector<Point> points;
    for (const Payoffs& corner : polygon) points.push_back(to_point(corner));
    return points;
}

}  // namespace whowins::matrix

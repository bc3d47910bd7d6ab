// The plane of two players' payoffs.
#pragma once

#include <vector>

#include "families/matrix/matrix_findings.hpp"

namespace whowins::matrix {

using Polygon = std::vector<Payoffs>;

/// The corners of the points' convex hull, anticlockwise from the least.
Polygon hull_of(Polygon points);

/// What joint lotteries can pay.
struct FeasibleSet {
    explicit FeasibleSet(const StrategicGame& game);

    /// How much of the second player's payoff a unit of the first's costs, from this corner of the frontier
    /// to the next.
    [[nodiscard]] Rational rate_after(std::size_t corner) const;
    /// The rate of a line that touches the frontier at a point of it.
    [[nodiscard]] Rational rate_at(const Payoffs& point) const;
    /// One cell that pays this point of the frontier, or else a lottery of two.
    [[nodiscard]] Lottery lottery_for(const StrategicGame& game, const Payoffs& point) const;
    /// The set, its frontier and the cells.
    [[nodiscard]] Plot plot(const StrategicGame& game) const;

    Polygon hull;
    Polygon frontier;  ///< The efficient corners, from the left.
};

/// The point so far along the way between two others.
Payoffs part_way(const Payoffs& from, const Payoffs& to, const Rational& share);

Point to_point(const Payoffs& payoffs);
std::vector<Point> to_points(const Polygon& polygon);

}  // namespace whowins::matrix

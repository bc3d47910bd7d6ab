// Alpha-beta again, in the form in which every player maximises.
#pragma once

#include "base/watch.hpp"
#include "model/walk.hpp"
#include "whowins/answer.hpp"

namespace whowins::check {

struct VisitCounts {
    std::uint64_t nodes = 0;
    std::uint64_t leaves = 0;
    std::uint64_t cuts = 0;

    friend bool operator==(const VisitCounts&, const VisitCounts&) = default;
};

Verification confirm_alpha_beta(Walk& walk, bool is_reversed, const Rational& value, VisitCounts counts,
                                Watch& watch);
/// `moves` has the first player's estimate after each branch of the root, if a player moves there.
Verification confirm_estimate(Walk& walk, const Rational& estimate, const std::vector<Rational>& moves,
                              Watch& watch);

}  // namespace whowins::check

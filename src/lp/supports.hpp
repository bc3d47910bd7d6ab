// Every equilibrium of a game of any number of players, support by support.
#pragma once

#include <vector>

#include "lp/dominance.hpp"

namespace whowins::lp {

struct ProvedEquilibrium {
    Profile profile;
    Rational error;  ///< The most that all probabilities together are off; 0 if they are exact.
};

/// A support in which no strategy is weakly dominated against the rest of it.
struct TriedSupport {
    Support support;
    std::vector<std::size_t> found{};  ///< Places in the list of equilibria.
    bool is_family = false;            ///< Those are the corners of a continuum.
    bool is_settled = true;            ///< It has no other equilibrium.
};

struct SupportSearch {
    Reduction reduction;
    std::size_t supports = 0;  ///< Of the strategies that are kept.
    std::vector<TriedSupport> tried{};
    std::vector<ProvedEquilibrium> equilibria{};  ///< Those with fewer strategies first.
};

/// Throws an `Error` if there are too many supports.
SupportSearch search_supports(const StrategicGame& game, Watch& watch);

}  // namespace whowins::lp

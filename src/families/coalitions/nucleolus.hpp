#pragma once

#include <optional>
#include <vector>

#include "check/coalition_claims.hpp"

namespace whowins::coalitions {

struct Nucleolus {
    Split value;
    std::vector<check::Balance> rounds;  ///< Their excesses never rise. One player has none.
};

/// Nothing if no split gives each player their own worth.
std::optional<Nucleolus> find_nucleolus(const CoalitionGame& game, Watch& watch);

}  // namespace whowins::coalitions

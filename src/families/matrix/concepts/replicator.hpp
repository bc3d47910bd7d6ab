#pragma once

#include <string>
#include <vector>

#include "document/document.hpp"
#include "model/strategic_game.hpp"

namespace whowins::matrix {

struct RestPoint {
    Mix mix;
    std::string name;
    bool is_stable;
};

/// How a population's mix changes in a symmetric game of two or three strategies.
Plot replicator_flow(const StrategicGame& game, const std::vector<RestPoint>& equilibria);

}  // namespace whowins::matrix

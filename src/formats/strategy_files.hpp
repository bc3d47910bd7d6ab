// Strategies that users bring to be graded.
#pragma once

#include <string_view>

#include "base/source.hpp"
#include "base/watch.hpp"
#include "model/strategic_game.hpp"
#include "model/tree.hpp"

namespace whowins::formats {

/// Whether probabilities that add to nearly 1 are divided by their sum, and where to say that they were.
struct Rescaling {
    bool is_allowed;
    Strings& warnings;
    bool was_done = false;
};

/// "1/2,1/2; 1/3,2/3": for each player in turn, probabilities or one strategy's label. A mix not given is
/// empty.
Profile read_mixes(std::string_view text, const StrategicGame& game, Rescaling& rescaling);

struct GivenBehaviour {
    Behaviour behaviour;         ///< Where nothing is given, the first action.
    std::vector<bool> is_given;  ///< For each player; true too for one who never chooses.
};

/// JSON shaped like an answer's `strategies`, or the whole answer, or a .csv file as `solve --table` writes
/// it. The tree must have perfect recall.
GivenBehaviour read_behaviour(const Source& source, const Tree& tree, Rescaling& rescaling, Watch& watch);

}  // namespace whowins::formats

// Where the values of rules come from and go to: memory, a saved solution, the disk, or a team.
#pragma once

#include "api/format.hpp"
#include "base/team.hpp"
#include "families/turns/analysis.hpp"

namespace whowins {

struct Surroundings {
    Files* files = nullptr;
    Team* team = nullptr;  ///< If there is one, this process leads it, and the others `assist`.
};

/// Throws if --save or --scratch is given. `what` is the kind of question.
void refuse_keeping(const Options& options, std::string_view what, std::string_view fix = "leave it out");

/// Reads the file if it is a saved solution, and otherwise solves its rules.
turns::Analysis analyse(const OpenFile& open, const std::shared_ptr<const rules::RulesGame>& game,
                        Precision precision, Watch& watch, bool profiles = false);
/// The same, with all that the options ask.
turns::Analysis analyse(const OpenFile& open, const std::shared_ptr<const rules::RulesGame>& game,
                        const Options& options, Surroundings surroundings, Watch& watch);

/// Does a share of whatever the leader is solving. It needs no file but its own in the scratch folder.
void assist(Team& team, const Limits& limits);

}  // namespace whowins

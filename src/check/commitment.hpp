// Claims about a leader who commits to a mix before a follower replies. Each function throws an internal
// `Error` if its claim is wrong.
#pragma once

#include <vector>

#include "model/strategic_game.hpp"

namespace whowins::check {

/// The follower's part of the profile is a best reply, and the profile pays `value`.
void confirm_reply(const StrategicGame& game, std::size_t leader, const Profile& profile,
                   const std::vector<Rational>& value);

/// No mix to which this is a best reply pays the leader more than `most`: less these fines on what each other
/// reply would gain the follower, no strategy does.
void confirm_best_commitment(const StrategicGame& game, std::size_t leader, std::size_t reply,
                             const SparseRow& fines, const Rational& most);

/// No single strategy pays the leader more than `most` against any best reply to it.
void confirm_best_pure_commitment(const StrategicGame& game, std::size_t leader, const Rational& most);

}  // namespace whowins::check

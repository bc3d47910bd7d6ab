// Checks what a search has claimed, with the plain evaluator alone.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "check/replay.hpp"
#include "model/aim.hpp"
#include "whowins/answer.hpp"

namespace whowins::check {

/// What the search is asked. Nothing that it says is believed.
struct Witness {
    /// A move of the aim's player, who is to move.
    std::function<std::size_t(const Key&, const Turn&, const Aim&)> move_toward;
    /// How many moves a win takes from here.
    std::function<std::uint64_t(const Key&)> length;
};

/// For rules without chance, of one player or two. Throws an internal `Error` if the answer is wrong.
Verification confirm_proof(const Game& game, const Witness& witness, const Answer& answer, Watch& watch,
                           std::uint64_t most_work = most_outcomes);

}  // namespace whowins::check

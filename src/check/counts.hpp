#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <optional>

#include "check/replay.hpp"
#include "model/tree.hpp"
#include "whowins/answer.hpp"

namespace whowins::check {

/// The figures of `stats`.
struct Counts {
    std::uint64_t positions = 0;
    std::uint64_t final_positions = 0;
    std::uint64_t most_moves = 0;
    Rational mean_moves{};
    bool cyclic = false;
    std::uint64_t least_depth = 0;  ///< These three mean nothing when cyclic.
    std::uint64_t most_depth = 0;
    std::optional<mpz_class> plays{};  ///< Nothing past 1,000 digits.
    std::optional<std::uint64_t> classes{};
};

/// Each counts afresh, and throws an internal `Error` that names a figure which differs.
Verification confirm_counts(const Game& game, const Counts& stated, Watch& watch,
                            std::uint64_t most_work = most_outcomes);
Verification confirm_counts(const Tree& tree, const Counts& stated);

}  // namespace whowins::check

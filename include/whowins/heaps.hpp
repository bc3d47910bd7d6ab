#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "whowins/solve.hpp"

namespace whowins {

/// A take-away game. At most one of `take`, `octal` and `rule` is given; with none it is plain Nim.
struct HeapGame {
    std::vector<mpz_class> heaps{};      ///< With none, the answer is the rule's pattern.
    std::optional<std::string> take{};   ///< "1,5,8" or "1..3".
    std::optional<std::string> octal{};  ///< "0.77".
    std::optional<std::string> rule{};   ///< "kayles", "grundy", "squares", ...
    bool misere = false;                 ///< Whoever moves last loses.
};

struct HeapOptions {
    std::optional<std::uint64_t> search{};  ///< How many heaps to compute while looking for a period.
    std::optional<std::uint64_t> up_to{};   ///< Asks for a table of the heaps from 0 to this.
    bool stream_table = false;              ///< Leaves that table to `Solution::write_table`.
    Limits limits{};
};

[[nodiscard]] Solution solve_heaps(const HeapGame& game, const HeapOptions& options = {});
[[nodiscard]] Solution stats_of_heaps(const HeapGame& game, const Limits& limits = {});

}  // namespace whowins

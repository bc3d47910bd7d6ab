#pragma once

#include <functional>

#include "check/plain_heaps.hpp"
#include "whowins/answer.hpp"

namespace whowins::check {

struct HeapClaims {
    struct Move {
        std::size_t heap;  ///< Counted from 0.
        mpz_class take;
        Heaps leave;
    };
    struct Position {
        Heaps heaps{};
        bool wins = false;
        std::optional<mpz_class> value{};
        std::vector<Move> moves{};  ///< The winning ones.
        bool more = false;          ///< Whether their list is cut.
    };

    HeapRule rule;
    bool misere = false;
    Position asked{};  ///< Without heaps if only the pattern is asked for.
    std::optional<Repeat> value_period{};
    std::optional<Repeat> outcome_period{};
    std::uint64_t last_known = 0;                     ///< The largest heap that the functions cover.
    std::function<bool(std::uint64_t)> loses{};       ///< Of one heap.
    std::function<mpz_class(std::uint64_t)> value{};  ///< Empty if no Grundy values are claimed.
    std::optional<std::uint64_t> last_row{};          ///< Of a table.
    std::function<Position(std::uint64_t)> row{};     ///< With one winning move for each amount taken.
};

/// Throws an internal `Error` at the first claim that is wrong. The default amount of work takes seconds.
Verification confirm_heaps(const HeapClaims& claims, Watch& watch, std::uint64_t most_moves = 1'000'000'000);

}  // namespace whowins::check

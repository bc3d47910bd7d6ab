// Solves a game without listing every position. Two players are asked yes or no (prover.hpp), and a lone
// player's cheapest way is found by A* (puzzle.cpp).
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/watch.hpp"
#include "model/aim.hpp"
#include "model/staged_game.hpp"

namespace whowins::engine::search {

/// When a search changes gear. Tests move these to reach each path; only `trial_plays` can change an answer.
struct Tuning {
    bool patterns = true;
    std::size_t lanes = batch_lanes;   ///< Positions expanded at once, where there are no patterns.
    std::uint64_t table_bytes = 0;     ///< The most that the table grows to; 0 for most of the memory.
    std::uint64_t trial_plays = 1024;  ///< For each move.
    /// Expansions made on one thread before others join, so that an error in the rules repeats.
    std::uint64_t lone_expansions = 1'000'000;
    std::uint64_t stint = 256;  ///< Expansions between looks at the limits and at the other threads.
};

/// What the mover gets. For the prize that is 1 for a win, -1 for a loss to another player, and else 0.
/// It is nothing if a game of costs cannot be finished.
using Gain = std::optional<std::int64_t>;

struct Decision {
    Gain gain;
    std::size_t move = 0;
    std::optional<std::uint64_t> length{};  ///< Moves to the end of a forced result, if that was proved.
};

/// Answers questions about any positions of one game that are not final, and remembers what it can. Each
/// `turn` is that of its position. The game and the watch must outlive it.
class Search {
public:
    virtual ~Search() = default;

    /// `Game::turn` with names, and with the position added to an error.
    [[nodiscard]] virtual Turn turn_at(const Key& position) const = 0;
    /// The first best move in trial order; or with `as_listed`, the move and length that listing every
    /// position gives. A lone player always gets the latter.
    virtual Decision decide(const Key& position, const Turn& turn, bool as_listed) = 0;
    /// The same with `as_listed`, for the position that the move of an earlier such decision leads to.
    virtual Decision follow(const Key& position, const Turn& turn, Gain gain,
                            std::optional<std::uint64_t> length) = 0;
    virtual Gain gain_of(const Key& position, const Turn& turn, std::size_t move) = 0;
    /// For two players: some move that keeps the mover's aim in reach, which it must be.
    virtual std::size_t move_toward(const Key& position, const Turn& turn, Aim aim) = 0;

    [[nodiscard]] virtual std::uint64_t expansions() const = 0;
};

/// "searching for a win, with 2 of 7 first moves settled", where the purpose is " for a win".
std::string progress_in_words(std::string_view purpose, std::size_t settled, std::size_t moves);

/// Why the rules are of a kind that no search solves; nothing if they qualify.
std::optional<std::string> obstacle_to_search(const StagedGame& game);
/// Throws that as an `Error`.
void require_searchable(const StagedGame& game);
/// Whether rules that qualify have too many positions for listing them all to be the better method.
bool is_worth_searching(const StagedGame& game, Watch& watch);
/// Throws an `Error` if the rules do not qualify.
std::unique_ptr<Search> make_search(const StagedGame& game, Proof most, Watch& watch,
                                    const Tuning& tuning = {});

}  // namespace whowins::engine::search

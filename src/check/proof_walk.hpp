#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "check/proofs.hpp"

namespace whowins::check {

/// Walks through games from their start, until the work that is allowed for all the walks is spent.
class ProofWalker {
public:
    ProofWalker(const Game& game, const Witness& witness, Watch& watch, std::uint64_t most_work);

    /// Confirms that one of two players gets their aim whatever the other does, after `first_move` if that is
    /// given. False if it could not tell.
    bool confirm_aim(Aim aim, std::optional<std::size_t> first_move);
    /// Confirms that a lone player has no finish that costs less, or none at all. For the prize, a move costs
    /// 1 and only a win is a finish. False if it could not tell.
    bool confirm_no_cheaper(const Key& from, const std::optional<Rational>& cost);
    /// What the witness's moves cost, up to a finish.
    Rational cost_of_line(Key from);

    /// What a lone player pays for a move.
    [[nodiscard]] Rational cost_of(const Turn& turn, const Outcome<Key>& outcome) const;
    [[nodiscard]] bool finishes(const Outcome<Key>& outcome) const;
    [[nodiscard]] std::uint64_t positions() const { return positions_; }

private:
    enum class Walk : std::uint8_t { sound, has_cycle, too_long };

    Walk walk(const Aim& aim, std::optional<std::size_t> first_move);
    /// What is left of an aim after a move; nothing if it is met.
    [[nodiscard]] std::optional<Aim> aim_after(Aim aim, const Key& position, const Turn& turn,
                                               std::size_t move) const;
    std::vector<Turn> turns_at(const std::vector<Key>& positions);

    const Game& game_;
    const Witness& witness_;
    Watch& watch_;
    bool for_prize_;
    std::uint64_t most_work_;
    std::uint64_t work_ = 0;
    std::uint64_t positions_ = 0;
};

/// How many moves an outcome counts for: being stuck and so ending the game is none.
inline std::uint64_t length_of(const Turn& turn, const Outcome<Key>& outcome) {
    return turn.stuck && outcome.ending ? 0 : 1;
}

}  // namespace whowins::check

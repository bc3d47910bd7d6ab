// Where a match of rules learns what moves are worth: a solution of every position, or a search at each turn.
#pragma once

#include <memory>

#include "families/turns/analysis.hpp"
#include "model/staged_game.hpp"

namespace whowins::play {

class Adviser {
public:
    virtual ~Adviser() = default;

    /// Whether every result is a win, a draw or a loss by force.
    [[nodiscard]] virtual bool is_forced() const = 0;
    /// Given the mover and the turn, says which move is played, and makes an option for each move, of which
    /// at least that one is filled in. Once play `has_repeated` a position, a win must be one that ends.
    virtual void choose(const Key& position, bool has_repeated, turns::Choice& choice) = 0;
    /// After that, fills in one more option.
    virtual void weigh(const Key& position, std::size_t move, turns::Choice& choice) = 0;
};

std::unique_ptr<Adviser> advise_from(turns::Analysis analysis);
/// The watch must outlive it.
std::unique_ptr<Adviser> search_at_each_turn(std::shared_ptr<const StagedGame> game, Proof proof,
                                             Watch& watch);

}  // namespace whowins::play

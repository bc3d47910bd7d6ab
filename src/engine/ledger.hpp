#pragma once

#include <span>
#include <vector>

#include "model/batch_game.hpp"
#include "model/search_aids.hpp"
#include "whowins/number.hpp"

namespace whowins::engine {

/// An outcome without its next position, in a `Ledger`'s terms.
struct Step {
    Rational probability = 1;
    std::vector<Rational>
        payoff{};  ///< Empty, or one amount for each value kept; a share of the prize is one.
    Ending ending{};
    bool flips = false;

    [[nodiscard]] bool same_effect(const Step& other) const {
        return payoff == other.payoff && ending == other.ending && flips == other.flips;
    }
    friend bool operator==(const Step&, const Step&) = default;
};

/// How the engine keeps a game's payoffs. With one player, or two whose payoffs have a constant sum, it keeps
/// one value, as the mover sees it: a two-player prize counts 1, 0 and -1 for a win, a draw and a loss.
/// So the value changes sign whenever the mover changes, and endless play is worth 0.
class Ledger {
public:
    Ledger(const Game& game, bool may_mirror, bool may_fold = false);

    /// The one of a position, its mirror image and their classes that is stored.
    [[nodiscard]] Key stored(KeyView position) const;
    [[nodiscard]] Step step(int mover, const Outcome<Key>& outcome) const;
    /// What each value kept gains from an ending of a game for the prize; empty for any other.
    [[nodiscard]] std::vector<Rational> prize(Ending ending) const;
    /// In a game of one value, what an ending as `seen_by` the mover is worth to them: 1, 0 or -1.
    [[nodiscard]] int prize_of_mover(Ending ending) const {
        if (ending.kind != Ending::Kind::win && ending.kind != Ending::Kind::lose) return 0;
        return (ending.kind == Ending::Kind::win) == (ending.player == 0) ? 1 : players == 2 ? -1 : 0;
    }
    /// Each player's payoff, from the values kept.
    [[nodiscard]] std::vector<Number> payoffs(int mover, std::vector<Number> kept) const;

    const Game& game;
    const BatchGame* batch;
    std::size_t words;  ///< Of a key.
    std::size_t players;
    bool for_prize;
    bool one_value;
    std::size_t width;
    bool mirrored;
    const Symmetries* classes = nullptr;  ///< Null unless one position stands for each.
    bool may_draw;  ///< False if any chance that the engine meets stands for a discount.
};

}  // namespace whowins::engine

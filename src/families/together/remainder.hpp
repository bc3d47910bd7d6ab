#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "families/turns/analysis.hpp"
#include "model/staged_game.hpp"
#include "model/strategic_game.hpp"
#include "whowins/answer.hpp"

namespace whowins::together {

using Index = std::uint32_t;
using turns::Payoffs;

/// What to leave out of a game. Any thread may call the functions.
struct Fixing {
    /// A player's mix where they have several choices, or nothing if they are left free. At most one player
    /// may be free at a position.
    std::function<std::optional<Mix>(KeyView position, std::size_t player)> mix;
    /// What a position is worth to each player if play is to stop there, or else nothing. May be empty.
    std::function<std::vector<Rational>(KeyView position)> exit{};
};

/// The game of turns that remains when mixes count as chance. Solving it gives best replies, and so bounds.
class Remainder {
public:
    /// Play starts as in the game, or with equal chances at `starts` if there are any.
    Remainder(const StagedGame& game, Fixing fixing, const std::vector<Key>& starts, Precision precision,
              Watch& watch);

    [[nodiscard]] bool is_exact() const { return analysis_.traits().is_exact; }
    [[nodiscard]] Payoffs value() const { return restored(analysis_.value(analysis_.start())); }
    /// The position must be one that the remainder reaches.
    [[nodiscard]] Payoffs value(KeyView position) const;
    /// The free player's choice.
    [[nodiscard]] Index choice(KeyView position) const;
    [[nodiscard]] Verification verify() const;

private:
    [[nodiscard]] Payoffs restored(Payoffs payoffs) const;

    Rational endless_;
    turns::Analysis analysis_;
};

/// Calls `visit(joint, probability)` for each joint choice that the mixes can make.
template <class Size, class Visit>
void for_each_joint(const Profile& mixes, std::span<const Size> sizes, const Visit& visit,
                    std::size_t chooser = 0, std::size_t joint = 0, const Rational& probability = 1) {
    if (chooser == sizes.size()) return visit(joint, probability);
    for (const auto& [choice, share] : mixes[chooser])
        for_each_joint(mixes, sizes, visit, chooser + 1, joint * sizes[chooser] + choice,
                       probability * share);
}

}  // namespace whowins::together

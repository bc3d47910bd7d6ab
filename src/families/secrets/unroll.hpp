#pragma once

#include <functional>
#include <string>
#include <vector>

#include "families/secrets/secret_game.hpp"
#include "formats/strategy_files.hpp"
#include "model/tree.hpp"

namespace whowins::secrets {

/// Every play of a game, with all that it pays at its leaf. Those who choose together go in player order,
/// blind to each other.
struct Unrolled {
    [[nodiscard]] Index in_tree(const InformationSet& set) const {
        return tree_sets[set.player][set.viewpoint.set];
    }

    Tree tree;
    std::vector<std::vector<Index>> tree_sets;  ///< For each player, by the set's number.
};

/// The game must have passed a `tree_limit`.
Unrolled unroll(const SecretGame& game, std::string title, Watch& watch);

/// A probability for each of the legal `moves` of a player at a position. `best()` is the solution's.
using MixAt = std::function<std::vector<Rational>(int player, KeyView position, const Strings& moves,
                                                  const std::function<std::vector<Rational>()>& best)>;

/// Asks for the mixes of the players who are given, wherever they have a choice that their own moves can
/// lead to. Throws if the answers differ within an information set.
formats::GivenBehaviour behaviour_of(const SecretGame& game, const Unrolled& unrolled,
                                     std::vector<bool> is_given, const MixAt& mix_at, Watch& watch);

}  // namespace whowins::secrets

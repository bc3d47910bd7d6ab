// Subgames are solved from the last to the first, and each then stands as a leaf of the one above it.
#pragma once

#include <cstdint>
#include <vector>

#include "base/watch.hpp"
#include "model/tree.hpp"

namespace whowins::tree {

using Index = Tree::Index;

/// A subgame in which something is hidden, with the subgames inside it standing as leaves.
struct HiddenSubgame {
    enum class Method : std::uint8_t {
        best_reply,     ///< One player chooses.
        sequence_form,  ///< Two choose, and their payoffs have a constant sum.
        pure,           ///< The first pure equilibrium of the reduced strategic form.
        mixed,          ///< That form has no pure equilibrium, so Lemke and Howson's method.
    };

    Index root;
    Method method;
    std::vector<int> players{};             ///< Those who choose in it.
    std::vector<std::size_t> strategies{};  ///< How many each has in the reduced form, if that was used.
    std::size_t pure_equilibria = 0;        ///< Of that form.
};

struct Equilibrium {
    Behaviour behaviour;
    std::vector<HiddenSubgame> hidden{};  ///< In the order in which they were solved.
};

/// A subgame-perfect equilibrium of a tree with perfect recall and no symbols. Where nothing is hidden, a tie
/// goes to the first action listed. With `must_be_pure`, a subgame that needs mixing is refused.
Equilibrium find_equilibrium(const Tree& tree, bool must_be_pure, Watch& watch);

/// Every pure one, where nothing is hidden. The first is that of `find_equilibrium`.
std::vector<Equilibrium> find_pure_equilibria(const Tree& tree, Watch& watch);

}  // namespace whowins::tree

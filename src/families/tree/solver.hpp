// The methods that find an equilibrium of a tree, from the outermost to the innermost.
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
        supports,       ///< The same for three or more: the first exact one, support by support.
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

/// An equilibrium of a tree in which every player has a choice, by the best method that fits. It is written
/// into `behaviour`, and `subgame` is told how it was found. `subject` names the tree in errors.
void solve_hidden(const Tree& tree, const std::string& subject, bool must_be_pure, Behaviour& behaviour,
                  HiddenSubgame& subgame, Watch& watch);

/// Exact optimal strategies, for two players with perfect recall and no symbols, where the first one's
/// payoff is all that matters: the first wants it high, and the second low. At a set that its player's own
/// strategy avoids, the first action is played.
Behaviour solve_sequence_form(const Tree& tree, Watch& watch);

}  // namespace whowins::tree

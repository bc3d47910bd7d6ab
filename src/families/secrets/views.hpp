// A player's information sets. Each is a sequence of sights, and there can be billions; but what may be seen
// next depends only on which positions are still possible. So the sets are the paths of a small graph whose
// states are those groups of positions. They are counted, numbered and named without being listed.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "families/secrets/graph.hpp"

namespace whowins::secrets {

/// A player's information sets are numbered from 0, in depth-first order.
using SetNumber = std::uint64_t;

/// All that a player has seen so far.
struct Viewpoint {
    Index state = 0;
    SetNumber set = 0;  ///< If they choose now. Otherwise it is the first set that may follow.

    friend auto operator<=>(const Viewpoint&, const Viewpoint&) = default;
};

class Views {
public:
    /// Counts stop here.
    static constexpr std::uint64_t countless = std::numeric_limits<std::int64_t>::max();

    /// One thing that may be seen next.
    struct Branch {
        Index sight;
        Index state;
        SetNumber skipped = 0;  ///< The sets at the state that it leaves, and after the earlier branches.
        std::string label{};    ///< Its part of a name.
    };

    struct State {
        std::vector<Index> positions{};
        Index moves = none;              ///< Of `Graph::lists`, if the player chooses.
        std::vector<Branch> branches{};  ///< In the order of their sets.
        std::vector<Index> by_sight{};   ///< The same, sorted for searching.
        std::uint64_t sets = 0;          ///< From here on.
        std::uint64_t sequences = 0;     ///< The moves of those sets.
    };

    /// Throws if the player's legal moves differ between positions that they cannot tell apart.
    Views(const StagedGame& game, const Graph& graph, int player, Watch& watch);

    [[nodiscard]] std::uint64_t sets() const { return states_[0].sets; }
    [[nodiscard]] std::uint64_t sequences() const { return states_[0].sequences; }
    [[nodiscard]] const State& state(Viewpoint viewpoint) const { return states_[viewpoint.state]; }

    /// Null if that cannot be seen there.
    [[nodiscard]] const Branch* branch(Viewpoint viewpoint, Index sight) const;
    [[nodiscard]] static Viewpoint after(Viewpoint viewpoint, const Branch& branch) {
        return {branch.state, viewpoint.set + branch.skipped};
    }
    [[nodiscard]] Viewpoint after(Viewpoint viewpoint, Index sight) const {
        return after(viewpoint, *branch(viewpoint, sight));
    }
    /// From the setup on.
    [[nodiscard]] std::vector<const Branch*> way_to(SetNumber set) const;
    /// "card=J, check, bet", or "start".
    [[nodiscard]] std::string name(SetNumber set) const;

private:
    class Builder;

    std::vector<State> states_;
};

}  // namespace whowins::secrets

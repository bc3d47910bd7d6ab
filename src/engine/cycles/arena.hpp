// One component of a game, cut out of its graph. A choice pays a constant, which holds its earnings and all
// that it can reach outside, and leads on by links. Play that never leaves is worth 0.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/graph/graph.hpp"

namespace whowins::engine {

/// For each choice, or each node.
using Flags = std::vector<std::uint8_t>;
/// A choice for each node.
using Strategy = std::vector<Index>;

struct Arena {
    struct Link {
        Index target;
        bool flips;
        double weight;  ///< The probability, rounded.
        const Rational* probability;
    };
    struct Choice {
        Index node;
        Index origin;  ///< The graph's move, or the choice of the arena that this one was made from.
        Index first_link;
        Index end_link;
        bool leaves;  ///< With some chance.
        bool pays;    ///< On the way along a link.
    };

    [[nodiscard]] Index size() const { return static_cast<Index>(minimises.size()); }
    [[nodiscard]] std::span<const Link> links_of(Index choice) const {
        return std::span(links).subspan(choices[choice].first_link,
                                        choices[choice].end_link - choices[choice].first_link);
    }
    [[nodiscard]] Rational chance_of_leaving(Index choice) const;
    void end_node(bool is_minimiser);
    /// Call it once all nodes are there.
    void index_sources();

    Flags minimises;
    std::vector<Index> first_choice{0};
    std::vector<Choice> choices;
    std::vector<Link> links;
    std::vector<Index> first_source;  ///< For each node, the choices that link to it.
    std::vector<Index> sources;
};

/// The same nodes with only some of their choices.
Arena restrict_choices(const Arena& arena, const Flags& kept);
Flags flags_of(const Arena& arena, const Strategy& strategy);

/// The same game as one player sees it, with a minimiser for an opponent and no link that flips. Where only
/// one of two mirror images was stored, a node appears twice. The first nodes are the original ones.
Arena unfold(const Arena& arena);

/// The constants of an arena that was made from another.
template <class Value>
std::vector<Value> carry_over(const Arena& from, const Arena& to, const std::vector<Value>& constants) {
    std::vector<Value> carried;
    for (const Arena::Choice& choice : to.choices) {
        const bool turned = to.minimises[choice.node] != from.minimises[from.choices[choice.origin].node];
        carried.push_back(turned ? -constants[choice.origin] : constants[choice.origin]);
    }
    return carried;
}

/// The nodes from which play can be forced, with some chance, to a goal node or a goal choice.
struct Attractor {
    /// A helpful node needs one allowed choice that leads there; any other needs all of them to.
    Attractor(const Arena& arena, const Flags& allowed, const Flags& helpful, Flags goal_nodes,
              const Flags& goal_choices);

    Flags attracted;
    Flags leads_there;  ///< For each allowed choice.
    Strategy witness;   ///< For a helpful node that is no goal: its first choice that gets nearer.
};

Flags leaving_choices(const Arena& arena);

/// The largest sets of nodes in which the players together can keep play forever, by allowed choices.
struct EndComponents {
    EndComponents(const Arena& arena, Flags allowed, Watch& watch);

    [[nodiscard]] bool any() const;

    Flags stays;                   ///< For each choice: it is allowed, and keeps play in its node's set.
    std::vector<Index> component;  ///< For each node, or `no_index`.
};

/// The nodes from which the helpful ones can make sure, with probability 1, of reaching a goal node or of
/// leaving, without ever a bad choice. `safe` tells the choices that keep this so.
struct AlmostSure {
    AlmostSure(const Arena& arena, const Flags& helpful, const Flags& goal_nodes, const Flags& bad_choices,
               Watch& watch);

    Flags sure;
    Flags safe;
};

}  // namespace whowins::engine

#include "engine/cycles/arena.hpp"

#include <algorithm>
#include <array>

namespace whowins::engine {
namespace {

void copy_choice(const Arena& from, Index choice, Arena& to) {
    const std::span<const Arena::Link> links = from.links_of(choice);
    const auto first = static_cast<Index>(to.links.size());
    to.links.insert(to.links.end(), links.begin(), links.end());
    to.choices.push_back({to.size(), choice, first, static_cast<Index>(to.links.size()),
                          from.choices[choice].leaves, from.choices[choice].pays});
}

// The component of each node, by the choices that are flagged.
BigArray<Index> strong_components(const Arena& arena, const Flags& flagged, Watch& watch) {
    std::vector<std::size_t> first{0};
    std::vector<Index> targets;
    for (Index node = 0; node < arena.size(); ++node) {
        for (Index choice = arena.first_choice[node]; choice < arena.first_choice[node + 1]; ++choice) {
            if (!flagged[choice]) continue;
            for (const Arena::Link& link : arena.links_of(choice)) targets.push_back(link.target);
        }
        first.push_back(targets.size());
    }
    const auto targets_of = [&](Index node) {
        return std::span(targets).subspan(first[node], first[node + 1] - first[node]);
    };
    return Components(arena.size(), targets_of, std::identity(), watch).of_node;
}

Flags negated(Flags flags) {
    for (std::uint8_t& flag : flags) flag = flag ? 0 : 1;
    return flags;
}

}  // namespace

Rational Arena::chance_of_leaving(Index choice) const {
    Rational chance = 1;
    for (const Link& link : links_of(choice)) chance -= *link.probability;
    return chance;
}

void Arena::end_node(bool is_minimiser) {
    minimises.push_back(is_minimiser ? 1 : 0);
    first_choice.push_back(static_cast<Index>(choices.size()));
}

void Arena::index_sources() {
    first_source.assign(size() + 2, 0);
    for (Index choice = 0; choice < choices.size(); ++choice) {
        for (const Link& link : links_of(choice)) ++first_source[link.target + 2];
    }
    for (std::size_t i = 2; i < first_source.size(); ++i) first_source[i] += first_source[i - 1];
    sources.resize(links.size());
    for (Index choice = 0; choice < choices.size(); ++choice) {
        for (const Link& link : links_of(choice)) sources[first_source[link.target + 1]++] = choice;
    }
}

Arena restrict_choices(const Arena& arena, const Flags& kept) {
    Arena restricted;
    for (Index node = 0; node < arena.size(); ++node) {
        for (Index choice = arena.first_choice[node]; choice < arena.first_choice[node + 1]; ++choice) {
            if (kept[choice]) copy_choice(arena, choice, restricted);
        }
        restricted.end_node(arena.minimises[node]);
    }
    restricted.index_sources();
    return restricted;
}

Flags flags_of(const Arena& arena, const Strategy& strategy) {
    Flags chosen(arena.choices.size());
    for (const Index choice : strategy) chosen[choice] = 1;
    return chosen;
}

Arena unfold(const Arena& arena) {
    // Each original node keeps its number, on the side that a search first finds it on.
    std::vector<std::pair<Index, bool>> nodes(arena.size());
    std::vector<std::array<Index, 2>> number(arena.size(), {no_index, no_index});
    std::vector<Index> queue;
    const auto reach = [&](Index node, bool side) {
        if (number[node][side] != no_index) return;
        number[node][side] = number[node][!side] == no_index ? node : static_cast<Index>(nodes.size());
        (number[node][side] == node ? nodes[node] : nodes.emplace_back()) = {node, side};
        queue.push_back(number[node][side]);
    };
    for (Index root = 0, next = 0; root < arena.size(); ++root) {
        if (number[root][1] == no_index) reach(root, false);
        for (; next < queue.size(); ++next) {
            const auto [node, side] = nodes[queue[next]];
            for (Index choice = arena.first_choice[node]; choice < arena.first_choice[node + 1]; ++choice) {
                for (const Arena::Link& link : arena.links_of(choice)) reach(link.target, side != link.flips);
            }
        }
    }
    Arena unfolded;
    for (const auto& [node, side] : nodes) {
        const std::size_t first = unfolded.links.size();
        for (Index choice = arena.first_choice[node]; choice < arena.first_choice[node + 1]; ++choice)
            copy_choice(arena, choice, unfolded);
        for (Arena::Link& link : std::span(unfolded.links).subspan(first))
            link.target = number[link.target][side != std::exchange(link.flips, false)];
        unfolded.end_node(side);
    }
    unfolded.index_sources();
    return unfolded;
}

Flags leaving_choices(const Arena& arena) {
    Flags leaving;
    leaving.reserve(arena.choices.size());
    for (const Arena::Choice& choice : arena.choices) leaving.push_back(choice.leaves ? 1 : 0);
    return leaving;
}

Attractor::Attractor(const Arena& arena, const Flags& allowed, const Flags& helpful, Flags goal_nodes,
                     const Flags& goal_choices)
    : attracted(std::move(goal_nodes)), leads_there(arena.choices.size()), witness(arena.size(), no_index) {
    std::vector<Index> waiting(arena.size());
    for (Index choice = 0; choice < arena.choices.size(); ++choice)
        waiting[arena.choices[choice].node] += allowed[choice];
    std::vector<Index> layer;
    std::vector<Index> next;
    for (Index node = 0; node < arena.size(); ++node) {
        if (attracted[node] || (waiting[node] == 0 && !helpful[node])) layer.push_back(node);
    }
    for (const Index node : layer) attracted[node] = 1;
    // A node is marked only when its layer is complete, so that its first choice of that layer is the
    // witness.
    const auto hit = [&](Index choice) {
        if (!allowed[choice] || std::exchange(leads_there[choice], 1)) return;
        const Index node = arena.choices[choice].node;
        if (attracted[node] || (!helpful[node] && --waiting[node] > 0)) return;
        if (witness[node] == no_index) next.push_back(node);
        witness[node] = std::min(witness[node], choice);
    };
    for (Index choice = 0; choice < arena.choices.size(); ++choice) {
        if (goal_choices[choice]) hit(choice);
    }
    do {
        for (const Index node : layer) {
            for (Index source = arena.first_source[node]; source < arena.first_source[node + 1]; ++source)
                hit(arena.sources[source]);
        }
        for (const Index node : next) attracted[node] = 1;
        layer.swap(next);
        next.clear();
    } while (!layer.empty());
}

EndComponents::EndComponents(const Arena& arena, Flags allowed, Watch& watch)
    : stays(std::move(allowed)), component(arena.size(), no_index) {
    const Flags none(arena.size());
    for (Flags escapes = leaving_choices(arena);;) {
        const Attractor forced_out(arena, stays, none, none, escapes);
        for (Index choice = 0; choice < stays.size(); ++choice)
            stays[choice] = stays[choice] && !forced_out.leads_there[choice];
        if (!any()) return;
        const BigArray<Index> strong = strong_components(arena, stays, watch);
        for (Index choice = 0; choice < stays.size(); ++choice) {
            const std::span<const Arena::Link> links = arena.links_of(choice);
            const auto crosses = [&](const Arena::Link& link) {
                return strong[link.target] != strong[arena.choices[choice].node];
            };
            escapes[choice] = stays[choice] && std::any_of(links.begin(), links.end(), crosses);
        }
        watch.advance();
        if (std::find(escapes.begin(), escapes.end(), 1) != escapes.end()) continue;
        for (Index node = 0; node < arena.size(); ++node)
            component[node] = forced_out.attracted[node] ? no_index : strong[node];
        return;
    }
}

bool EndComponents::any() const { return std::find(stays.begin(), stays.end(), 1) != stays.end(); }

AlmostSure::AlmostSure(const Arena& arena, const Flags& helpful, const Flags& goal_nodes,
                       const Flags& bad_choices, Watch& watch)
    : sure(arena.size(), 1) {
    const Flags all(arena.choices.size(), 1);
    const Flags opposing = negated(helpful);
    for (Flags before; before != sure; watch.advance()) {
        before = sure;
        safe = negated(Attractor(arena, all, opposing, negated(sure), bad_choices).leads_there);
        sure = Attractor(arena, safe, helpful, goal_nodes, leaving_choices(arena)).attracted;
        for (Index choice = 0; choice < safe.size(); ++choice) {
            const Index node = arena.choices[choice].node;
            if (!before[node] || (opposing[node] && !safe[choice])) sure[node] = 0;
        }
    }
}

}  // namespace whowins::engine

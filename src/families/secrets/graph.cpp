// A search in depth. It meets a cycle as a step back onto its own way, and it finishes each position after
// all that follow it, which is the order in which sizes add up.
#include "families/secrets/graph.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/payoffs.hpp"
#include "whowins/error.hpp"

namespace whowins::secrets {

class Graph::Explorer {
public:
    Explorer(Graph& graph, const StagedGame& game, Watch& watch)
        : graph_(graph), game_(game), watch_(watch) {}

    void explore(const SizeLimit& limit) {
        watch_.begin("exploring", "positions");
        enter(number({}));
        for (Index height = 0; !way_.empty();) {
            Visit& visit = way_.back();
            if (visit.link == visit.end) {
                finish(visit);
                Position& position = graph_.positions[visit.position];
                position.height = height++;
                limit(position.size);
                way_.pop_back();
                continue;
            }
            const Index next = graph_.links_[visit.link++].next;
            if (next == none || graph_.positions[next].height != none) continue;
            if (graph_.positions[next].joints > 0) fail_for_cycle(next);
            enter(next);
        }
    }

private:
    struct Visit {
        Index position;
        std::size_t link;  ///< The next one to follow.
        std::size_t end;
    };

    /// What a position shows to those who arrive.
    struct Look {
        std::vector<Index> variables{};  ///< For each player.
        int chooser = everyone;
        bool is_stuck = false;
    };

    [[nodiscard]] int players() const { return static_cast<int>(graph_.players); }

    Index number(Key key) {
        const Index position = graph_.keys.add(std::move(key));
        graph_.positions.resize(graph_.keys.size());
        looks_.resize(graph_.keys.size());
        return position;
    }

    void enter(Index position) {
        const std::size_t first = graph_.links_.size();
        graph_.positions[position].first_joint = graph_.first_link_.size() - 1;
        try {
            if (position == root) {
                add_joint(root, game_.first_steps(), std::vector(graph_.players, graph_.words.add("")));
            } else {
                expand(position);
            }
        } catch (Error& error) {
            if (error.code == ErrorCode::bad_input && way_.size() > 1)
                error.notes.push_back("after the moves " + moves_from(1));
            throw;
        }
        way_.push_back({position, first, graph_.links_.size()});
        watch_.advance(1);
    }

    void expand(Index position) {
        const Key& key = graph_.keys[position];
        const std::unique_ptr<Stage> stage = game_.stage(key);
        looks_[position] = {{}, stage->together ? everyone : stage->choosers[0], stage->stuck};
        for (int player = 0; player < players(); ++player)
            looks_[position].variables.push_back(graph_.lists.add(game_.seen_by(player, key)));
        for (std::size_t at = 0; at < stage->choosers.size() && !stage->stuck; ++at)
            graph_.positions[position].choosers.push_back(
                {stage->choosers[at], graph_.lists.add(stage->choices[at])});

        std::vector<Index> names(graph_.players);
        for (std::size_t joint = 0; joint < stage->size(); ++joint) {
            for (int player = 0; player < players(); ++player)
                names[player] = graph_.words.add(stage->name_seen_by(player, joint));
            add_joint(position, stage->steps(joint), names);
            watch_.advance();
        }
    }

    // The sights still lack what the next position shows.
    void add_joint(Index position, std::vector<Step> steps, const std::vector<Index>& names) {
        for (Step& step : steps) {
            const Index stakes =
                graph_.stakes.add({step.probability, step.discount, payment(step, graph_.players)});
            graph_.links_.push_back({step.ending ? none : number(std::move(step.next)), stakes});
            for (int player = 0; player < players(); ++player) {
                Strings values;
                for (const Reveal& reveal : step.reveals) {
                    if (reveal.to == everyone || reveal.to == player) values.push_back(reveal.value);
                }
                graph_.seen_.push_back(
                    graph_.sights.add({names[player], graph_.lists.add(std::move(values))}));
            }
        }
        graph_.first_link_.push_back(graph_.links_.size());
        ++graph_.positions[position].joints;
    }

    void finish(const Visit& visit) {
        Position& position = graph_.positions[visit.position];
        for (std::size_t link = graph_.first_link_[position.first_joint]; link < visit.end; ++link) {
            const Index next = graph_.links_[link].next;
            for (int player = 0; player < players() && next != none; ++player) {
                const Look& look = looks_[next];
                Index& seen = graph_.seen_[link * graph_.players + player];
                const Sight& part = graph_.sights[seen];
                seen = graph_.sights.add({part.move, part.reveals, look.variables[player], look.chooser,
                                          look.is_stuck && look.chooser == player});
            }
        }
        count_tree(position);
        for (int player = 0; player < std::min(players(), 2); ++player)
            position.size.least_sequences[player] = least_sequences(position, player);
    }

    void count_tree(Position& position) const {
        double ways = 1;
        for (const Chooser& chooser : position.choosers) {
            position.size.nodes += ways;
            ways *= static_cast<double>(graph_.lists[chooser.moves].size());
        }
        for (std::size_t joint = 0; joint < position.joints; ++joint) {
            const std::span<const Link> links = graph_.links(position, joint);
            if (links.size() > 1) ++position.size.nodes;
            for (const Link& link : links) {
                const Size after = link.next == none ? Size{1, 1} : graph_.positions[link.next].size;
                position.size.plays += after.plays;
                position.size.nodes += after.nodes;
            }
        }
    }

    // Steps that look different lead to different information sets. Of those that look alike, one counts.
    [[nodiscard]] double least_sequences(const Position& position, int player) const {
        std::map<Index, double> most_after;
        for (std::size_t joint = 0; joint < position.joints; ++joint) {
            for (const Link& link : graph_.links(position, joint)) {
                if (link.next == none) continue;
                double& most = most_after[graph_.sight(link, player)];
                most = std::max(most, graph_.positions[link.next].size.least_sequences[player]);
            }
        }
        const Index moves = moves_of(position, player);
        double count = moves == none ? 0 : static_cast<double>(graph_.lists[moves].size());
        for (const auto& after : most_after) count += after.second;
        return count;
    }

    // The moves that the search has followed, from this depth on.
    [[nodiscard]] std::string moves_from(std::size_t depth) const {
        constexpr std::size_t most_shown = 20;
        Strings names;
        if (way_.size() - depth > most_shown) {
            names.emplace_back("...");
            depth = way_.size() - most_shown;
        }
        for (const Visit& visit : std::span(way_).subspan(depth)) {
            const auto after = std::ranges::lower_bound(graph_.first_link_, visit.link);
            const auto joint = static_cast<std::size_t>(after - graph_.first_link_.begin()) - 1;
            names.push_back(game_.stage(graph_.keys[visit.position])
                                ->name(joint - graph_.positions[visit.position].first_joint));
        }
        return join(names);
    }

    [[noreturn]] void fail_for_cycle(Index position) const {
        const auto depth = std::ranges::find(way_, position, &Visit::position) - way_.begin();
        throw Error(ErrorCode::unsupported,
                    fmt::format("{}: play can return to {} by {}",
                                game_.information() == Information::secret
                                    ? "a game with secrets must not repeat a position"
                                    : "the game has no finite tree",
                                shorten(game_.describe(graph_.keys[position]), 120), moves_from(depth)),
                    "count the rounds in a state variable, and end the game after the last");
    }

    Graph& graph_;
    const StagedGame& game_;
    Watch& watch_;
    std::vector<Visit> way_;
    std::vector<Look> looks_;
};

Graph::Graph(const StagedGame& game, const SizeLimit& limit, Watch& watch) : players(game.players().size()) {
    Explorer(*this, game, watch).explore(limit);
}

Index Graph::moves_of(const Position& position, int player) {
    const auto own = std::ranges::find(position.choosers, player, &Chooser::player);
    return own == position.choosers.end() ? none : own->moves;
}

Index Graph::action_in(const Position& position, std::size_t joint, int player) const {
    for (auto chooser = position.choosers.rbegin(); chooser != position.choosers.rend(); ++chooser) {
        const std::size_t count = lists[chooser->moves].size();
        if (chooser->player == player) return static_cast<Index>(joint % count);
        joint /= count;
    }
    return 0;
}

}  // namespace whowins::secrets

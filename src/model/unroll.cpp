#include "model/unroll.hpp"

#include <fmt/format.h>

#include <map>

#include "model/labels.hpp"
#include "model/walk.hpp"

namespace whowins {

Tree unroll(const Game& game, std::string title, Watch& watch) {
    using Index = Tree::Index;
    constexpr std::size_t most_nodes = 1'000'000;
    struct Open {
        Index node;
        std::size_t branches;
        Index next = 0;
    };

    watch.begin("unrolling", "nodes");
    TreeBuilder builder;
    Tree& tree = builder.tree;
    tree.title = std::move(title);
    tree.players = game.players();
    make_distinct(tree.players, "Player");
    std::map<std::vector<Rational>, Index> outcomes;
    std::vector<Open> way;
    std::size_t nodes = 1;
    const auto add = [&](Index parent, Index action, Fork fork) {
        watch.advance(1);
        const std::size_t branches = fork.labels.size();
        nodes += branches;
        if (nodes > most_nodes) {
            throw Error(
                ErrorCode::limit,
                fmt::format("the game's tree has more than the limit of {}", counted(most_nodes, "node")),
                "make the game smaller, or solve its rules as they are");
        }
        if (fork.player == Fork::leaf) {
            const auto [known, is_new] =
                outcomes.try_emplace(fork.payoffs, static_cast<Index>(outcomes.size()));
            if (is_new) tree.outcomes.insert(tree.outcomes.end(), fork.payoffs.begin(), fork.payoffs.end());
            way.push_back({builder.add(parent, action, Tree::none, known->second), 0});
            return;
        }
        tree.sets.push_back({fork.player, "", std::move(fork.labels), std::move(fork.probabilities)});
        way.push_back({builder.add(parent, action, static_cast<Index>(tree.sets.size() - 1)), branches});
    };

    const std::unique_ptr<Walk> walk = walk_through(game);
    for (add(Tree::none, 0, walk->start()); !way.empty();) {
        Open& here = way.back();
        if (here.next == here.branches) {
            way.pop_back();
            walk->leave();
            continue;
        }
        const Index action = here.next++;
        add(here.node, action, walk->enter(action));
    }
    return std::move(builder).finish();
}

}  // namespace whowins

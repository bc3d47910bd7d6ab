#include "families/secrets/secret_game.hpp"

#include <fmt/format.h>

#include "whowins/error.hpp"

namespace whowins::secrets {

SizeLimit tree_limit(std::uint64_t most_nodes, std::string fix) {
    return [most_nodes, fix = std::move(fix)](const Size& size) {
        if (size.nodes <= static_cast<double>(most_nodes)) return;
        throw Error(ErrorCode::limit,
                    fmt::format("the game's tree has more than the limit of {}", counted(most_nodes, "node")),
                    fix);
    };
}

bool has_constant_sum(const Game& game) {
    return game.players().size() == 2 && game.scoring() != Scoring::earnings;
}

SecretGame::SecretGame(std::shared_ptr<const StagedGame> staged, const SizeLimit& limit, Watch& watch)
    : rules(std::move(staged)), graph(*rules, limit, watch) {
    for (int player = 0; player < static_cast<int>(graph.players); ++player)
        views.emplace_back(*rules, graph, player, watch);
}

std::vector<std::uint64_t> SecretGame::set_counts() const {
    std::vector<std::uint64_t> counts;
    counts.reserve(views.size());
    for (const Views& own : views) counts.push_back(own.sets());
    return counts;
}

std::vector<Viewpoint> SecretGame::after(std::vector<Viewpoint> viewpoints, const Graph::Link& link) const {
    for (int player = 0; player < static_cast<int>(views.size()); ++player)
        viewpoints[player] = views[player].after(viewpoints[player], graph.sight(link, player));
    return viewpoints;
}

void SecretGame::list_sets(const std::function<bool(const InformationSet&)>& visit, Watch& watch) const {
    std::vector<InformationSet> level;
    level.reserve(views.size());
    for (int player = 0; player < static_cast<int>(views.size()); ++player) level.push_back({player, {}});
    while (!level.empty()) {
        std::vector<InformationSet> deeper;
        for (const InformationSet& here : level) {
            const Views& own = views[here.player];
            if (own.state(here.viewpoint).moves != none && !visit(here)) return;
            for (const Views::Branch& branch : own.state(here.viewpoint).branches) {
                const Viewpoint next = Views::after(here.viewpoint, branch);
                if (own.state(next).sets > 0) deeper.push_back({here.player, next});
            }
            watch.advance();
        }
        level = std::move(deeper);
    }
}

}  // namespace whowins::secrets

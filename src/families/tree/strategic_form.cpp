// A reduced strategy chooses only at the sets that its own earlier choices allow. With perfect recall, it
// reaches a leaf just when it holds the player's last action on the way there, so each leaf is added to its
// cells directly.
#include "families/tree/strategic_form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "model/sequences.hpp"
#include "whowins/error.hpp"

namespace whowins::tree {
namespace {

using Index = Tree::Index;
using Strategy = StrategicForm::Strategy;

// Counts that pass the limit stop just above it.
std::size_t count_strategies(const Tree& tree, const Sequences& sequences) {
    std::vector<std::size_t> after(sequences.count, 1);
    for (auto set = sequences.sets.rbegin(); set != sequences.sets.rend(); ++set) {
        const auto own = std::span(after).subspan(sequences.first[*set], tree.sets[*set].actions.size());
        const std::size_t here = std::accumulate(own.begin(), own.end(), std::size_t{0});
        std::size_t& before = after[sequences.before(tree.sets[*set])];
        before = std::min(before * std::min(here, most_cells + 1), most_cells + 1);
    }
    return after[0];
}

// Counts like an odometer whose last set turns fastest.
std::vector<Strategy> list_strategies(const Tree& tree, const Sequences& sequences, Watch& watch) {
    std::vector<Strategy> listed;
    std::vector<bool> is_played(sequences.count);
    is_played[0] = true;
    Strategy strategy;
    const auto take = [&](Index set, Index action) {
        strategy.emplace_back(set, action);
        is_played[sequences.first[set] + action] = true;
    };
    for (auto next = sequences.sets.begin();;) {
        for (; next != sequences.sets.end(); ++next) {
            if (is_played[sequences.before(tree.sets[*next])]) take(*next, 0);
        }
        listed.push_back(strategy);
        watch.advance();
        for (bool has_turned = false; !has_turned;) {
            if (strategy.empty()) return listed;
            const auto [set, action] = strategy.back();
            strategy.pop_back();
            is_played[sequences.first[set] + action] = false;
            has_turned = action + 1 < tree.sets[set].actions.size();
            if (has_turned) take(set, action + 1);
            next = std::upper_bound(sequences.sets.begin(), sequences.sets.end(), set);
        }
    }
}

// For each sequence, the strategies that play it.
std::vector<std::vector<Index>> index_strategies(const std::vector<Strategy>& strategies,
                                                 const Sequences& sequences, Watch& watch) {
    std::vector<std::vector<Index>> playing(sequences.count);
    for (Index strategy = 0; strategy < strategies.size(); ++strategy) {
        playing[0].push_back(strategy);
        for (const auto& [set, action] : strategies[strategy])
            playing[sequences.first[set] + action].push_back(strategy);
        watch.advance();
    }
    return playing;
}

// Leaves that differ only in chance's moves are added up, each weighed by its probability.
std::map<std::vector<Index>, std::vector<Rational>> weigh_leaves(const Tree& tree,
                                                                 const std::vector<Sequences>& sequences,
                                                                 Watch& watch) {
    std::map<std::vector<Index>, std::vector<Rational>> sums;
    std::vector<Rational> chances(tree.nodes.size(), 1);
    for (Index node = 0; node < tree.nodes.size(); ++node) {
        if (const Tree::Node& here = tree.nodes[node]; node > 0) {
            const std::vector<Rational>& odds = tree.set_of(here.parent).probabilities;
            chances[node] = odds.empty() ? chances[here.parent] : chances[here.parent] * odds[here.action];
        }
        watch.advance();
        if (!tree.is_leaf(node)) continue;
        std::vector<Index> played;
        played.reserve(sequences.size());
        for (const Sequences& own : sequences) played.push_back(own.at_node[node]);
        std::vector<Rational>& sum = sums.try_emplace(std::move(played), tree.players.size()).first->second;
        for (std::size_t player = 0; player < sum.size(); ++player)
            sum[player] += chances[node] * tree.payoffs(node)[player].constant();
    }
    return sums;
}

}  // namespace

StrategicForm::StrategicForm(const Tree& tree, const std::string& subject, Watch& watch)
    : game{tree.title, tree.players, {}, {}} {
    const std::size_t players = tree.players.size();
    std::vector<Sequences> sequences;
    std::size_t cells = 1;
    for (std::size_t player = 0; player < players; ++player) {
        cells *= count_strategies(tree, sequences.emplace_back(tree, static_cast<int>(player)));
        if (cells > most_cells) {
            throw Error(
                ErrorCode::limit,
                fmt::format("the reduced strategic form of {} has more than {} cells", subject,
                            with_commas(most_cells)),
                "give the players fewer choices; only two players with a constant sum need no such form");
        }
        watch.advance();
    }
    std::vector<std::vector<std::vector<Index>>> playing;
    for (const Sequences& own : sequences) {
        strategies.push_back(list_strategies(tree, own, watch));
        game.strategies.emplace_back(strategies.back().size());
        playing.push_back(index_strategies(strategies.back(), own, watch));
    }
    watch.expect(cells * players * sizeof(Rational));
    game.payoffs.resize(cells * players);
    for (const auto& [played, sum] : weigh_leaves(tree, sequences, watch)) {
        std::vector<std::size_t> reaching{0};
        for (std::size_t player = 0, stride = 1; player < players; stride *= strategies[player++].size()) {
            for (const std::size_t cell : std::exchange(reaching, {})) {
                for (const Index strategy : playing[player][played[player]])
                    reaching.push_back(cell + strategy * stride);
            }
        }
        for (const std::size_t cell : reaching) {
            for (std::size_t player = 0; player < players; ++player)
                game.payoffs[cell * players + player] += sum[player];
        }
        watch.advance(reaching.size());
    }
}

void StrategicForm::name_strategies(const Tree& tree, Watch& watch) {
    for (std::size_t player = 0; player < strategies.size(); ++player) {
        for (std::size_t strategy = 0; strategy < strategies[player].size(); ++strategy) {
            Strings steps;
            for (const auto& [set, action] : strategies[player][strategy]) {
                const std::string& move = tree.sets[set].actions[action];
                steps.push_back(steps.empty() && tree.sets[set].nodes[0] == 0
                                    ? move
                                    : fmt::format("{} at {}", move, tree.place(set)));
            }
            game.strategies[player][strategy] = steps.empty() ? "no move" : join(steps, " / ");
            watch.advance();
        }
    }
}

void StrategicForm::play(const Profile& profile, Behaviour& behaviour) const {
    std::map<Index, std::vector<Rational>> weights;
    for (std::size_t player = 0; player < profile.size(); ++player) {
        for (const auto& [strategy, probability] : profile[player]) {
            for (const auto& [set, action] : strategies[player][strategy])
                weights.try_emplace(set, behaviour[set].size()).first->second[action] += probability;
        }
    }
    for (const auto& [set, own] : weights) {
        const Rational total = std::accumulate(own.begin(), own.end(), Rational());
        for (std::size_t action = 0; action < own.size(); ++action)
            behaviour[set][action] = own[action] / total;
    }
}

}  // namespace whowins::tree

// Backward induction over subgames (Selten): strategies are subgame perfect when each subgame is in
// equilibrium with the smaller ones inside it standing as leaves. Nodes are stored parents first, so one pass
// from the last meets every subgame after those inside it.
#include "families/tree/solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <unordered_map>

#include "whowins/error.hpp"

namespace whowins::tree {
namespace {

// Each tie doubles the equilibria, and each of those is kept with a value for every node.
constexpr std::size_t most_equilibria = 10'000;
constexpr std::size_t most_listed_nodes = 10'000'000;

bool has_choice(const Tree::InformationSet& set) {
    return set.player != Tree::chance && set.actions.size() > 1;
}

class Induction {
public:
    Induction(const Tree& tree, Watch& watch)
        : found{first_actions(tree)}, tree_(tree), watch_(watch), is_subgame_(find_subgames(tree)) {
        watch.begin("solving", "nodes");
        watch.expect(tree.nodes.size() * tree.players.size() * sizeof(Rational));
        values_.resize(tree.nodes.size() * tree.players.size());
    }

    /// Solves each subgame that starts before `end`, from the values of the later ones.
    void solve_before(Index end, bool must_be_pure) {
        for (Index node = end; node-- > 0;) {
            if (!is_subgame_[node] || tree_.is_leaf(node)) continue;
            const std::vector<Index> nodes = own_nodes(node);
            if (nodes.size() > 1) {
                solve_subgame(nodes, must_be_pure);
            } else if (has_choice(tree_.set_of(node))) {
                play_only(found.behaviour[tree_.nodes[node].set], best_actions(node)[0]);
            }
            // Nothing above the root needs its value.
            if (node > 0) std::for_each(nodes.rbegin(), nodes.rend(), [&](Index inner) { lift(inner); });
        }
    }

    /// Turns the first node that can be turned to its next best action, and solves afresh those before it.
    bool turn_to_next() {
        for (Index node = 0; node < tree_.nodes.size(); ++node) {
            if (tree_.is_leaf(node) || !has_choice(tree_.set_of(node))) continue;
            std::vector<Rational>& played = found.behaviour[tree_.nodes[node].set];
            const std::vector<Index> best = best_actions(node);
            auto next =
                std::find_if(best.begin(), best.end(), [&](Index action) { return played[action] == 1; });
            assert(next != best.end());
            if (++next == best.end()) continue;
            play_only(played, *next);
            lift(node);
            solve_before(node, true);
            return true;
        }
        return false;
    }

    Equilibrium found;

private:
    [[nodiscard]] const Rational& value(Index node, std::size_t player) const {
        return tree_.is_leaf(node) ? tree_.payoffs(node)[player].constant()
                                   : values_[node * tree_.players.size() + player];
    }

    void lift(Index node) {
        for (std::size_t player = 0; player < tree_.players.size(); ++player) {
            Rational sum;
            tree_.for_each_child(node, [&](Index /*action*/, Index child) {
                const Rational& probability = step_probability(tree_, found.behaviour, child);
                if (probability.sign() != 0) sum += probability * value(child, player);
            });
            values_[node * tree_.players.size() + player] = std::move(sum);
        }
        watch_.advance(1);
    }

    [[nodiscard]] std::vector<Index> best_actions(Index node) const {
        std::vector<Index> best;
        const Rational* most = nullptr;
        tree_.for_each_child(node, [&](Index action, Index child) {
            const Rational& payoff = value(child, tree_.set_of(node).player);
            if (most != nullptr && payoff < *most) return;
            if (most != nullptr && payoff > *most) best.clear();
            most = &payoff;
            best.push_back(action);
        });
        return best;
    }

    // Those of a subgame that are in no smaller one, leaves aside.
    [[nodiscard]] std::vector<Index> own_nodes(Index root) const {
        std::vector<Index> nodes{root};
        for (Index node = root + 1; node < tree_.nodes[root].end;) {
            if (!is_subgame_[node]) nodes.push_back(node);
            node = is_subgame_[node] ? tree_.nodes[node].end : node + 1;
        }
        return nodes;
    }

    // The subgame as a tree for those who choose in it. Whoever has a single action is as good as chance.
    [[nodiscard]] Tree cut_out(const std::vector<Index>& nodes, const std::vector<int>& players) const {
        TreeBuilder builder;
        Tree& cut = builder.tree;
        for (const int player : players) cut.players.push_back(tree_.players[player]);
        std::unordered_map<Index, Index> sets;
        const auto add_set = [&](Index node) {
            const Tree::InformationSet& set = tree_.set_of(node);
            const auto fresh = static_cast<Index>(cut.sets.size());
            if (!has_choice(set)) {
                cut.sets.push_back({Tree::chance, "", set.actions, set.probabilities});
                cut.sets.back().probabilities.resize(set.actions.size(), 1);
                return fresh;
            }
            const auto [known, is_new] = sets.try_emplace(tree_.nodes[node].set, fresh);
            const auto seat = std::lower_bound(players.begin(), players.end(), set.player) - players.begin();
            if (is_new) cut.sets.push_back({static_cast<int>(seat), "", set.actions});
            return known->second;
        };
        std::vector<Index> inner{builder.add(Tree::none, 0, add_set(nodes[0]))};
        inner.resize(nodes.size());
        for (std::size_t at = 0; at < nodes.size(); ++at) {
            tree_.for_each_child(nodes[at], [&](Index action, Index child) {
                if (!is_subgame_[child]) {
                    inner[std::lower_bound(nodes.begin(), nodes.end(), child) - nodes.begin()] =
                        builder.add(inner[at], action, add_set(child));
                    return;
                }
                builder.add(inner[at], action, Tree::none, cut.outcomes.size() / players.size());
                for (const int player : players) cut.outcomes.emplace_back(value(child, player));
            });
            watch_.advance();
        }
        return std::move(builder).finish();
    }

    void solve_subgame(const std::vector<Index>& nodes, bool must_be_pure) {
        std::vector<Index> sets;
        for (const Index node : nodes) {
            if (has_choice(tree_.set_of(node))) sets.push_back(tree_.nodes[node].set);
        }
        if (sets.empty()) return;
        HiddenSubgame subgame{nodes[0], HiddenSubgame::Method::best_reply};
        keep_distinct(sets);
        for (const Index set : sets) subgame.players.push_back(tree_.sets[set].player);
        keep_distinct(subgame.players);

        const Tree cut = cut_out(nodes, subgame.players);
        Behaviour behaviour = first_actions(cut);
        solve_hidden(cut,
                     nodes[0] == 0 ? "the game" : fmt::format("the subgame after '{}'", tree_.path(nodes[0])),
                     must_be_pure, behaviour, subgame, watch_);
        // Both trees meet the players' sets in the same order.
        std::erase_if(behaviour, [](const auto& mix) { return mix.empty(); });
        assert(behaviour.size() == sets.size());
        for (std::size_t at = 0; at < sets.size(); ++at) found.behaviour[sets[at]] = std::move(behaviour[at]);
        found.hidden.push_back(std::move(subgame));
    }

    template <class Item>
    static void keep_distinct(std::vector<Item>& items) {
        std::sort(items.begin(), items.end());
        items.erase(std::unique(items.begin(), items.end()), items.end());
    }

    const Tree& tree_;
    Watch& watch_;
    std::vector<bool> is_subgame_;
    std::vector<Rational> values_;
};

}  // namespace

Equilibrium find_equilibrium(const Tree& tree, bool must_be_pure, Watch& watch) {
    Induction induction(tree, watch);
    induction.solve_before(tree.nodes.size(), must_be_pure);
    return std::move(induction.found);
}

std::vector<Equilibrium> find_pure_equilibria(const Tree& tree, Watch& watch) {
    const std::size_t most =
        std::clamp<std::size_t>(most_listed_nodes / tree.nodes.size(), 1, most_equilibria);
    Induction induction(tree, watch);
    induction.solve_before(tree.nodes.size(), true);
    std::vector<Equilibrium> all{induction.found};
    while (induction.turn_to_next()) {
        if (all.size() == most) {
            throw Error(
                ErrorCode::limit,
                fmt::format("there are more than {} pure equilibria, the most that are listed for a tree "
                            "of this size",
                            with_commas(most)),
                "leave out --all to get one, with its ties marked");
        }
        all.push_back(induction.found);
    }
    return all;
}

}  // namespace whowins::tree

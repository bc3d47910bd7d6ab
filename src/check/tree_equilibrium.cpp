#include "check/tree_equilibrium.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "check/failure.hpp"

namespace whowins::check {
namespace {

using Index = Tree::Index;

// What one player gets from some point on, as they play and at best, weighed by the others' play.
struct Account {
    Rational played;
    Rational best;
};

// Each leaf is credited to the player's last action on the way to it, and each set's actions to the action
// before them. A subgame opens an account of its own, which is closed before the game above it is looked at.
class Audit {
public:
    Audit(const Tree& tree, const Behaviour& behaviour, const std::vector<bool>& is_subgame, int player)
        : tree_(tree),
          behaviour_(behaviour),
          is_subgame_(is_subgame),
          player_(player),
          first_of_set_(tree.sets.size(), Tree::none),
          entries_(tree.nodes.size()) {}

    Account run(std::vector<Index>& best_actions, Watch& watch) {
        open_accounts(watch);
        for (auto node = static_cast<Index>(tree_.nodes.size()); node-- > 0;) {
            const Entry& entry = entries_[node];
            watch.advance();
            if (tree_.is_leaf(node)) {
                credit(entry, tree_.payoffs(node)[player_].constant());
                continue;
            }
            const Index set = tree_.nodes[node].set;
            if (entry.is_first_of_set) best_actions[set] = close_set(set, accounts_[entry.inner]);
            if (!is_subgame_[node] || node == 0) continue;
            require_no_gain(accounts_[entry.inner], node);
            credit(entry, accounts_[entry.inner].played);
        }
        return accounts_[0];
    }

    void require_no_gain(const Account& account, Index node) const {
        if (account.best != account.played)
            fail(fmt::format("{} gains by deviating from '{}' on", tree_.players[player_], tree_.path(node)));
    }

private:
    struct Entry {
        Rational weight = 1;
        Index outer = 0;  // The account that the node is credited to.
        Index inner = 0;  // The one for what follows it.
        bool is_first_of_set = false;
    };

    void open_accounts(Watch& watch) {
        Index count = 1;
        for (Index node = 0; node < tree_.nodes.size(); ++node) {
            Entry& entry = entries_[node];
            if (const Index parent = tree_.nodes[node].parent; node > 0) {
                const bool is_own = tree_.set_of(parent).player == player_;
                if (!is_subgame_[parent]) entry.weight = entries_[parent].weight;
                if (!is_own) entry.weight *= step_probability(tree_, behaviour_, node);
                entry.outer = is_own ? first_of_set_[tree_.nodes[parent].set] + tree_.nodes[node].action
                                     : entries_[parent].inner;
                entry.inner = is_subgame_[node] && !tree_.is_leaf(node) ? count++ : entry.outer;
            }
            watch.advance();
            if (tree_.is_leaf(node) || tree_.set_of(node).player != player_) continue;
            Index& first = first_of_set_[tree_.nodes[node].set];
            entry.is_first_of_set = first == Tree::none;
            if (entry.is_first_of_set)
                first = std::exchange(count, count + tree_.set_of(node).actions.size());
        }
        accounts_.resize(count);
    }

    void credit(const Entry& entry, const Rational& payoff) {
        if (entry.weight.sign() == 0) return;
        const Rational amount = entry.weight * payoff;
        accounts_[entry.outer].played += amount;
        accounts_[entry.outer].best += amount;
    }

    // Gives the best action.
    Index close_set(Index set, Account& before) {
        const auto own = std::span(accounts_).subspan(first_of_set_[set], behaviour_[set].size());
        for (std::size_t action = 0; action < own.size(); ++action)
            before.played += behaviour_[set][action] * own[action].played;
        const auto best = std::max_element(
            own.begin(), own.end(),
            [](const Account& left, const Account& right) { return left.best < right.best; });
        before.best += best->best;
        return best - own.begin();
    }

    const Tree& tree_;
    const Behaviour& behaviour_;
    const std::vector<bool>& is_subgame_;
    int player_;
    std::vector<Index> first_of_set_;
    std::vector<Entry> entries_;
    std::vector<Account> accounts_;
};

void require_distributions(const Tree& tree, const Behaviour& behaviour) {
    for (Index set = 0; set < tree.sets.size(); ++set) {
        if (tree.sets[set].player == Tree::chance) continue;
        const std::vector<Rational>& own = behaviour.at(set);
        if (own.size() != tree.sets[set].actions.size() || *std::min_element(own.begin(), own.end()) < 0 ||
            std::accumulate(own.begin(), own.end(), Rational()) != 1)
            fail(fmt::format("the probabilities at '{}' are no distribution", tree.place(set)));
    }
}

}  // namespace

TreeGrade grade(const Tree& tree, const Behaviour& behaviour, Watch& watch) {
    watch.begin("checking", "nodes");
    require_distributions(tree, behaviour);
    const std::vector<bool> no_subgames(tree.nodes.size());
    TreeGrade found{{}, std::vector<Index>(tree.sets.size())};
    for (int player = 0; player < static_cast<int>(tree.players.size()); ++player) {
        const Account account = Audit(tree, behaviour, no_subgames, player).run(found.best_actions, watch);
        found.value.push_back(account.played);
        found.gain.push_back(account.best - account.played);
    }
    return found;
}

std::vector<Rational> confirm_equilibrium(const Tree& tree, const Behaviour& behaviour, Watch& watch) {
    watch.begin("checking", "nodes");
    require_distributions(tree, behaviour);
    const std::vector<bool> is_subgame = find_subgames(tree);
    std::vector<Rational> value;
    std::vector<Index> best_actions(tree.sets.size());
    for (int player = 0; player < static_cast<int>(tree.players.size()); ++player) {
        Audit audit(tree, behaviour, is_subgame, player);
        const Account account = audit.run(best_actions, watch);
        audit.require_no_gain(account, 0);
        value.push_back(account.played);
    }
    return value;
}

}  // namespace whowins::check

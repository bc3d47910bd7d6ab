#include "model/unroll.hpp"

#include <fmt/format.h>

#include <map>
#include <unordered_set>

#include "base/hash.hpp"
#include "model/labels.hpp"
#include "model/payoffs.hpp"

namespace whowins {
namespace {

using Index = Tree::Index;
using Outcomes = std::vector<Outcome<Key>>;

constexpr std::size_t most_nodes = 1'000'000;

class Unroller {
public:
    Unroller(const Game& game, Watch& watch) : game_(game), watch_(watch) {}

    Tree unroll(std::string title) {
        watch_.begin("unrolling", "nodes");
        tree_.title = std::move(title);
        tree_.players = game_.players();
        make_distinct(tree_.players, "Player");
        pending_.push_back({Tree::none, 0, 0, game_.start(), std::vector<Rational>(tree_.players.size())});
        while (!pending_.empty()) {
            Branch branch = std::move(pending_.back());
            pending_.pop_back();
            for (; way_.size() > branch.depth; way_.pop_back()) on_way_.erase(way_.back());
            if (branch.outcomes.size() > 1) {
                add_chance(std::move(branch));
            } else {
                follow(std::move(branch));
            }
            if (tree_.nodes.size() + pending_.size() > most_nodes) {
                throw Error(
                    ErrorCode::limit,
                    fmt::format("the game's tree has more than the limit of {}", counted(most_nodes, "node")),
                    "make the game smaller, or solve its rules as they are");
            }
        }
        return std::move(builder_).finish();
    }

private:
    /// An action that still needs its node.
    struct Branch {
        Index parent = 0;
        Index action = 0;
        std::size_t depth = 0;  ///< The positions before it.
        Outcomes outcomes;
        std::vector<Rational> paid;
        Rational discount = 1;  ///< What later payments count for.
    };

    void add_chance(Branch branch) {
        Tree::InformationSet set;
        for (const Outcome<Key>& outcome : branch.outcomes) {
            set.actions.push_back(shorten(game_.describe(outcome.next), 120));
            set.probabilities.push_back(outcome.probability);
        }
        const Index node = add_node(branch, std::move(set), "case");
        for (auto action = static_cast<Index>(branch.outcomes.size()); action-- > 0;)
            pending_.push_back({node,
                                action,
                                branch.depth,
                                {std::move(branch.outcomes[action])},
                                branch.paid,
                                branch.discount});
    }

    void follow(Branch branch) {
        const Outcome<Key>& outcome = branch.outcomes[0];
        const std::vector<Rational> amounts = payment(outcome, branch.paid.size());
        for (std::size_t player = 0; player < amounts.size(); ++player)
            branch.paid[player] += branch.discount * amounts[player];
        branch.discount *= outcome.discount;
        if (outcome.ending) return add_leaf(branch);

        if (!on_way_.insert(outcome.next).second) {
            throw Error(ErrorCode::unsupported,
                        fmt::format("play can return to the position {}, so the game has no finite tree",
                                    shorten(game_.describe(outcome.next), 120)),
                        "solve its rules as they are, or add a variable that limits the number of moves");
        }
        way_.push_back(outcome.next);
        Turn turn = game_.turn(outcome.next, true);
        // Having no move is no choice, unless play goes on after it.
        if (turn.stuck && turn.moves[0].outcomes[0].ending) {
            pending_.push_back({branch.parent, branch.action, way_.size(), std::move(turn.moves[0].outcomes),
                                std::move(branch.paid), std::move(branch.discount)});
            return;
        }
        Tree::InformationSet set{.player = game_.mover(outcome.next)};
        for (Move<Key>& move : turn.moves) set.actions.push_back(std::move(move.name));
        const Index node = add_node(branch, std::move(set), "move");
        for (auto action = static_cast<Index>(turn.moves.size()); action-- > 0;)
            pending_.push_back({node, action, way_.size(), std::move(turn.moves[action].outcomes),
                                branch.paid, branch.discount});
    }

    Index add_node(const Branch& branch, Tree::InformationSet set, std::string_view noun) {
        watch_.advance(1);
        make_distinct(set.actions, noun);
        tree_.sets.push_back(std::move(set));
        return builder_.add(branch.parent, branch.action, static_cast<Index>(tree_.sets.size() - 1));
    }

    void add_leaf(const Branch& branch) {
        watch_.advance(1);
        const auto [known, is_new] = outcomes_.try_emplace(branch.paid, static_cast<Index>(outcomes_.size()));
        if (is_new) tree_.outcomes.insert(tree_.outcomes.end(), branch.paid.begin(), branch.paid.end());
        builder_.add(branch.parent, branch.action, Tree::none, known->second);
    }

    const Game& game_;
    Watch& watch_;
    TreeBuilder builder_;
    Tree& tree_ = builder_.tree;
    std::vector<Branch> pending_;
    std::vector<Key> way_;
    std::unordered_set<Key, WordsHash> on_way_;
    std::map<std::vector<Rational>, Index> outcomes_;
};

}  // namespace

Tree unroll(const Game& game, std::string title, Watch& watch) {
    return Unroller(game, watch).unroll(std::move(title));
}

}  // namespace whowins

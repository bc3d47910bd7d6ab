// A node is worth the average of its children under the strategies. An action at an information set is worth
// the average of where it leads from the set's nodes, each weighed by Bayes' rule.
#include "families/tree/valuation.hpp"

#include <algorithm>

namespace whowins::tree {
namespace {

using Index = Tree::Index;

// The probability of each node from the root of its subgame, but for the choices of one player. Recall is
// perfect, so those are the same for all the nodes of a set, and Bayes' rule can do without them.
std::vector<Rational> weigh_nodes(const Tree& tree, const Behaviour& behaviour,
                                  const std::vector<bool>& is_subgame, int player, Watch& watch) {
    std::vector<Rational> weights(tree.nodes.size(), 1);
    for (Index node = 1; node < tree.nodes.size(); ++node) {
        if (is_subgame[node]) continue;
        const Index parent = tree.nodes[node].parent;
        weights[node] = tree.set_of(parent).player == player
                            ? weights[parent]
                            : weights[parent] * step_probability(tree, behaviour, node);
        watch.advance();
    }
    return weights;
}

}  // namespace

Rational evaluate(const Number& number, const Number::Terms& amounts) {
    Rational sum = number.constant();
    for (const auto& [symbol, coefficient] : number.terms()) {
        for (const auto& [name, amount] : amounts) {
            if (name == symbol) sum += coefficient * amount;
        }
    }
    return sum;
}

Valuation::Valuation(const Tree& tree, const Behaviour& behaviour, const Number::Terms& amounts, Watch& watch)
    : tree_(tree), slots_(tree.nodes.size()), choices_(tree.sets.size()) {
    lift_payoffs(behaviour, watch);

    std::vector<bool> is_reached(tree.nodes.size(), true);
    for (Index node = 0; node < tree.nodes.size(); ++node) {
        if (node > 0)
            is_reached[node] =
                is_reached[tree.nodes[node].parent] && step_probability(tree, behaviour, node) != 0;
        if (is_reached[node] && !tree.is_leaf(node)) choices_[tree.nodes[node].set].reached = true;
    }

    const std::vector<bool> is_subgame = find_subgames(tree);
    std::vector<std::vector<Index>> sets_of(tree.players.size());
    for (Index set = 0; set < tree.sets.size(); ++set) {
        if (tree.sets[set].player != Tree::chance) sets_of[tree.sets[set].player].push_back(set);
    }
    for (int player = 0; player < static_cast<int>(sets_of.size()); ++player) {
        if (sets_of[player].empty()) continue;
        const std::vector<Rational> weights = weigh_nodes(tree, behaviour, is_subgame, player, watch);
        for (const Index set : sets_of[player]) {
            value_choice(set, weights, amounts);
            watch.advance();
        }
    }
}

std::span<const Number> Valuation::at(Index node) const {
    if (tree_.is_leaf(slots_[node])) return tree_.payoffs(slots_[node]);
    return std::span(values_).subspan(first_value_[slots_[node]], tree_.players.size());
}

void Valuation::lift_payoffs(const Behaviour& behaviour, Watch& watch) {
    const std::size_t players = tree_.players.size();
    first_value_.resize(tree_.nodes.size());
    for (auto node = static_cast<Index>(tree_.nodes.size()); node-- > 0;) {
        slots_[node] = node;
        tree_.for_each_child(node, [&](Index /*action*/, Index child) {
            if (step_probability(tree_, behaviour, child) == 1) slots_[node] = slots_[child];
        });
        if (tree_.is_leaf(node) || slots_[node] != node) continue;
        first_value_[node] = values_.size();
        values_.resize(values_.size() + players);
        tree_.for_each_child(node, [&](Index /*action*/, Index child) {
            add_weighed(std::span(values_).last(players), step_probability(tree_, behaviour, child), child);
        });
        watch.advance();
    }
}

void Valuation::add_weighed(std::span<Number> sums, const Rational& weight, Index node) const {
    if (weight.sign() == 0) return;
    for (std::size_t player = 0; player < sums.size(); ++player) sums[player] += weight * at(node)[player];
}

void Valuation::value_choice(Index set, const std::vector<Rational>& weights, const Number::Terms& amounts) {
    const Tree::InformationSet& own = tree_.sets[set];
    Choice& choice = choices_[set];
    choice.best.resize(own.actions.size());
    Rational total;
    for (const Index node : own.nodes) total += weights[node];
    choice.matters = total.sign() > 0;
    if (!choice.matters && own.nodes.size() > 1) return;

    choice.values.assign(own.actions.size(), std::vector<Number>(tree_.players.size()));
    for (const Index node : own.nodes) {
        const Rational& belief = choice.beliefs.emplace_back(choice.matters ? weights[node] / total : 1);
        tree_.for_each_child(
            node, [&](Index action, Index child) { add_weighed(choice.values[action], belief, child); });
    }
    std::vector<Rational> payoffs;
    payoffs.reserve(own.actions.size());
    for (const std::vector<Number>& value : choice.values)
        payoffs.push_back(evaluate(value[own.player], amounts));
    const Rational& most = *std::max_element(payoffs.begin(), payoffs.end());
    for (std::size_t action = 0; action < payoffs.size(); ++action)
        choice.best[action] = payoffs[action] == most;
}

}  // namespace whowins::tree

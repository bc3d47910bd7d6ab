#include "model/tree.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace whowins {
namespace {

using Index = Tree::Index;

// Moves each item to its new index.
template <class Item>
void move_to(std::vector<Item>& items, const std::vector<Index>& places, std::size_t kept) {
    std::vector<Item> moved(kept);
    for (std::size_t at = 0; at < items.size(); ++at) {
        if (places[at] != Tree::none) moved[places[at]] = std::move(items[at]);
    }
    items = std::move(moved);
}

void order_nodes(Tree& tree) {
    std::vector<Tree::Node>& nodes = tree.nodes;
    std::vector<Index> sizes(nodes.size(), 1);
    for (std::size_t node = nodes.size() - 1; node > 0; --node) sizes[nodes[node].parent] += sizes[node];

    std::vector<Index> first_slot(nodes.size() + 1);
    for (Index node = 0; node < nodes.size(); ++node)
        first_slot[node + 1] = first_slot[node] + (tree.is_leaf(node) ? 0 : tree.set_of(node).actions.size());
    std::vector<Index> children(first_slot.back());
    for (Index node = 1; node < nodes.size(); ++node)
        children[first_slot[nodes[node].parent] + nodes[node].action] = node;

    std::vector<Index> places(nodes.size());
    for (Index node = 0; node < nodes.size(); ++node) {
        Index next = places[node] + 1;
        for (Index slot = first_slot[node]; slot < first_slot[node + 1]; ++slot)
            places[children[slot]] = std::exchange(next, next + sizes[children[slot]]);
        nodes[node].end = next;
        if (node > 0) nodes[node].parent = places[nodes[node].parent];
        if (!tree.is_leaf(node)) tree.sets[nodes[node].set].nodes.push_back(places[node]);
    }
    if (!std::is_sorted(places.begin(), places.end())) move_to(nodes, places, nodes.size());
}

void order_sets(Tree& tree) {
    std::vector<Index> places(tree.sets.size(), Tree::none);
    Index count = 0;
    for (Tree::Node& node : tree.nodes) {
        if (node.set == Tree::none) continue;
        if (places[node.set] == Tree::none) places[node.set] = count++;
        node.set = places[node.set];
    }
    move_to(tree.sets, places, count);
}

}  // namespace

std::string Tree::path(Index node) const {
    constexpr std::size_t most_labels = 12;
    if (node == 0) return "start";
    Strings labels;
    Index at = node;
    for (; at != 0 && labels.size() < most_labels; at = nodes[at].parent) labels.push_back(label(at));
    std::reverse(labels.begin(), labels.end());
    return at == 0 ? join(labels) : fmt::format("..., {} (node {})", join(labels), node + 1);
}

std::string Tree::place(Index set) const {
    return sets[set].name.empty() ? path(sets[set].nodes[0]) : sets[set].name;
}

bool Tree::hides_anything() const {
    return std::any_of(sets.begin(), sets.end(),
                       [](const InformationSet& set) { return set.nodes.size() > 1; });
}

bool Tree::has_constant_sum() const {
    if (players.size() != 2) return false;
    const Number sum = outcomes[0] + outcomes[1];
    for (std::size_t at = 2; at < outcomes.size(); at += 2) {
        if (outcomes[at] + outcomes[at + 1] != sum) return false;
    }
    return true;
}

Behaviour first_actions(const Tree& tree) {
    Behaviour behaviour(tree.sets.size());
    for (Index set = 0; set < tree.sets.size(); ++set) {
        if (tree.sets[set].player == Tree::chance) continue;
        behaviour[set].resize(tree.sets[set].actions.size());
        behaviour[set][0] = 1;
    }
    return behaviour;
}

// Recall is perfect when all the nodes of a set follow the same last action of its player.
Index find_forgetful_set(const Tree& tree) {
    using Action = std::pair<Index, Index>;
    std::vector<Action> last(tree.players.size(), {Tree::none, 0});
    std::vector<Action> before(tree.sets.size());
    std::vector<std::pair<Index, Action>> way;  // Each decision above, with its player's action before it.
    Index sets_met = 0;
    for (Index node = 0; node < tree.nodes.size(); ++node) {
        for (; !way.empty() && tree.nodes[way.back().first].end <= node; way.pop_back())
            last[tree.set_of(way.back().first).player] = way.back().second;
        const Tree::Node& here = tree.nodes[node];
        if (!way.empty() && way.back().first == here.parent)
            last[tree.set_of(here.parent).player] = {tree.nodes[here.parent].set, here.action};
        if (tree.is_leaf(node)) continue;
        const bool is_new = here.set == sets_met;
        if (is_new) ++sets_met;
        const int player = tree.set_of(node).player;
        if (player == Tree::chance) continue;
        if (is_new) before[here.set] = last[player];
        if (before[here.set] != last[player]) return here.set;
        way.emplace_back(node, last[player]);
    }
    return Tree::none;
}

std::vector<bool> find_subgames(const Tree& tree) {
    // The first and the last node that shares a set with any node of each subtree.
    std::vector<std::pair<Index, Index>> linked(tree.nodes.size(), {Tree::none, 0});
    for (const Tree::InformationSet& set : tree.sets) {
        const auto [first, last] = std::minmax_element(set.nodes.begin(), set.nodes.end());
        for (const Index node : set.nodes) linked[node] = {*first, *last};
    }
    std::vector<bool> is_subgame(tree.nodes.size());
    for (auto node = static_cast<Index>(tree.nodes.size()); node-- > 0;) {
        const auto [first, last] = linked[node];
        is_subgame[node] = first >= node && last < tree.nodes[node].end;
        if (node == 0) break;
        auto& above = linked[tree.nodes[node].parent];
        above = {std::min(above.first, first), std::max(above.second, last)};
    }
    return is_subgame;
}

Tree with_amounts(Tree tree, const Number::Terms& amounts) {
    for (const auto& [symbol, amount] : amounts) {
        std::erase(tree.symbols, symbol);
        const Number change = Number(amount) - Number::symbol(symbol);
        for (Number& payoff : tree.outcomes) {
            const auto term =
                std::find_if(payoff.terms().begin(), payoff.terms().end(),
                             [&name = symbol](const auto& known) { return known.first == name; });
            if (term != payoff.terms().end()) payoff += term->second * change;
        }
    }
    return tree;
}

Index TreeBuilder::add(Index parent, Index action, Index set, Index outcome) {
    tree.nodes.push_back({parent, action, 0, set, outcome});
    return static_cast<Index>(tree.nodes.size() - 1);
}

Tree TreeBuilder::finish() && {
    order_nodes(tree);
    order_sets(tree);
    return std::move(tree);
}

}  // namespace whowins

#include <fmt/format.h>

#include "formats/outline_words.hpp"
#include "formats/tree_files.hpp"
#include "model/labels.hpp"

namespace whowins::formats {
namespace {

using Index = Tree::Index;

// Indentation grows with the square of the depth.
constexpr std::size_t most_depth = 1000;

// Only a name can tie nodes together, so a nameless set of several takes the name that answers give it.
Strings name_sets(const Tree& tree) {
    std::vector<std::vector<Index>> sets(tree.players.size());
    for (const bool named : {true, false}) {
        for (Index set = 0; set < tree.sets.size(); ++set) {
            const Tree::InformationSet& here = tree.sets[set];
            if (here.player != Tree::chance && (here.name.empty() ? !named && here.nodes.size() > 1 : named))
                sets[here.player].push_back(set);
        }
    }
    Strings names(tree.sets.size());
    for (const std::vector<Index>& own : sets) {
        Strings places;
        for (const Index set : own) places.push_back(tree.place(set));
        make_distinct(places, "set");
        for (std::size_t at = 0; at < own.size(); ++at) names[own[at]] = " @" + quote_if_needed(places[at]);
    }
    return names;
}

std::string branch_text(const Tree& tree, Index node) {
    const Tree::InformationSet& set = tree.set_of(tree.nodes[node].parent);
    std::string label = quote_if_needed(tree.label(node));
    if (set.player != Tree::chance) return label;
    const std::string probability = set.probabilities[tree.nodes[node].action].text();
    return label == probability ? label : probability + ' ' + label;
}

}  // namespace

std::string write_outline(const Tree& tree, Watch& watch) {
    Strings players;
    for (const std::string& player : tree.players) players.push_back(quote_if_needed(player));
    std::string text = tree.title.empty() ? "" : "title " + quote_if_needed(tree.title) + '\n';
    text += "players " + join(players) + '\n';
    if (!tree.symbols.empty()) text += "symbols " + join(tree.symbols) + '\n';

    const Strings names = name_sets(tree);
    std::vector<Index> depths(tree.nodes.size());
    for (Index node = 0; node < tree.nodes.size(); ++node) {
        if (node % 256 == 0) watch.advance();
        if (node > 0) {
            depths[node] = depths[tree.nodes[node].parent] + 1;
            if (depths[node] > most_depth) {
                throw Error(ErrorCode::limit,
                            fmt::format("the tree is deeper than the limit of {} for writing an outline",
                                        counted(most_depth, "move")),
                            "write an .efg file, which takes any depth");
            }
            text.append(std::size_t{2} * depths[node], ' ') += branch_text(tree, node) + ": ";
        }
        if (tree.is_leaf(node)) {
            Strings payoffs;
            for (const Number& payoff : tree.payoffs(node)) payoffs.push_back(payoff.text());
            text += join(payoffs);
        } else {
            const int player = tree.set_of(node).player;
            text += player == Tree::chance ? "chance" : players[player] + names[tree.nodes[node].set];
        }
        text += '\n';
    }
    return text;
}

}  // namespace whowins::formats

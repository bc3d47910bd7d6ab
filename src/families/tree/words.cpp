#include "families/tree/words.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "families/tree/solved_tree.hpp"
#include "numbers/interval.hpp"
#include "numbers/parse.hpp"
#include "numbers/show.hpp"

namespace whowins::tree {
namespace {

// A file may make these as long as it likes, but a sentence or a cell must stay readable.
constexpr std::size_t longest_title = 120;
constexpr std::size_t longest_tuple = 200;

bool is_zero_sum(const Tree& tree) {
    if (tree.players.size() != 2) return false;
    for (std::size_t at = 0; at < tree.outcomes.size(); at += 2) {
        if (tree.outcomes[at] != -tree.outcomes[at + 1]) return false;
    }
    return true;
}

// An outcome of chance that its file does not name has its probability for a label, as in "10%" or "1/2 (2)".
bool is_named_after(std::string_view label, const Rational& probability) {
    label = label.substr(0, label.find(" ("));
    const bool is_percentage = label.ends_with('%');
    if (is_percentage) label.remove_suffix(1);
    return label.find_first_not_of("0123456789./") == std::string_view::npos &&
           parse_rational(label) == probability * (is_percentage ? 100 : 1);
}

}  // namespace

std::string opening_in_words(const std::string& title, const Tree& tree) {
    Strings players;
    for (const std::string& player : tree.players) players.push_back(shorten(player));
    std::string text = fmt::format(
        "{}: a {}tree of {} for {}{}.", tree.title.empty() ? title : shorten(tree.title, longest_title),
        is_zero_sum(tree) ? "zero-sum " : "", counted(tree.nodes.size(), "node"), in_words(players),
        tree.hides_anything() ? ", with hidden information" : "");
    if (tree.symbols.empty()) return text;
    return text +
           fmt::format(" Here {} {}.", in_words(tree.symbols),
                       tree.symbols.size() == 1 ? "is any positive amount" : "are any positive amounts");
}

std::string shorten_path(const std::string& path, std::size_t most) {
    if (display_width(path) <= most) return path;
    std::size_t start = path.size() - std::min(path.size(), most - 3);
    if (const std::size_t comma = path.find(", ", start); comma != std::string::npos) start = comma;
    while (is_continuation(path[start])) ++start;
    return "..." + path.substr(start);
}

Words::Words(const Tree& tree, const ValuedEquilibrium& equilibrium, bool in_decimals)
    : tree(tree),
      behaviour(equilibrium.behaviour),
      valuation(equilibrium.valuation),
      payoffs_shown_(is_zero_sum(tree) ? 1 : tree.players.size()),
      in_decimals_(in_decimals) {}

Number Words::as_asked(const Number& number) const { return in_decimals_ ? as_bounded(number) : number; }

std::string Words::value(std::span<const Number> payoffs) const {
    std::vector<Number> shown;
    for (const Number& payoff : payoffs.first(payoffs_shown_)) shown.push_back(as_asked(payoff));
    return shorten(show_brief(shown), longest_tuple);
}

std::string Words::whose_values() const {
    Strings names;
    for (std::size_t index = 0; index < payoffs_shown_; ++index) names.push_back(player(index));
    return names.size() == 1 ? names[0] : "(" + shorten(join(names), longest_tuple) + ")";
}

std::string Words::mover(Index set) const {
    return tree.sets[set].player == Tree::chance ? "chance" : player(tree.sets[set].player);
}

std::string Words::place(Index set) const { return shorten_path(tree.place(set)); }

std::string Words::play(Index set) const {
    constexpr std::size_t most = 8;
    Strings parts;
    std::size_t count = 0;
    for (std::size_t action = 0; action < behaviour[set].size(); ++action) {
        const Rational& probability = behaviour[set][action];
        if (probability == 1) return shorten(tree.sets[set].actions[action]);
        if (probability != 0 && ++count <= most)
            parts.push_back(show_brief(as_asked(probability)) + " " +
                            shorten(tree.sets[set].actions[action]));
    }
    if (count > most) parts.push_back(with_commas(count - most) + " more");
    return join(parts, " + ");
}

std::string Words::step(Index node, char separator) const {
    const Rational& probability = step_probability(tree, behaviour, node);
    std::string label = shorten(tree.label(node));
    if (tree.set_of(tree.nodes[node].parent).player != Tree::chance && (probability == 0 || probability == 1))
        return label;
    return is_named_after(label, probability) ? label : show_brief(probability) + separator + label;
}

bool Words::is_chosen(Index node) const {
    return node > 0 && tree.set_of(tree.nodes[node].parent).player != Tree::chance &&
           step_probability(tree, behaviour, node) != 0;
}

namespace {

// An outline any deeper leaves no room on its lines, and a picture with more branches cannot label them.
constexpr std::size_t most_depth = 24;
constexpr std::size_t most_branches = 24;

}  // namespace

Excerpt take_excerpt(const Words& words, std::size_t usual_nodes, const TreeView& view) {
    const Tree& tree = words.tree;
    const std::size_t most_nodes = view.most_nodes(usual_nodes);
    const std::size_t deepest = view.depth.value_or(view.only_best ? most_nodes : most_depth);
    const std::optional<int> followed = view.followed(words.valuation.at(0));
    Excerpt excerpt{{{0, 0}}};
    std::vector<Excerpt::Node>& nodes = excerpt.nodes;
    bool is_thinned = false;
    Strings notes;
    for (std::size_t level = 0, depth = 0; level < nodes.size(); ++depth) {
        const std::size_t next_level = nodes.size();
        bool thins = false;
        for (std::size_t at = level; at < next_level; ++at) {
            std::vector<Index> children;
            tree.for_each_child(nodes[at].node,
                                [&](Index /*action*/, Index child) { children.push_back(child); });
            if (!children.empty() && tree.set_of(nodes[at].node).player == followed)
                std::erase_if(children, [&](Index child) { return !words.is_chosen(child); });
            if (children.size() > most_branches && !view.is_asked()) {
                std::stable_partition(children.begin(), children.end(),
                                      [&](Index child) { return words.is_chosen(child); });
                children.resize(most_branches);
                thins = true;
            }
            for (const Index child : children) nodes.push_back({child, depth + 1});
        }
        if (nodes.size() > next_level && (nodes.size() > most_nodes || depth == deepest)) {
            if (view.depth && depth != deepest) TreeView::refuse_size();
            nodes.resize(next_level);
            for (std::size_t at = level; at < next_level; ++at)
                nodes[at].is_cut = !tree.is_leaf(nodes[at].node);
            notes.push_back(fmt::format("The tree is cut at a depth of {}.", counted(depth, "move")));
            break;
        }
        is_thinned = is_thinned || thins;
        level = next_level;
    }
    if (followed)
        notes.push_back(
            fmt::format("Of the moves of {}, only those played are drawn.", words.player(*followed)));
    if (is_thinned) notes.push_back(fmt::format("At most {} branches of a node are shown.", most_branches));
    if (!notes.empty()) {
        excerpt.left_out =
            fmt::format("{} That leaves out {} of its {} nodes.", join(notes, " "),
                        with_commas(tree.nodes.size() - nodes.size()), with_commas(tree.nodes.size()));
    }
    std::sort(nodes.begin(), nodes.end(),
              [](const Excerpt::Node& left, const Excerpt::Node& right) { return left.node < right.node; });
    return excerpt;
}

}  // namespace whowins::tree

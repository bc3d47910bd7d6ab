#include "families/tree/words.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "families/tree/solved_tree.hpp"
#include "numbers/interval.hpp"
#include "numbers/parse.hpp"
#include "numbers/show.hpp"

namespace whowins::tree {
namespace {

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
    std::string text =
        fmt::format("{}: a {}tree of {} for {}{}.", tree.title.empty() ? title : shorten(tree.title, 120),
                    is_zero_sum(tree) ? "zero-sum " : "", counted(tree.nodes.size(), "node"),
                    in_words(players), tree.hides_anything() ? ", with hidden information" : "");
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
    return shorten(show_brief(shown), 200);
}

std::string Words::whose_values() const {
    Strings names;
    for (std::size_t index = 0; index < payoffs_shown_; ++index) names.push_back(player(index));
    return names.size() == 1 ? names[0] : "(" + shorten(join(names), 200) + ")";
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

}  // namespace whowins::tree

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "families/tree/solved_tree.hpp"
#include "families/tree/words.hpp"
#include "numbers/show.hpp"

namespace whowins::tree {
namespace {

// A worked solution is for reading, so it stops at a few pages; --json has everything.
constexpr std::size_t most_nodes = 200;
constexpr std::size_t most_items = 40;
constexpr std::size_t most_terms = 12;

void outline(const Words& words, const Excerpt& excerpt, Document& document) {
    const Tree& tree = words.tree;
    Table table{{"", "node", "worth"}};
    bool has_choices = false;
    for (const auto& [node, depth, is_cut] : excerpt.nodes) {
        std::string text = std::string(2 * depth, ' ') + (node == 0 ? "" : words.step(node));
        if (!tree.is_leaf(node)) {
            const std::string& name = tree.set_of(node).name;
            text += (node == 0 ? "" : ": ") + words.mover(tree.nodes[node].set) +
                    (name.empty() ? "" : " @" + shorten(name)) + (is_cut ? " ..." : "");
        }
        const bool is_chosen = words.is_chosen(node);
        const Tone tone = is_chosen ? Tone::green : Tone::plain;
        table.rows.push_back({{is_chosen ? "*" : "", tone}, {text, tone}, {words.value_at(node), tone}});
        has_choices = has_choices || is_chosen;
    }
    document.say(
        fmt::format("Payoffs to {} are lifted from the leaves: a node is worth what play from it gives "
                    "on average.{}{}",
                    words.whose_values(), has_choices ? " Chosen moves are marked *." : "",
                    excerpt.left_out.empty() ? "" : " " + excerpt.left_out));
    document.add(std::move(table));
}

std::string sum_at(const Words& words, Index node) {
    const Tree& tree = words.tree;
    Strings terms;
    tree.for_each_child(node, [&](Index action, Index child) {
        if (action == most_terms) terms.emplace_back("...");
        if (action >= most_terms) return;
        terms.push_back(show_brief(step_probability(tree, words.behaviour, child)) + " × " +
                        (words.payoffs_shown() == 1
                             ? show_factor(words.as_asked(words.valuation.at(child)[0]))
                             : words.value_at(child)));
    });
    return fmt::format("At {}: {} = {}.", shorten_path(tree.path(node)), join(terms, " + "),
                       words.value_at(node));
}

// Writes the first few items, and says how many there are if that is not all.
template <class Item, class Write>
void write_some(const std::string& heading, const std::vector<Item>& items, Document& document,
                const Write& write) {
    if (items.empty()) return;
    document.heading(heading);
    if (items.size() > most_items)
        document.say(fmt::format("These are the first {} of {}.", most_items, with_commas(items.size())));
    for (const Item& item : std::span(items).first(std::min(items.size(), most_items))) write(item);
}

std::string how_solved(const Words& words, const HiddenSubgame& subgame) {
    Strings players;
    for (const int player : subgame.players) players.push_back(words.player(player));
    Strings sizes;
    for (const std::size_t count : subgame.strategies) sizes.push_back(with_commas(count));
    const std::string form =
        fmt::format("its reduced strategic form for {} is {}", in_words(players), join(sizes, " × "));
    switch (subgame.method) {
        case HiddenSubgame::Method::best_reply:
            return fmt::format(
                "only {} chooses, and takes at each information set, from the last to the first, "
                "the action that pays most on average",
                in_words(players));
        case HiddenSubgame::Method::sequence_form:
            return fmt::format(
                "the payoffs of {} have a constant sum, so a linear program over their sequences "
                "of actions gives each an optimal strategy",
                in_words(players));
        case HiddenSubgame::Method::pure:
            return subgame.pure_equilibria == 1
                       ? form + ", and has one pure equilibrium, which is played"
                       : fmt::format("{}, and has {} pure equilibria, of which the first is played", form,
                                     with_commas(subgame.pure_equilibria));
        case HiddenSubgame::Method::supports:
            return form + ", and has no pure equilibrium; trying each support finds a mixed one";
        case HiddenSubgame::Method::mixed: break;
    }
    return form + ", and has no pure equilibrium; Lemke and Howson's method finds a mixed one";
}

std::string beliefs_at(const Words& words, Index set) {
    const std::vector<Index>& nodes = words.tree.sets[set].nodes;
    const Valuation::Choice& choice = words.valuation.choice(set);
    if (nodes.size() == 1) return choice.reached ? "" : " Play does not come here.";
    if (choice.beliefs.empty())
        return " Play does not come here, and Bayes' rule cannot weigh its nodes, so its actions have no "
               "values.";
    Strings parts;
    for (std::size_t at = 0; at < std::min(nodes.size(), most_terms); ++at)
        parts.push_back(fmt::format("{} on ({})", show_brief(choice.beliefs[at]),
                                    shorten_path(words.tree.path(nodes[at]))));
    if (nodes.size() > most_terms)
        parts.push_back("the rest on " + counted(nodes.size() - most_terms, "more node"));
    return fmt::format(" {} Bayes' rule puts {}.",
                       choice.reached ? "Given that play comes here," : "Play does not come here; if it did,",
                       in_words(parts, "and", most_terms + 1));
}

void explain_choice(const Words& words, Index set, Document& document) {
    const Tree::InformationSet& own = words.tree.sets[set];
    const Valuation::Choice& choice = words.valuation.choice(set);
    const std::vector<Rational>& played = words.behaviour[set];
    document.say(fmt::format("{} at {}.{}", words.mover(set), words.place(set), beliefs_at(words, set)));
    // Where a choice does not matter, the cases do not follow which of its actions is best.
    const bool is_ranked = choice.matters || words.tree.symbols.empty();
    std::vector<std::size_t> actions(own.actions.size());
    std::iota(actions.begin(), actions.end(), 0);
    Table table{{"action", "probability", choice.values.empty() ? "" : "value to " + words.mover(set)}};
    if (actions.size() > most_items) {
        std::stable_partition(actions.begin(), actions.end(),
                              [&](std::size_t action) { return played[action] != 0; });
        table.caption = fmt::format("{} of the {} actions, first those that are played:", most_items,
                                    with_commas(actions.size()));
        actions.resize(most_items);
    }
    for (const std::size_t action : actions) {
        const Tone tone = played[action] != 0 ? Tone::green : Tone::plain;
        table.rows.push_back(
            {{shorten(own.actions[action]), tone},
             {show_brief(played[action]), tone},
             {choice.values.empty() ? "" : show_brief(words.as_asked(choice.values[action][own.player])),
              tone},
             {is_ranked && choice.best[action] ? "best" : "", tone}});
    }
    document.add(std::move(table));
}

void explain_equilibrium(const Words& words, const std::vector<HiddenSubgame>& hidden,
                         const std::string& when, Document& document) {
    const Tree& tree = words.tree;
    document.heading("The tree" + when);
    outline(words, take_excerpt(words, most_nodes), document);

    std::vector<Index> chances;
    std::vector<Index> choices;
    for (Index set = 0; set < tree.sets.size(); ++set)
        (tree.sets[set].player == Tree::chance ? chances : choices).push_back(set);
    write_some("Chance" + when, chances, document,
               [&](Index set) { document.say(sum_at(words, tree.sets[set].nodes[0])); });
    write_some(
        "Subgames with hidden information" + when, hidden, document, [&](const HiddenSubgame& subgame) {
            document.say(fmt::format("From {}: {}. It is worth {}.", shorten_path(tree.path(subgame.root)),
                                     how_solved(words, subgame), words.value_at(subgame.root)));
        });
    // Where nothing is hidden, an action is worth what its node is, which the outline has shown.
    if (tree.hides_anything())
        write_some("Information sets" + when, choices, document,
                   [&](Index set) { explain_choice(words, set, document); });
}

}  // namespace

Document SolvedTree::explanation() const {
    constexpr std::size_t most_cases = 6;
    Document document;
    if (cases_.size() > most_cases)
        document.say(
            fmt::format("The first {} of the {} cases are worked out here.", most_cases, cases_.size()));
    for (const Case& one : std::span(cases_).first(std::min(cases_.size(), most_cases))) {
        std::string when = cases_.size() > 1 ? ", if " + conditions_in_words(one.conditions) : "";
        if (one.equilibria.size() > 1) when += ", in the first equilibrium";
        explain_equilibrium(Words(tree_, one.equilibria[0], in_decimals_), one.equilibria[0].hidden, when,
                            document);
    }
    return document;
}

}  // namespace whowins::tree

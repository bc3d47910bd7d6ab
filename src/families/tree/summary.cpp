#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "families/tree/solved_tree.hpp"
#include "families/tree/words.hpp"
#include "numbers/show.hpp"

namespace whowins::tree {
namespace {

/// A summary should fit a screen or two. Where there are cases, each gets a share of that.
struct Room {
    std::size_t choices;
    std::size_t equilibria;
};
constexpr Room room_alone{.choices = 30, .equilibria = 50};
constexpr Room room_in_a_case{.choices = 12, .equilibria = 10};
constexpr std::size_t most_cases_shown = 12;

bool is_choice(const Tree::InformationSet& set) { return set.player != Tree::chance; }

std::string payoffs_in_words(const Words& words) {
    const std::span<const Number> value = words.valuation.at(0);
    if (words.payoffs_shown() == 1)
        return fmt::format("The value is {} to {}.", show(words.as_asked(value[0])), words.player(0));
    Strings parts;
    for (std::size_t player = 0; player < value.size(); ++player)
        parts.push_back(words.player(player) + " gets " + show(words.as_asked(value[player])));
    return in_words(parts) + ".";
}

// As far as play is certain.
std::string play_in_words(const Words& words) {
    constexpr std::size_t most_steps = 10;
    const Tree& tree = words.tree;
    Strings steps;
    std::size_t unsaid = 0;
    Index node = 0;
    for (Index next = 0; next != Tree::none && !tree.is_leaf(next);) {
        node = std::exchange(next, Tree::none);
        tree.for_each_child(node, [&](Index /*action*/, Index child) {
            if (step_probability(tree, words.behaviour, child) == 1) next = child;
        });
        const Index set = tree.nodes[node].set;
        if (steps.size() == most_steps) {
            ++unsaid;
        } else if (is_choice(tree.sets[set])) {
            steps.push_back(words.mover(set) + " plays " + words.play(set));
        } else if (next == Tree::none) {
            if (steps.empty()) return " Chance moves first.";
            steps.emplace_back("chance decides");
        }
    }
    if (steps.empty()) return "";
    return " " + join(steps, ", then ") + (unsaid > 0 ? ", and play goes on." : ".");
}

/// The actions that are not played at a set, by what they would pay its player beside what is played. One can
/// pay more only where another player's mistake leads. With symbols, they compare so for all amounts.
struct Alternatives {
    Strings equal;
    Strings better;
};

Alternatives alternatives_at(const Words& words, Index set) {
    const Tree::InformationSet& own = words.tree.sets[set];
    const std::vector<std::vector<Number>>& values = words.valuation.choice(set).values;
    Number played;
    for (std::size_t action = 0; action < values.size(); ++action)
        played += words.behaviour[set][action] * values[action][own.player];
    Alternatives found;
    for (std::size_t action = 0; action < values.size(); ++action) {
        const Number gain = values[action][own.player] - played;
        const bool may_lose = gain.constant() < 0 || std::ranges::any_of(gain.terms(), [](const auto& term) {
                                  return term.second < 0;
                              });
        if (words.behaviour[set][action] == 0 && !may_lose)
            (gain == Number() ? found.equal : found.better).push_back(shorten(own.actions[action]));
    }
    return found;
}

void list_strategies(const Words& words, std::size_t most_rows, Document& document) {
    const Tree& tree = words.tree;
    std::vector<Index> sets;
    for (Index set = 0; set < tree.sets.size(); ++set) {
        if (is_choice(tree.sets[set])) sets.push_back(set);
    }
    if (sets.empty() || (sets.size() == 1 && sets[0] == 0)) return;  // The sentence has said it all.
    const auto is_reached = [&](Index set) { return words.valuation.choice(set).reached; };
    Table table{{"player", "at", "plays"}};
    if (sets.size() > most_rows) {
        std::vector<Index> depths(tree.nodes.size());
        for (Index node = 1; node < tree.nodes.size(); ++node)
            depths[node] = depths[tree.nodes[node].parent] + 1;
        std::ranges::partial_sort(
            sets, sets.begin() + static_cast<std::ptrdiff_t>(most_rows), {},
            [&](Index set) { return std::tuple(!is_reached(set), depths[tree.sets[set].nodes[0]], set); });
        table.caption = fmt::format(
            "{} of the {} choices, first those that play reaches; the JSON lists them all:", most_rows,
            with_commas(sets.size()));
        sets.resize(most_rows);
    }
    std::stable_sort(sets.begin(), sets.end(), [&](Index left, Index right) {
        return tree.sets[left].player < tree.sets[right].player;
    });
    int last_player = Tree::chance;
    for (const Index set : sets) {
        const bool is_first = std::exchange(last_player, tree.sets[set].player) != tree.sets[set].player;
        Strings notes;
        if (!is_reached(set)) notes.emplace_back("not reached");
        const auto [equal, better] = alternatives_at(words, set);
        if (!better.empty()) notes.push_back("if it were, " + in_words(better, "or", 3) + " would pay more");
        if (!equal.empty()) notes.push_back("as good: " + in_words(equal, "and", 3));
        table.rows.push_back({is_first ? words.mover(set) : "",
                              words.place(set),
                              {words.play(set), is_reached(set) ? Tone::green : Tone::plain},
                              {join(notes, "; "), Tone::grey}});
    }
    document.add(std::move(table));
}

// Within a hidden subgame, indifference is what holds an equilibrium together, and no rule breaks it.
void report_ties(const Words& words, const std::vector<HiddenSubgame>& hidden, Document& document) {
    const Tree& tree = words.tree;
    std::vector<bool> is_open = find_subgames(tree);
    for (const HiddenSubgame& subgame : hidden) is_open[subgame.root] = false;
    std::vector<Index> ties;
    bool changes_payoffs = false;
    for (Index set = 0; set < tree.sets.size(); ++set) {
        const Index node = tree.sets[set].nodes[0];
        if (!is_choice(tree.sets[set]) || !is_open[node]) continue;
        const Valuation::Choice& choice = words.valuation.choice(set);
        if (std::count(choice.best.begin(), choice.best.end(), true) < 2) continue;
        ties.push_back(set);
        for (std::size_t action = 0; action < choice.best.size(); ++action) {
            if (choice.best[action] && !std::ranges::equal(choice.values[action], words.valuation.at(node)))
                changes_payoffs = true;
        }
    }
    if (ties.empty()) return;
    const std::string first =
        fmt::format("at {}, {} does as well with {} as with {}", words.place(ties[0]), words.mover(ties[0]),
                    in_words(alternatives_at(words, ties[0]).equal, "or", 3), words.play(ties[0]));
    document.say(fmt::format(
        "{}: {}. The first listed is played{}.",
        ties.size() == 1 ? "There is a tie"
                         : fmt::format("There are {} ties, such as this", with_commas(ties.size())),
        first, changes_payoffs ? ", and another choice would change what others get" : ""));
}

void list_equilibria(const Words& first, const std::vector<ValuedEquilibrium>& all, std::size_t most,
                     Document& document) {
    constexpr std::size_t most_differences = 6;
    const Tree& tree = first.tree;
    if (all.size() == 1) return document.say("This is the only pure subgame-perfect equilibrium.");
    Table table{{"", "payoffs to " + first.whose_values(), "how it differs"}, {}, "rl"};
    table.caption =
        fmt::format("That is the first of {} pure subgame-perfect equilibria{}:", with_commas(all.size()),
                    all.size() > most ? fmt::format(". Here are {}; the JSON lists them all", most) : "");
    for (std::size_t at = 0; at < std::min(all.size(), most); ++at) {
        table.rows.push_back({fmt::format("{}.", at + 1), first.value(all[at].valuation.at(0)), "as above"});
        std::size_t count = 0;
        for (Index set = 0; set < tree.sets.size(); ++set) {
            if (all[at].behaviour[set] == all[0].behaviour[set] || ++count > most_differences) continue;
            if (count > 1) table.rows.emplace_back(3);
            const std::vector<Rational>& played = all[at].behaviour[set];
            const std::string& action =
                tree.sets[set].actions[std::ranges::find(played, Rational(1)) - played.begin()];
            table.rows.back()[2] =
                fmt::format("at {}: {} plays {}", first.place(set), first.mover(set), shorten(action));
        }
        if (count > most_differences)
            table.rows.push_back({"", "", "and at " + counted(count - most_differences, "more node")});
    }
    document.add(std::move(table));
}

std::string method_in_words(const Tree& tree, const std::vector<Case>& cases) {
    if (std::none_of(tree.sets.begin(), tree.sets.end(), is_choice))
        return "Exact. No player has a choice to make.";
    std::set<std::string> methods;
    for (const Case& one : cases) {
        const std::vector<HiddenSubgame>& hidden = one.equilibria[0].hidden;
        if (hidden.size() != 1 || hidden[0].root != 0) methods.insert("backward induction");
        for (const HiddenSubgame& subgame : hidden) {
            methods.insert(subgame.method == HiddenSubgame::Method::best_reply ? "best responses to chance"
                           : subgame.method == HiddenSubgame::Method::sequence_form
                               ? "the sequence form"
                               : "the reduced strategic form");
        }
    }
    return fmt::format("Exact, by {}.{} Checked by exact best responses.",
                       in_words({methods.begin(), methods.end()}),
                       methods.contains("the reduced strategic form")
                           ? " This equilibrium is subgame perfect, and there may be others."
                           : "");
}

}  // namespace

Document SolvedTree::summary() const {
    const bool has_cases = cases_.size() > 1;
    const Room room = has_cases ? room_in_a_case : room_alone;
    Document document;
    document.say(opening_in_words(title_, tree_));
    if (has_cases) {
        document.say(
            fmt::format("The best choice depends on the amounts. There are {} cases, and on a border "
                        "between two, either holds.",
                        cases_.size()));
    }
    for (const Case& one : std::span(cases_).first(std::min(cases_.size(), most_cases_shown))) {
        const Words words(tree_, one.equilibria[0], in_decimals_);
        if (has_cases) document.heading("If " + conditions_in_words(one.conditions));
        document.say(payoffs_in_words(words) + play_in_words(words));
        list_strategies(words, room.choices, document);
        if (every_pure_) {
            list_equilibria(words, one.equilibria, room.equilibria, document);
        } else {
            report_ties(words, one.equilibria[0].hidden, document);
        }
    }
    if (cases_.size() > most_cases_shown)
        document.say(fmt::format("Those are the first {} cases; the JSON lists them all.", most_cases_shown));
    document.say(method_in_words(tree_, cases_));
    return document;
}

}  // namespace whowins::tree

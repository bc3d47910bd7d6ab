#include <fmt/format.h>

#include "check/failure.hpp"
#include "check/tree_equilibrium.hpp"
#include "families/tree/cases.hpp"
#include "grade/graded.hpp"
#include "numbers/show.hpp"

namespace whowins::grade {
namespace {

using Index = Tree::Index;

// The profile, with one player changing to a best reply.
Behaviour with_reply(const Tree& tree, Behaviour behaviour, const std::vector<Index>& best_actions,
                     std::size_t player) {
    for (Index set = 0; set < tree.sets.size(); ++set) {
        if (tree.sets[set].player == static_cast<int>(player)) play_only(behaviour[set], best_actions[set]);
    }
    return behaviour;
}

// Only the sets that the reply reaches matter.
void add_reply(const Tree& tree, const tree::Valuation& valuation, const std::vector<Index>& best_actions,
               std::size_t player, Marks& marks) {
    constexpr std::size_t most_shown = 100;
    Strings steps;
    Facts::List keys;
    Table table{{"at", "move", "worth", ""}, {}, "llrl"};
    for (Index set = 0; set < tree.sets.size(); ++set) {
        const Tree::InformationSet& own = tree.sets[set];
        if (own.player != static_cast<int>(player) || !valuation.choice(set).reached) continue;
        steps.push_back(fmt::format("{} at {}", own.actions[best_actions[set]], tree.place(set)));
        keys.emplace_back().add("at", tree.place(set)).add("move", own.actions[best_actions[set]]);
        for (Index action = 0; action < own.actions.size() && steps.size() <= most_shown; ++action) {
            table.rows.push_back({action == 0 ? shorten(tree.place(set)) : "",
                                  shorten(own.actions[action]),
                                  show_brief(valuation.choice(set).values[action][player]),
                                  {valuation.choice(set).best[action] ? "best" : "", Tone::green}});
        }
    }
    if (steps.size() > most_shown)
        table.caption = fmt::format("The first {} of {} choices.", most_shown, with_commas(steps.size()));
    marks.replies[player] = steps.empty() ? "anything, since play never comes to them" : in_words(steps);
    marks.reply_keys[player] = std::move(keys);
    if (steps.empty()) return;
    marks.working.heading(tree.players[player] + "'s best reply");
    marks.working.add(std::move(table));
}

}  // namespace

std::unique_ptr<Findings> grade_tree(std::string opening, const Tree& tree,
                                     const formats::GivenBehaviour& given, Watch& watch) {
    const std::size_t players = tree.players.size();
    const auto& [behaviour, is_given] = given;
    Marks marks{.player = find_graded(tree.players, is_given, tree.has_constant_sum()),
                .replies = Strings(players),
                .reply_keys = Facts::List(players, Facts::List())};
    const check::TreeGrade grade = check::grade(tree, behaviour, watch);
    marks.value.assign(grade.value.begin(), grade.value.end());
    marks.gain.assign(grade.gain.begin(), grade.gain.end());
    for (std::size_t player = 0; player < players; ++player) {
        if (player == marks.player) continue;
        const tree::Valuation valuation(tree, with_reply(tree, behaviour, grade.best_actions, player), {},
                                        watch);
        if (valuation.at(0)[player] != grade.value[player] + grade.gain[player])
            check::fail("two computations of a best reply differ");
        add_reply(tree, valuation, grade.best_actions, player, marks);
        if (!marks.player) continue;
        marks.value = {valuation.at(0)[0].constant(), valuation.at(0)[1].constant()};
        marks.gain[player] = 0;
    }
    if (const auto own = marks.player)
        marks.gain[*own] =
            tree::find_cases(tree, false, watch)[0].equilibria[0].valuation.at(0)[*own].constant() -
            marks.value[*own];
    return std::make_unique<Graded>(std::move(opening), tree.players, std::move(marks));
}

}  // namespace whowins::grade

#include <fmt/format.h>

#include <algorithm>

#include "families/secrets/solved_secrets.hpp"
#include "families/tree/solved_tree.hpp"
#include "families/tree/words.hpp"
#include "numbers/show.hpp"

namespace whowins::secrets {

std::vector<InformationSet> SolvedSecrets::first_reached(std::size_t most, bool may_fill) const {
    std::vector<InformationSet> reached;
    std::vector<InformationSet> others;
    game_.list_sets(
        [&](const InformationSet& set) {
            if (solution_.reaches(set, true)) {
                reached.push_back(set);
            } else if (may_fill && others.size() < most) {
                others.push_back(set);
            }
            return reached.size() < most;
        },
        watch_);
    others.resize(std::min(others.size(), most - reached.size()));
    reached.insert(reached.end(), others.begin(), others.end());
    return reached;
}

std::string SolvedSecrets::value_in_words() const {
    const bool is_for_prize = game_.rules->scoring() == Scoring::prize;
    if (solution_.is_iterated()) return bounds_in_words(solution_.convergence, players(), is_for_prize);
    const std::vector<Number> value = solution_.value();
    if (players().size() == 1 || game_.rules->scoring() == Scoring::zero_sum)
        return fmt::format("The value is {} to {}.", show(value[0]), players()[0]);
    Strings parts;
    for (std::size_t player = 0; player < value.size(); ++player)
        parts.push_back(players()[player] + " gets " + show(value[player]));
    return (is_for_prize ? "Of the prize, " : "") + in_words(parts) + ".";
}

std::string SolvedSecrets::method() const {
    if (solution_.is_iterated()) return "discounted CFR";
    if (players().size() == 1) return "a best reply to chance";
    return may_have_others() ? "solving each subgame" : "the sequence form";
}

Document SolvedSecrets::summary() const {
    Document document;
    document.say(opening_in_words(title_, game_));
    document.say(value_in_words());
    std::vector<InformationSet> sets = first_reached(lists_all_ ? count_sets() : most_choices_shown, true);
    std::ranges::sort(sets, {},
                      [](const InformationSet& set) { return std::pair(set.player, set.viewpoint.set); });
    std::vector<Choice> choices;
    choices.reserve(sets.size());
    for (const InformationSet& set : sets) {
        choices.push_back(solution_.choice(set));
        watch_.advance();
    }
    Table table = choice_table(std::move(choices), players(), solution_.digits());
    if (sets.size() < count_sets())
        table.caption = fmt::format("There are {}. Here are {}, first those that play reaches:",
                                    sets_in_words(players(), game_.set_counts()), sets.size());
    if (!sets.empty()) document.add(std::move(table));
    if (sets.size() < count_sets()) document.advise("--table lists them all.");
    document.say(solution_.is_iterated()
                     ? method_in_words(solution_.convergence)
                     : fmt::format("Exact, by {}.{} Checked by exact best responses.", method(),
                                   may_have_others()
                                       ? " This equilibrium is subgame perfect, and there may be others."
                                       : ""));
    return document;
}

void SolvedSecrets::explain_set(const InformationSet& set, Document& document) const {
    constexpr std::size_t most_beliefs = 12;
    const Choice choice = solution_.choice(set);
    const std::string& player = players()[set.player];
    document.heading(fmt::format("{} at {}", player, tree::shorten_path(choice.at)));

    Numbering<std::string> unseen;
    std::vector<std::pair<Rational, Index>> chances;
    for (const SecretSolution::Belief& belief : solution_.beliefs(set)) {
        const Index which =
            unseen.add(join(game_.rules->unseen_by(set.player, game_.graph.keys[belief.position])));
        if (which == chances.size()) chances.emplace_back(0, which);
        chances[which].first += belief.probability;
    }
    std::stable_sort(chances.begin(), chances.end(),
                     [](const auto& left, const auto& right) { return left.first > right.first; });
    Table beliefs{{"unseen", "belief"}, {}, "lr"};
    for (const auto& [chance, which] : std::span(chances).first(std::min(chances.size(), most_beliefs)))
        beliefs.rows.push_back(
            {shorten(unseen[which], 60), probability_in_brief(chance, solution_.digits())});
    if (chances.size() > most_beliefs)
        beliefs.rows.push_back({fmt::format("and {} more", with_commas(chances.size() - most_beliefs))});
    if (!unseen[0].empty()) document.add(std::move(beliefs));

    if (choice.values.empty())
        return document.say(
            fmt::format("{} plays {}.", player, mix_in_words(choice.moves, choice.mix, solution_.digits())));
    document.add(move_table(choice, player, solution_.digits()));
}

Document SolvedSecrets::explanation() const {
    Document document;
    if (solution_.is_iterated()) document.append(explain_convergence(solution_.convergence, players()));
    const std::vector<InformationSet> sets = first_reached(most_choices_shown, false);
    document.heading("Beliefs");
    document.say(fmt::format(
        "An information set is all that a player has seen so far; there {} {}. By Bayes' rule, each way of "
        "coming to "
        "a set weighs as much as chance and the others' strategies make it likely.{} {} that play reaches.",
        game_.views[0].sets() == 1 ? "is" : "are", sets_in_words(players(), game_.set_counts()),
        solution_.is_iterated()
            ? ""
            : " A move's worth is the average over those ways of what the whole game then pays, "
              "and only moves of the highest worth are played.",
        sets.size() < most_choices_shown ? "Here are those"
                                         : fmt::format("Here are the first {}", sets.size())));
    for (const InformationSet& set : sets) explain_set(set, document);
    return document;
}

Figure SolvedSecrets::figure(bool /*as_graph*/) const {
    if (!solution_.is_iterated())
        return tree::draw_tree(tree::Words(solution_.unrolled->tree, solution_.cases[0].equilibria[0],
                                           solution_.digits() == Digits::bounded));
    if (game_.graph.size().nodes > most_nodes_of_an_iterated_picture)
        return plot_convergence(solution_.convergence);
    const Unrolled unrolled = unroll(game_, "", watch_);
    Behaviour behaviour(unrolled.tree.sets.size());
    game_.list_sets(
        [&](const InformationSet& set) {
            behaviour[unrolled.in_tree(set)] = solution_.mix(set);
            return true;
        },
        watch_);
    return draw_iterated(unrolled.tree, std::move(behaviour), watch_);
}

}  // namespace whowins::secrets

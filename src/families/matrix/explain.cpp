// The working that a textbook would show: best responses, dominance, and then the equations that hold because
// a player who mixes must be indifferent among the strategies played.
#include <fmt/format.h>

#include <algorithm>

#include "families/matrix/solved_matrix.hpp"
#include "numbers/show.hpp"

namespace whowins::matrix {
namespace {

// Past these, nobody would follow the working by hand.
constexpr std::size_t most_strategies = 30;
constexpr std::size_t most_cells = 256;
constexpr std::size_t most_worked_equilibria = 6;

// One row's payoff against the other player's unknown probabilities: "3 q1 - q2".
std::string against(const Matrix& own, std::uint32_t strategy, const Mix& theirs, const Rational& sign,
                    char letter) {
    std::vector<std::pair<Rational, std::string>> terms;
    for (const auto& entry : theirs)
        terms.emplace_back(sign * own(strategy, entry.first), fmt::format("{}{}", letter, entry.first + 1));
    return sum_in_words(terms);
}

Table list_cells(const StrategicGame& game, const std::vector<std::vector<bool>>& best) {
    Table table{game.players};
    table.header.emplace_back("payoffs");
    for (std::size_t cell = 0; cell < game.cells(); ++cell) {
        std::vector<Cell>& row = table.rows.emplace_back();
        Strings payoffs;
        for (std::size_t player = 0; player < best.size(); ++player) {
            row.emplace_back(game.name(player, cell / game.stride(player) % game.strategies[player].size()));
            payoffs.push_back(show_brief(game.payoff(cell, player)) + (best[player][cell] ? "*" : ""));
        }
        row.emplace_back(join(payoffs),
                         std::all_of(best.begin(), best.end(), [&](const auto& own) { return own[cell]; })
                             ? Tone::green
                             : Tone::plain);
    }
    return table;
}

}  // namespace

void MatrixFindings::explain_marks(const std::optional<Saddles>& saddles, Document& document) const {
    std::vector<std::vector<bool>> best;
    for (std::size_t player = 0; player < game_.players.size(); ++player)
        best.push_back(game_.best_responses(player));
    document.heading(saddles ? "Saddle points" : "Best responses");
    document.say(saddles ? "The largest payoff of each column is marked *, and the smallest of each row '. A "
                           "cell with both marks is a saddle point."
                         : "A payoff is marked * if that player can do no better against the others' choice. "
                           "A cell in which all are marked is a pure equilibrium.");
    if (best.size() != 2) return document.add(list_cells(game_, best));
    const std::size_t rows = game_.strategies[0].size();
    const std::size_t columns = game_.strategies[1].size();
    Table table{{""}, {}, "l", true};
    for (std::size_t column = 0; column < columns; ++column) table.header.push_back(game_.name(1, column));
    for (std::size_t row = 0; row < rows; ++row) {
        std::vector<Cell>& cells = table.rows.emplace_back(1, game_.name(0, row));
        for (std::size_t cell = row; cell < game_.cells(); cell += rows) {
            std::string text = show_brief(game_.payoff(cell, 0)) + (best[0][cell] ? "*" : "");
            text += saddles ? (best[1][cell] ? "'" : "")
                            : ", " + show_brief(game_.payoff(cell, 1)) + (best[1][cell] ? "*" : "");
            cells.emplace_back(std::move(text), best[0][cell] && best[1][cell] ? Tone::green : Tone::plain);
        }
        if (saddles) cells.emplace_back(show_brief(saddles->row_minima[row]), Tone::grey);
    }
    if (saddles) {
        table.header.emplace_back("minimum");
        table.rows.emplace_back(1, "maximum");
        for (const Rational& most : saddles->column_maxima)
            table.rows.back().emplace_back(show_brief(most), Tone::grey);
    }
    document.add(std::move(table));
}

void MatrixFindings::explain_dominance(const std::vector<lp::Removal>& removals, Document& document) const {
    Strings lines;
    for (const lp::Removal& removal : removals) {
        lines.push_back(fmt::format(
            "{}. {} drops {}: {} always does better.", lines.size() + 1, game_.players[removal.player],
            game_.name(removal.player, removal.strategy), in_words(removal.player, removal.by)));
    }
    document.heading("Dominance");
    if (lines.empty())
        return document.say("No strategy is strictly dominated, not even by a mixture of others.");
    document.say(
        "No equilibrium plays a strategy that another, or a mixture of others, beats against all that the " +
        std::string(game_.players.size() == 2 ? "opponent has" : "others have") + " left. In order:");
    document.show(std::move(lines));
}

void SolvedMatrix::explain_indifference(const Equilibrium& equilibrium, Document& document) const {
    for (const std::size_t player : {0, 1}) {
        const Mix& theirs = equilibrium.profile[1 - player];
        if (theirs.size() == 1) continue;
        const Matrix own = game_.own_matrix(player);
        const char letter = player == 0 ? 'q' : 'p';
        // In a zero-sum game v is the value, which Column pays. Otherwise each player has a payoff of their
        // own.
        const bool is_zero_sum = result_.constant_sum == Rational(0);
        const bool pays = is_zero_sum && player == 1;
        const char* payoff_name = is_zero_sum || player == 0 ? "v" : "w";
        const Rational sign = pays ? -1 : 1;
        Table equations;
        Strings others;
        for (std::uint32_t strategy = 0; strategy < own.rows; ++strategy) {
            Rational payoff;
            for (const auto& [other, probability] : theirs) payoff += probability * own(strategy, other);
            if (payoff == equilibrium.value[player])
                equations.rows.push_back(
                    {game_.name(player, strategy) + ":",
                     against(own, strategy, theirs, sign, letter) + " = " + payoff_name});
            if (payoff != equilibrium.value[player])
                others.push_back(game_.name(player, strategy) + (pays ? " costs " : " gives ") +
                                 show_brief(sign * payoff));
        }
        Strings unknowns;
        Strings names;
        Strings solution;
        for (const auto& [strategy, probability] : theirs) {
            unknowns.push_back(fmt::format("{}{}", letter, strategy + 1));
            names.push_back(game_.name(1 - player, strategy));
            solution.push_back(unknowns.back() + " = " + show_brief(probability));
        }
        equations.rows.push_back({"", join(unknowns, " + ") + " = 1"});
        document.say(
            fmt::format("{} plays {} with probabilities {}. Each best response of {} must then {} {}:",
                        game_.players[1 - player], whowins::in_words(names), whowins::in_words(unknowns),
                        game_.players[player],
                        pays ? "cost that player the same amount" : "give the same payoff", payoff_name));
        document.add(std::move(equations));
        document.say(fmt::format(
            "These hold with {} and {} = {}.{}", join(solution), payoff_name,
            show_brief(sign * equilibrium.value[player]),
            others.empty() ? "" : " Nothing else does as well: " + whowins::in_words(others) + "."));
    }
}

Document SolvedMatrix::explanation() const {
    Document document;
    const bool is_pair = game_.players.size() == 2;
    if (is_pair ? std::max(game_.strategies[0].size(), game_.strategies[1].size()) > most_strategies
                : game_.cells() > most_cells) {
        document.say(
            fmt::format("The worked solution is shown for up to {} strategies each of two players, or {} "
                        "cells of others.",
                        most_strategies, most_cells));
        return document;
    }
    explain_marks(result_.saddles, document);
    if (!is_pair) return document;
    explain_dominance(lp::remove_dominated(game_, true, watch_).removals, document);
    explain_weak_dominance(document);
    for (std::size_t at = 0, shown = 0; at < result_.equilibria.size() && shown < most_worked_equilibria;
         ++at) {
        const Equilibrium& equilibrium = result_.equilibria[at];
        if (equilibrium.profile[0].size() + equilibrium.profile[1].size() == 2) continue;
        document.heading(result_.equilibria.size() == 1
                             ? "Indifference"
                             : fmt::format("Indifference in equilibrium {}", at + 1));
        explain_indifference(equilibrium, document);
        ++shown;
    }
    return document;
}

}  // namespace whowins::matrix

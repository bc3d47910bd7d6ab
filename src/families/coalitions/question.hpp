// What the findings of every concept for coalitions share: the game, and ways to speak of it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "document/findings.hpp"
#include "families/coalitions/marginals.hpp"

namespace whowins::coalitions {

// The core and the nucleolus look at every coalition hundreds of times.
constexpr std::size_t most_players_in_programs = 16;
// A table of every coalition has 30 rows for so many players.
constexpr std::size_t most_tabled_players = 5;

/// Amounts are given to its methods as the game holds them, with costs negative.
struct Question {
    Question(std::string name, CoalitionGame game, bool in_decimals, Watch& watch);

    /// Lists the worths, or throws if there are too many players for `what`.
    void prepare_programs(std::string_view what);

    /// The keys of every answer.
    [[nodiscard]] Answer answer(const char* concept_name, const Split& value = {}) const;
    /// With the file's sign, and as a decimal if that was asked for.
    [[nodiscard]] Number stated(const Rational& amount) const;
    [[nodiscard]] std::vector<Number> stated(const std::vector<Rational>& amounts) const;
    [[nodiscard]] Number as_asked(const Rational& number) const;

    /// What was read.
    [[nodiscard]] Document opening() const;
    /// A row for each player, with their weight or own worth. Callers add columns.
    [[nodiscard]] Table table_of_players() const;
    void add_shares(Table& table, const Split& split) const;
    /// Who has a veto, and who is a dummy.
    void describe_voters(Document& document) const;
    [[nodiscard]] std::string brief(const Rational& amount) const;
    /// "{A, B}".
    [[nodiscard]] std::string name_of(Coalition coalition) const;
    /// "A + B ≥ 4".
    [[nodiscard]] std::string demand_of(Coalition coalition) const;
    [[nodiscard]] const char* worth_word() const { return game.has_costs ? "cost" : "worth"; }

    std::string name;
    CoalitionGame game;
    bool in_decimals;
    Watch& watch;
    std::vector<bool> has_veto;          ///< For voters.
    std::optional<Marginals> marginals;  ///< For voters within the limits; an index finds them for others.
};

/// The smaller first, and then as a dictionary would list them.
bool comes_before(Coalition left, Coalition right);

std::unique_ptr<Findings> solve_shapley(Question question);
std::unique_ptr<Findings> solve_banzhaf(Question question);
std::unique_ptr<Findings> solve_core(Question question);
std::unique_ptr<Findings> solve_nucleolus(Question question);

/// A bar for each player's share, beside their share of the weight if they vote.
Plot draw_bars(const Question& question, const Split& split, const std::string& what);
/// The splits of three players that give each at least their own worth, with the core and two values.
Plot draw_triangle(const Question& question);

}  // namespace whowins::coalitions

// A solved game of turns as an answer, and the views of it that the answer is made from.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "check/position_value.hpp"
#include "document/supplement.hpp"
#include "families/turns/analysis.hpp"
#include "model/tree_view.hpp"

namespace whowins {
struct Tree;
}

namespace whowins::turns {

/// What was asked, for the first lines of an answer.
struct Question {
    std::string title;
    Facts parameters{};
    bool lists_positions = false;
    TreeView view{};
    bool is_saved = false;  ///< The values come from a saved solution.
};

/// The positions as an answer holds them.
struct PositionTable {
    Table table;
    Facts::List facts;
};

class SolvedGame final : public Findings {
public:
    SolvedGame(Question question, Analysis analysis);

    [[nodiscard]] Answer answer() const override { return make_answer(true); }
    [[nodiscard]] Answer answer_without_line() const { return make_answer(false); }
    /// Whether following the line of best play could cost more than reading the rules again.
    [[nodiscard]] bool may_have_long_line() const {
        return !has_chance() && analysis_.traits().positions > 50;
    }
    [[nodiscard]] Document summary() const override;
    [[nodiscard]] Document explanation() const override;
    [[nodiscard]] Figure figure(bool as_graph) const override;
    [[nodiscard]] Verification verify() const override;
    void list_rows(const std::function<void(const Strings&)>& take_row) const override;

private:
    [[nodiscard]] Answer make_answer(bool with_line) const;
    [[nodiscard]] bool is_forced() const;
    [[nodiscard]] bool has_chance() const {
        return analysis_.traits().has_chance || analysis_.start().size() > 1;
    }
    [[nodiscard]] bool has_moves() const { return first_ && !first_->turn.stuck; }
    [[nodiscard]] std::string result_in_words() const;
    [[nodiscard]] std::string move_in_words() const;
    [[nodiscard]] std::optional<std::string> telling_tie() const;
    [[nodiscard]] Table first_moves(std::size_t most, bool with_replies) const;
    void explain_outcomes(const std::string& title, const std::vector<Outcome<Key>>& outcomes,
                          Document& document) const;
    void explain_discounts(Document& document) const;

    Question question_;
    Analysis analysis_;
    Payoffs value_;
    std::optional<Choice> first_;
    std::optional<engine::Forecast> forecast_;
    std::optional<PositionTable> positions_;
};

MoveValue move_value(const Choice& choice, std::size_t move);
/// The first moves of a line of best play, as a table.
void explain_line(const Game& game, const Key& from, Line line, Document& document);

/// `stats` for any game. `opening` says what was read.
std::unique_ptr<Findings> measure(std::string opening, const std::shared_ptr<const Game>& game, Watch& watch,
                                  Facts parameters = {});

/// `stats` for a tree that has been counted.
std::unique_ptr<Findings> show_statistics(std::string opening, const std::shared_ptr<const Tree>& tree,
                                          engine::Statistics counts);

/// For an analysis that has a profile.
Facts profile_facts(const Analysis& analysis);
Document profile_in_words(const Analysis& analysis);

/// The chance of each payoff and each length when the best moves are played. If it `draws`, they are the
/// picture.
Supplement distribution_of(const Analysis& analysis, bool draws);

/// The game tree as asked, or else to the greatest depth at which it stays readable.
Diagram draw_game_tree(const Analysis& analysis, const TreeView& view = {});
/// Each position once, so that cycles show; cut where there are too many.
Diagram draw_game_graph(const Analysis& analysis);

/// What an outcome earns a player, plus its discount times the value of what follows: "16 + 9/10 × 25".
std::string discounted_sum(const Analysis& analysis, const Outcome<Key>& outcome, int player);
/// The equations that the values solve, with their solution; empty if there are too many.
Document explain_equations(const Analysis& analysis);
/// Where the values after the first move come from; empty if that would take more than a page.
Document explain_positions(const Analysis& analysis);

/// Every position that is not final, nearest to the start first. Throws past a limit on their number.
PositionTable tabulate_positions(const Analysis& analysis);
/// The first few ways in which chance may set up the game, each with its value and move.
PositionTable tabulate_starts(const Analysis& analysis);
void require_printable_table(std::size_t positions);
/// The header, then a row for each such position. Only their keys are held.
void stream_positions(const Analysis& analysis, const std::function<void(const Strings&)>& take_row);

/// What the analysis says of each position, in the form that `check/` takes. It refers to the analysis.
check::GameClaims claims_of(const Analysis& analysis);

}  // namespace whowins::turns

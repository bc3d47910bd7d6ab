#pragma once

#include <array>
#include <string>
#include <vector>

#include "document/findings.hpp"
#include "families/combinatorial/position_graph.hpp"
#include "families/combinatorial/thermograph.hpp"

namespace whowins::combinatorial {

struct Question {
    std::string title;
    Facts parameters{};
    bool lists_positions = false;
};

/// The combinatorial value of the start of some rules, and of every position that follows.
class SolvedValue final : public Findings {
public:
    SolvedValue(Question question, const rules::RulesGame& game, Watch& watch);

    [[nodiscard]] Answer answer() const override;
    [[nodiscard]] Document summary() const override;
    [[nodiscard]] Document explanation() const override;
    [[nodiscard]] Figure figure(bool as_graph) const override;
    [[nodiscard]] Verification verify() const override;
    void list_rows(const std::function<void(const Strings&)>& take_row) const override;

private:
    struct FirstMove {
        std::string name;
        Index position;
    };

    void find_grundy_values();
    void find_forms();

    [[nodiscard]] const Form& form_at(Index position) const { return forms_[values_[position]]; }
    [[nodiscard]] const std::string& player(int side) const { return play_.game().players()[side]; }
    [[nodiscard]] bool wins(const FirstMove& move, int side) const {
        return !form_at(move.position).starter_wins[1 - side];
    }
    [[nodiscard]] Sides values_of_options(Index position) const;
    /// Adds `form`, and `grundy` if there is one.
    void add_value(Facts& facts, Index position) const;
    [[nodiscard]] Facts table_of_positions() const;

    [[nodiscard]] std::string value_in_words() const;
    [[nodiscard]] std::string outcome_in_words() const;
    [[nodiscard]] std::string heat_in_words() const;
    [[nodiscard]] Table table_of_moves(int side) const;
    void explain_mex(Document& document) const;
    void explain_simplifying(Document& document) const;
    void explain_from_the_end(Document& document) const;

    Question question_;
    Watch& watch_;
    NormalPlay play_;
    PositionGraph graph_;
    Forms forms_;
    std::vector<FormId> values_;  ///< For each position. In an impartial game, they are the Grundy values.
    std::vector<Simplification> steps_;  ///< At the start.
    std::array<std::vector<FirstMove>, 2> first_moves_;
    Thermograph thermograph_;
    std::string start_in_words_;
};

}  // namespace whowins::combinatorial

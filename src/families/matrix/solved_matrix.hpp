#pragma once

#include <string>

#include "document/findings.hpp"
#include "families/matrix/solver.hpp"

namespace whowins::matrix {

class SolvedMatrix final : public Findings {
public:
    SolvedMatrix(std::string name, StrategicGame game, const Options& options, Watch& watch);

    [[nodiscard]] Answer answer() const override;
    [[nodiscard]] Document summary() const override;
    [[nodiscard]] Document explanation() const override;
    [[nodiscard]] Figure figure(bool as_graph) const override;
    [[nodiscard]] Verification verify() const override;

private:
    [[nodiscard]] Number as_asked(const Rational& number) const;
    [[nodiscard]] std::vector<Number> as_asked(const std::vector<Rational>& numbers) const;
    /// "row 2", or "3/5 opera + 2/5 football".
    [[nodiscard]] std::string in_words(std::size_t player, const Mix& mix) const;
    void summarise_value(Document& document) const;
    void list_equilibria(Document& document) const;

    void explain_marks(Document& document) const;
    void explain_dominance(Document& document) const;
    void explain_indifference(const Equilibrium& equilibrium, Document& document) const;

    std::string name_;
    StrategicGame game_;
    bool in_decimals_;
    Watch& watch_;
    Result result_;
};

}  // namespace whowins::matrix

#pragma once

#include "families/matrix/matrix_findings.hpp"

namespace whowins::matrix {

/// The equilibria of two players, or the pure ones of any number.
class SolvedMatrix final : public MatrixFindings {
public:
    SolvedMatrix(Question question, Equilibria wanted);

    [[nodiscard]] Answer answer() const override;
    [[nodiscard]] Document summary() const override;
    [[nodiscard]] Document explanation() const override;
    [[nodiscard]] Figure figure(bool as_graph) const override;
    [[nodiscard]] Verification verify() const override;
    [[nodiscard]] Facts::Record keys_of_working() const override;

private:
    void summarise_value(Document& document) const;
    void list_equilibria(Document& document) const;
    void explain_weak_dominance(Document& document) const;
    void explain_indifference(const Equilibrium& equilibrium, Document& document) const;

    Result result_;
};

}  // namespace whowins::matrix

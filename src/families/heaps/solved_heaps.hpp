#pragma once

#include <string>

#include "document/findings.hpp"
#include "families/heaps/solver.hpp"

namespace whowins::heaps {

class SolvedHeaps final : public Findings {
public:
    SolvedHeaps(Question question, Watch& watch);

    [[nodiscard]] Answer answer() const override;
    [[nodiscard]] Document summary() const override;
    [[nodiscard]] Document explanation() const override;
    [[nodiscard]] Figure figure(bool as_graph) const override;
    [[nodiscard]] Verification verify() const override;
    void list_rows(const std::function<void(const Strings&)>& take_row) const override;

private:
    static constexpr std::size_t most_moves = 1000;

    [[nodiscard]] bool shows_values() const {
        return !question_.misere && solver_.method == Solver::Method::grundy;
    }
    [[nodiscard]] std::optional<Period> period() const {
        return question_.misere ? solver_.outcome_period : solver_.grundy_period;
    }
    /// A table's row: the heap, "win" or "loss", its Grundy value if shown, and the winning takes.
    [[nodiscard]] Strings row(std::uint64_t heap) const;

    [[nodiscard]] Table table_of_heaps(std::uint64_t last) const;
    void explain_period(Document& document) const;
    void explain_sum(Document& document) const;

    Question question_;
    Watch& watch_;
    Solver solver_;
    Verdict verdict_;
};

}  // namespace whowins::heaps

#pragma once

#include <string>

#include "base/text.hpp"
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
    /// A huge heap that splits can have as many winning moves as counters.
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
    void explain_mex(Document& document) const;
    void explain_period(Document& document) const;
    void explain_sum(Document& document) const;

    Question question_;
    Watch& watch_;
    Solver solver_;
    Verdict verdict_;
};

/// "One heap of 1000. Take 1, 5 or 8; whoever moves last loses (misere play)", without a full stop.
std::string question_in_words(const Question& question);
/// "take(5)" as in a rules file; with several heaps, or heaps that split, "take(1, 5)" or "split(1, 2, 3)".
std::string move_name(const HeapRule& rule, const Heaps& heaps, const HeapMove& move);
/// "take 5, leaving 995".
std::string move_in_words(const Question& question, const HeapMove& move);
/// "The player to move loses exactly at heaps 13n+1, ... (period 13, proved)", without a full stop.
std::string pattern_in_words(const Question& question, const Solver& solver);
/// "1000 = 13 × 76 + 12".
std::string division_in_words(const mpz_class& heap, std::uint64_t length);
/// Why a sum of heaps is won or lost.
std::string reason_in_words(const Question& question, const Solver& solver, const Verdict& verdict);
Strings shown(const Heaps& numbers);

}  // namespace whowins::heaps

#pragma once

#include <string>

#include "base/text.hpp"
#include "families/heaps/solver.hpp"

namespace whowins::heaps {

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

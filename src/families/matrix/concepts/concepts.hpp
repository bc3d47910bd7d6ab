#pragma once

#include <memory>

#include "families/matrix/matrix_findings.hpp"
#include "model/written_game.hpp"

namespace whowins::matrix {

constexpr const char* single_numbers_are_symmetric =
    "Each number was read as what the row gets in a symmetric game, not in a zero-sum one.";

/// Answers with the concept that the options ask for, which is the usual one or one for matrices.
std::unique_ptr<Findings> solve_concept(std::string name, WrittenGame written, const Options& options,
                                        Watch& watch);

// Each of these is one file. `solve_concept` has seen to it that the game has the players that it needs.
std::unique_ptr<Findings> find_mixed_equilibria(Question question);
std::unique_ptr<Findings> find_correlated(Question question);
std::unique_ptr<Findings> find_efficient(Question question);
std::unique_ptr<Findings> find_commitment(Question question);
std::unique_ptr<Findings> find_stable(Question question, bool had_single_numbers);
std::unique_ptr<Findings> find_bargain(Question question);
std::unique_ptr<Findings> find_threats(Question question);
std::unique_ptr<Findings> find_cases(Question question, WrittenGame written);

}  // namespace whowins::matrix

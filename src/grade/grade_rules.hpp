#pragma once

#include "families/turns/analysis.hpp"
#include "grade/graded.hpp"
#include "rules/strategy.hpp"

namespace whowins::grade {

/// For rules without secrets, which were read with these settings. The strategies are expressions.
std::unique_ptr<Findings> grade_rules(const std::string& title,
                                      const std::shared_ptr<const rules::RulesGame>& game,
                                      const rules::Settings& settings, const std::string& strategies,
                                      const std::function<turns::Analysis()>& analyse, Watch& watch);

}  // namespace whowins::grade

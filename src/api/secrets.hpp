// The questions that can be asked of rules with secrets.
#pragma once

#include <memory>
#include <string>

#include "api/format.hpp"
#include "base/files.hpp"
#include "document/findings.hpp"
#include "families/secrets/unroll.hpp"

namespace whowins {

using StagedRules = std::shared_ptr<const StagedGame>;

/// Throws if a gap is asked of `what`, which is solved without one.
void refuse_gap(std::optional<double> gap, std::string_view what);
/// Throws if the question has something that makes no sense where players do not see the position.
void require_fit_for_secrets(const OpenFile& open, const Options& options = {});

/// The tree of rules with secrets or joint moves.
Tree unroll_staged(const OpenFile& open, StagedRules rules, Watch& watch);

/// Whether `--strategy` holds JSON, or names a file of JSON or CSV.
bool is_strategy_file(const std::string& strategy);
Source read_strategy_file(const std::string& strategy, Files& files);

/// Grades strategies as `solve --table` writes them.
std::unique_ptr<Findings> grade_secrets(const OpenFile& open, StagedRules rules, const Source& strategies,
                                        Watch& watch);
/// Grades the strategies of the players who are given, which `mix_at` tells position by position.
std::unique_ptr<Findings> grade_secrets(const OpenFile& open, StagedRules rules, std::vector<bool> is_given,
                                        const secrets::MixAt& mix_at, Watch& watch);

}  // namespace whowins

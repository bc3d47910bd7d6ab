// Asks one question for each value of the parameters that were given ranges.
#pragma once

#include <functional>
#include <memory>

#include "api/format.hpp"
#include "document/findings.hpp"

namespace whowins {

struct SweepPlan {
    std::string title;
    Parameters given{};  ///< As they were typed, ranges and all.
    Strings swept{};     ///< In the order of their declarations; the last changes fastest.
    std::vector<Parameters> rows{};
    std::string remark{};  ///< Follows the opening sentence.
};

using AskRow = std::function<std::unique_ptr<Findings>(const Parameters&, Watch&)>;
using AskRules = std::function<std::unique_ptr<Findings>(const OpenFile&, Watch&)>;

/// `ask` is kept, as only the answers are: checking or explaining a row asks again.
std::unique_ptr<Findings> sweep(SweepPlan plan, AskRow ask, Watch& watch);
/// The same for the parameters of a rules file; null if none sweeps.
std::unique_ptr<Findings> sweep(const OpenFile& open, AskRules ask, Watch& watch);

}  // namespace whowins

// Asks one question of a rules file for each value of the parameters that were given ranges.
#pragma once

#include <functional>
#include <memory>

#include "api/format.hpp"
#include "document/findings.hpp"

namespace whowins {

using AskRules = std::function<std::unique_ptr<Findings>(const OpenFile&, Watch&)>;

/// Null if nothing sweeps. `ask` is kept, as only the answers are: checking or explaining a row asks again.
std::unique_ptr<Findings> sweep(const OpenFile& open, AskRules ask, Watch& watch);

}  // namespace whowins

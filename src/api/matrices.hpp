#pragma once

#include <memory>

#include "api/format.hpp"
#include "document/findings.hpp"

namespace whowins {

std::unique_ptr<Findings> solve_matrix(const OpenFile& open, const Options& options, Watch& watch);

}  // namespace whowins

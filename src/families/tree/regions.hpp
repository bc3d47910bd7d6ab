// A region holds the positive amounts of the symbols at which each of some linear conditions is positive.
#pragma once

#include <optional>
#include <random>
#include <vector>

#include "base/text.hpp"
#include "base/watch.hpp"
#include "whowins/number.hpp"

namespace whowins::tree {

using Region = std::vector<Number>;

/// Some amounts inside the region, unlikely to lie on any given line; nothing if it is empty.
std::optional<Number::Terms> find_amounts(const Region& region, const Strings& symbols, std::mt19937& random,
                                          Watch& watch);

/// The same region, which must not be empty, in whole numbers and without a condition that the others imply.
Region simplify(const Region& region, const Strings& symbols, Watch& watch);

}  // namespace whowins::tree

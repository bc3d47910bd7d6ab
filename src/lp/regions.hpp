// Regions of the positive amounts that a game's symbols may have.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "base/watch.hpp"
#include "whowins/number.hpp"

namespace whowins::lp {

/// The positive amounts of the symbols at which each of these linear conditions is positive.
using Region = std::vector<Number>;

/// Whether a region also takes in the amounts at which a condition is 0.
enum class Borders : bool { out, in };

/// The amounts, then the scale by which to divide them, then the margin by which all of those and every
/// condition are positive. The margin is 1 unless the region is empty. `loose` conditions may also be 0.
std::vector<Rational> widest_point(const Region& region, const Strings& symbols, Watch& watch,
                                   const Region& loose = {});

/// The positive factor that makes these least whole numbers. Not all may be 0.
Rational factor_to_wholes(const std::vector<Number>& numbers);

/// The same region, which must not be empty, in whole numbers and without a condition that the others imply.
Region simplify(const Region& region, const Strings& symbols, Watch& watch, Borders borders = Borders::out);

/// "9y > x and x > 2" for people, or "9*y > x and x > 2" for programs.
std::string conditions_in_words(const Region& region, bool for_programs = false,
                                Borders borders = Borders::out);

}  // namespace whowins::lp

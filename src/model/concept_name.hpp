#pragma once

#include <array>
#include <string>

#include "whowins/options.hpp"

namespace whowins {

/// As `--concept` spells it.
inline std::string concept_name(Concept chosen) {
    constexpr std::array names{"",          "nash",         "correlated", "coarse",  "pareto",  "stackelberg",
                               "ess",       "bargaining",   "threat",     "shapley", "banzhaf", "core",
                               "nucleolus", "combinatorial"};
    static_assert(names.size() == static_cast<std::size_t>(Concept::combinatorial) + 1);
    return names.at(static_cast<std::size_t>(chosen));
}

}  // namespace whowins

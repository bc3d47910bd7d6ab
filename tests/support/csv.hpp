#pragma once

#include <string>

#include "whowins/solve.hpp"

namespace whowins::testing {

inline std::string csv_of(const Solution& solution) {
    std::string csv;
    solution.write_table([&](std::string_view row) { csv += row; });
    return csv;
}

}  // namespace whowins::testing

// An answer's words before any writer has set them, for a front end that sets them itself.
#pragma once

#include "whowins/solve.hpp"

namespace whowins {

/// Each gives a list of records, whose `type` is "heading", "paragraph", "lines" or "table".
struct Blocks {
    static Facts of_summary(const Solution& solution);
    /// The worked solution alone, without the summary that it follows.
    static Facts of_working(const Solution& solution);
};

}  // namespace whowins

// An answer's words before any writer has set them, for a front end that sets them itself.
#pragma once

#include "whowins/solve.hpp"

namespace whowins {

/// Each gives a list of records, whose `type` is "heading", "paragraph", "lines" or "table".
struct Blocks {
    static Facts of_summary(const Solution& solution);
    /// The worked solution alone, without the summary that it follows.
    static Facts of_working(const Solution& solution);
    static Facts::Record keys_of_working(const Solution& solution);
    /// 0 if the picture is no tree.
    static std::size_t nodes_drawn(const Solution& solution);
};

}  // namespace whowins

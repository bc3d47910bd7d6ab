#pragma once

#include "base/text.hpp"
#include "formats/grid.hpp"

namespace whowins::formats {

struct Names {
    std::string title;
    Strings rows;
    Strings columns;
};

/// Takes titles, names and empty edges off a grid, which is left a full rectangle of payoff cells.
Names strip_to_payoffs(const Source& source, Grid& grid);

}  // namespace whowins::formats

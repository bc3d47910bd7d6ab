#pragma once

#include "base/source.hpp"
#include "base/watch.hpp"
#include "whowins/answer.hpp"

namespace whowins {

/// A number comes back as the text that was written, so that decimals stay exact.
Facts read_json(const Source& source, Watch& watch);

}  // namespace whowins

#pragma once

#include <string_view>

#include "base/text.hpp"

namespace whowins {

/// Calls an empty label by the noun and its place, "action 2", and numbers repeats: "bet", "bet (2)".
void make_distinct(Strings& labels, std::string_view noun);

}  // namespace whowins

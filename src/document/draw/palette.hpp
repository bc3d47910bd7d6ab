#pragma once

#include <array>
#include <string_view>

namespace whowins {

/// The colours of a `Tone`, as RRGGBB. Those of the plain one are the page's.
struct Colours {
    std::string_view ink;
    std::string_view fill;
};

/// In the order of `Tone`.
using Palette = std::array<Colours, 7>;

constexpr Palette light_palette{{{"1f2328", "ffffff"},
                                 {"1f2328", "ffffff"},
                                 {"1a7f37", "d5f2dc"},
                                 {"c2352b", "fde2df"},
                                 {"0b62c4", "dcebfc"},
                                 {"9a6700", "fdf0bf"},
                                 {"69707a", "f0f1f3"}}};
constexpr Palette dark_palette{{{"e3e7ec", "14171c"},
                                {"e3e7ec", "14171c"},
                                {"62cf7e", "173a23"},
                                {"ff8c82", "4a1f1c"},
                                {"74b4ff", "16304f"},
                                {"e5bb4f", "43360f"},
                                {"9ba3ae", "242931"}}};

}  // namespace whowins

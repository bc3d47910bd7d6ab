// Finds the mathematics in plain text, for the formats that can set it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace whowins {

/// Outside `words`, both parts hold only digits, Latin letters, blanks, plus and minus.
struct Notation {
    enum class Kind : std::uint8_t {
        words,     ///< Any text, with true minus signs.
        fraction,  ///< 2/3, x/7 or (9y - x)/19
        power,     ///< 10^6
        unknown,   ///< p1, q2 or v3
    };

    Kind kind;
    std::string first;
    std::string second{};
};

std::vector<Notation> read_notation(std::string_view text);

}  // namespace whowins

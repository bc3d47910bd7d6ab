#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace whowins {

/// The player whom `--as` names or counts from 1; without it, the first.
inline int find_player(const Strings& players, const std::optional<std::string>& name) {
    if (!name) return 0;
    if (const auto named = std::find(players.begin(), players.end(), *name); named != players.end())
        return static_cast<int>(named - players.begin());
    for (std::size_t player = 0; player < players.size(); ++player) {
        if (lower_case(players[player]) == lower_case(*name) || std::to_string(player + 1) == *name)
            return static_cast<int>(player);
    }
    throw misuse("as", "--as names no player: '" + shorten(*name) + "'", "choose " + in_words(players, "or"));
}

}  // namespace whowins

#pragma once

#include <memory>

#include "engine/search/search.hpp"

namespace whowins::engine::search {

/// For a lone player.
std::unique_ptr<Search> make_puzzle(const StagedGame& game, Watch& watch, const Tuning& tuning);

}  // namespace whowins::engine::search

#pragma once

#include <memory>

#include "engine/search/search.hpp"

namespace whowins::engine::search {

/// For two players. A table that is asked only for outcomes holds more.
std::unique_ptr<Search> make_duel(const StagedGame& game, Proof most, Watch& watch, const Tuning& tuning);

}  // namespace whowins::engine::search

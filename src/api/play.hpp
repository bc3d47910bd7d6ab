#pragma once

#include <memory>

#include "base/watch.hpp"
#include "play/match.hpp"
#include "whowins/heaps.hpp"

namespace whowins {

/// Solves a game, to be played against. The watch must outlive the match.
std::unique_ptr<play::Match> open_match(const GameFile& file, Precision precision, Watch& watch);
std::unique_ptr<play::Match> open_match(const HeapGame& game, const HeapOptions& options, Watch& watch);

}  // namespace whowins

// How a question becomes a `Solution`: under one watch, and with the problem that its reports state.
#pragma once

#include <functional>
#include <memory>

#include "api/format.hpp"
#include "base/errors.hpp"
#include "base/watch.hpp"
#include "document/findings.hpp"
#include "families/heaps/solver.hpp"
#include "whowins/heaps.hpp"

namespace whowins {

/// Does `work()` as one call into the library.
template <class Work>
auto as_call(Watch& watch, const Work& work) {
    const Watch::Call call(watch);
    return within_memory(work);
}

/// Calls `find` for its findings, and keeps the watch for as long as they may use it.
Solution watched(const Limits& limits, const std::function<std::unique_ptr<Findings>(Watch&)>& find);
/// The same for a file, whose opening comment and text become the problem.
Solution with_file(const GameFile& file, const Limits& limits,
                   const std::function<std::unique_ptr<Findings>(const OpenFile&, Watch&)>& find);

/// Each throws unless the game makes sense.
void require_players(const Game* game);
heaps::Question question_of(const HeapGame& game, const HeapOptions& options, Strings& warnings);

}  // namespace whowins

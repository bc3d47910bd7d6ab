#pragma once

#include <cstdint>
#include <cstdlib>

#include "engine/engine.hpp"
#include "engine/ledger.hpp"

namespace whowins::engine {

/// A forced result for the mover, ordered so that more is better: `decided - d` wins in d moves,
/// `d - decided` loses in d, and 0 is a draw, or a lone player's loss.
using Verdict = std::int32_t;
constexpr Verdict decided = 0x7FFFFFFF;

inline Verdict one_move_earlier(Verdict verdict) {
    return verdict - (verdict > 0 ? 1 : 0) + (verdict < 0 ? 1 : 0);
}

inline Worth worth_of(const Ledger& ledger, int mover, Verdict verdict) {
    Worth worth{ledger.payoffs(mover, {(verdict > 0 ? 1 : 0) - (verdict < 0 ? 1 : 0)})};
    if (verdict != 0) worth.distance = decided - std::abs(verdict);
    return worth;
}

}  // namespace whowins::engine

// Games for the prize with one or two players and no chance, where every result is forced.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

#include "engine/engine.hpp"
#include "engine/ledger.hpp"
#include "engine/store/key_index.hpp"

namespace whowins::engine {

/// A forced result for the mover, ordered so that more is better: `decided - d` wins in d moves,
/// `d - decided` loses in d, and 0 is a draw, or a lone player's loss.
using Verdict = std::int32_t;
constexpr Verdict decided = 0x7FFFFFFF;

inline Verdict one_move_earlier(Verdict verdict) {
    return verdict - (verdict > 0 ? 1 : 0) + (verdict < 0 ? 1 : 0);
}

/// Turns a verdict into a small number, its distance plus 1 with its sign, and that back into the verdict.
inline Verdict folded(Verdict verdict) {
    return verdict > 0 ? decided - verdict + 1 : verdict < 0 ? -decided - verdict - 1 : 0;
}

Worth worth_of(const Ledger& ledger, int mover, Verdict verdict);
/// `Solution::forecast`, where the verdicts tell it.
Forecast forecast_of_verdicts(const Solution& solution, const Game& game);

/// Solves positions that may move to one another, whether or not they repeat.
class Retrograde {
public:
    Retrograde(std::size_t positions, Watch& watch);

    /// Notes a move from `first + lanes[i]` to each `targets[i]`. The lanes are of one batch. No two threads
    /// may use the same `worker`, nor the same batch.
    void add_moves(unsigned worker, Index first, Lanes lanes, const Index* targets, bool flips);
    /// Each verdict starts as that of the position's best other move, or as `-decided`.
    void solve(std::span<Verdict> verdicts);

private:
    /// Moves are turned round a bucket of targets at a time, which fits the cache.
    static constexpr int bucket_bits = 16;
    static constexpr Index low_half = (1U << bucket_bits) - 1;

    /// A source is twice a position's number, plus 1 if the mover changes. Sources come nearly in order, so
    /// their high halves are kept only where they change, and a move takes four bytes.
    struct Bucket {
        BigArray<Index> moves;  ///< [ the low half of the source | that of the target ]
        std::vector<std::pair<std::size_t, Index>> highs;  ///< From which move on, and what they are.
        Index last_high = no_index;
    };
    struct Sources {
        std::vector<Index> first;
        BigArray<Index> entries;
    };

    /// Writes into the `spare` memory, and leaves the bucket's in its place.
    Sources turn_round(std::size_t bucket, BigArray<Index>& spare);

    Watch& watch_;
    BigArray<Index> hopes_;  ///< Moves among the positions that are not yet known to lose.
    std::vector<std::vector<Bucket>> moves_;
};

}  // namespace whowins::engine

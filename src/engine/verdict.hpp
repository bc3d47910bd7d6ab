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

    /// Notes a move among the positions. No two threads may use the same `worker`, nor the same `from`.
    void add_move(unsigned worker, Index from, Index to, bool flips) {
        ++hopes_[from];
        Bucket& bucket = moves_[worker][to >> bucket_bits];
        const Index source = 2 * from + (flips ? 1 : 0);
        if (source >> bucket_bits != bucket.last_high)
            bucket.highs.emplace_back(bucket.moves.size(), bucket.last_high = source >> bucket_bits);
        bucket.moves.push_back({static_cast<std::uint16_t>(source), static_cast<std::uint16_t>(to)});
    }
    /// Each verdict starts as that of the position's best other move, or as `-decided`.
    void solve(std::span<Verdict> verdicts);

private:
    /// Moves are turned round a bucket of targets at a time, which fits the cache.
    static constexpr int bucket_bits = 16;

    /// A source is twice a position's number, plus 1 if the mover changes. Sources come nearly in order, so
    /// their high halves are kept only where they change, and a move takes four bytes.
    struct Bucket {
        struct Move {
            std::uint16_t source;
            std::uint16_t target;
        };

        BigArray<Move> moves;
        std::vector<std::pair<std::size_t, Index>> highs;  ///< From which move on, and what they are.
        Index last_high = no_index;
    };
    struct Sources {
        std::vector<Index> first;
        BigArray<Index> entries;
    };

    Sources turn_round(std::size_t bucket);

    Watch& watch_;
    BigArray<Index> hopes_;  ///< Moves among the positions that are not yet known to lose.
    std::vector<std::vector<Bucket>> moves_;
};

}  // namespace whowins::engine

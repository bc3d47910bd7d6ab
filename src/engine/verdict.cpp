// Retrograde analysis. A position is won once one move wins, and lost once every move loses. Taking positions
// in order of their distance from the end makes the first win found the fastest and the last loss the
// slowest. From what is never decided, each side can avoid losing forever: it is a draw.
#include "engine/verdict.hpp"

#include <cassert>
#include <map>
#include <numeric>

#include "engine/store/sorted_keys.hpp"

namespace whowins::engine {

Worth worth_of(const Ledger& ledger, int mover, Verdict verdict) {
    Worth worth{ledger.payoffs(mover, {(verdict > 0 ? 1 : 0) - (verdict < 0 ? 1 : 0)})};
    if (verdict != 0) worth.distance = decided - std::abs(verdict);
    return worth;
}

Forecast forecast_of_verdicts(const Solution& solution, const Game& game) {
    Forecast total;
    for (const Outcome<Key>& start : game.start()) {
        if (start.ending) continue;
        const Worth worth = solution.at(start.next);
        const Number undecided = worth.value[0] == Rational(1, 2) ? 1 : 0;
        total.add(start.probability, {chances_of_winning(worth.value, undecided), undecided, worth.distance});
    }
    return total;
}

Retrograde::Retrograde(std::size_t positions, Watch& watch) : watch_(watch), moves_(watch.threads()) {
    require_few_positions(positions);
    watch.expect(positions * 3 * sizeof(Index));
    hopes_ = BigArray<Index>(positions, 0);
    for (auto& buckets : moves_) buckets.resize((positions >> bucket_bits) + 1);
}

void Retrograde::add_moves(unsigned worker, Index first, Lanes lanes, const Index* targets, bool flips) {
    for_each_lane(lanes, [hopes = &hopes_[first]](std::size_t, std::size_t lane) { ++hopes[lane]; });
    const Index source = 2 * first + (flips ? 1 : 0);
    assert((source + 2 * lanes.back()) >> bucket_bits == source >> bucket_bits);
    // Neighbours mostly move into one bucket.
    for (std::size_t i = 0; i < lanes.size();) {
        const Index number = targets[i] >> bucket_bits;
        Bucket& bucket = moves_[worker][number];
        const std::size_t size = bucket.moves.size();
        if (source >> bucket_bits != bucket.last_high)
            bucket.highs.emplace_back(size, bucket.last_high = source >> bucket_bits);
        bucket.moves.resize_unfilled(size + lanes.size() - i);
        Index* end = &bucket.moves[size];
        for (; i < lanes.size() && targets[i] >> bucket_bits == number; ++i)
            *end++ = (source + 2 * lanes[i]) << bucket_bits | (targets[i] & low_half);
        bucket.moves.resize_unfilled(end - bucket.moves.data());
    }
}

Retrograde::Sources Retrograde::turn_round(std::size_t bucket, BigArray<Index>& spare) {
    Sources sources{std::vector<Index>(
                        std::min(hopes_.size() - (bucket << bucket_bits), std::size_t{1} << bucket_bits) + 2),
                    std::move(spare)};
    for (const auto& buckets : moves_) {
        for (const Index move : buckets[bucket].moves) ++sources.first[(move & low_half) + 2];
    }
    std::partial_sum(sources.first.begin(), sources.first.end(), sources.first.begin());
    sources.entries.resize_unfilled(sources.first.back());
    for (auto& buckets : moves_) {
        Bucket own = std::move(buckets[bucket]);
        own.highs.emplace_back(own.moves.size(), 0);
        for (auto high = own.highs.begin(); high + 1 != own.highs.end(); ++high) {
            for (const Index move : own.moves.slice(high->first, high[1].first))
                sources.entries[sources.first[(move & low_half) + 1]++] =
                    high->second << bucket_bits | move >> bucket_bits;
        }
        spare = std::move(own.moves);
    }
    watch_.advance();
    return sources;
}

void Retrograde::solve(std::span<Verdict> verdicts) {
    constexpr Index settled = ~Index{0};
    std::vector<Sources> sources(moves_[0].size());
    std::vector<BigArray<Index>> spares(watch_.threads());
    parallel_for(watch_.threads(), sources.size(), [&](std::size_t bucket, unsigned worker) {
        sources[bucket] = turn_round(bucket, spares[worker]);
    });
    spares.clear();

    std::map<Verdict, std::vector<Index>, std::greater<>> waiting;  // By size of verdict, the nearest first.
    for (Index position = 0; position < verdicts.size(); ++position) {
        const Verdict verdict = verdicts[position];
        if (verdict > 0 || (verdict < 0 && hopes_[position] == 0))
            waiting[std::abs(verdict)].push_back(position);
    }
    for (std::uint64_t done = 0; !waiting.empty(); waiting.erase(waiting.begin())) {
        const Verdict earlier = waiting.begin()->first - 1;
        std::vector<Index>* next = nullptr;
        const auto decide = [&](Index position) {
            const Verdict size = std::abs(verdicts[position]);
            if (size == earlier && next == nullptr) next = &waiting[earlier];
            (size == earlier ? *next : waiting[size]).push_back(position);
        };
        // In order, they pass through the lists of sources once.
        std::vector<Index>& nearest = waiting.begin()->second;
        if (nearest.size() > 64) sort_indexes(nearest);
        const auto sources_of = [&](Index position) {
            const Sources& bucket = sources[position >> bucket_bits];
            const auto at = static_cast<std::uint16_t>(position);
            return bucket.entries.slice(bucket.first[at], bucket.first[at + 1]);
        };
        for (std::size_t at = 0; at < nearest.size(); ++at) {
            __builtin_prefetch(sources_of(nearest[std::min(at + 8, nearest.size() - 1)]).data());
            const Index position = nearest[at];
            if (std::exchange(hopes_[position], settled) == settled) continue;
            const Verdict own = one_move_earlier(verdicts[position]);
            for (const Index entry : sources_of(position)) {
                const Verdict of_move = entry % 2 == 1 ? -own : own;
                Verdict& best = verdicts[entry / 2];
                const Verdict before = std::exchange(best, std::max(best, of_move));
                // Only a position whose moves all lose runs out of hopes.
                if (of_move > 0 ? of_move > before
                                : (hopes_[entry / 2] -= before < 0 ? 1 : 0) == 0 && before < 0)
                    decide(entry / 2);
            }
            if (++done % 8192 == 0) watch_.advance();
        }
    }
    for (Index position = 0; position < verdicts.size(); ++position) {
        if (hopes_[position] != settled) verdicts[position] = 0;
    }
}

}  // namespace whowins::engine

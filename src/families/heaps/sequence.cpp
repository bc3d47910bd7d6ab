// Without splits, a heap's number depends only on the m heaps below it, m being the largest take. So when a
// window of m numbers comes again, everything after it does too: that proves a period, and the nearest
// earlier copy of the last window gives the least one.
#include "families/heaps/sequence.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/big_array.hpp"
#include "families/heaps/splitting/split_values.hpp"

namespace whowins::heaps {
namespace {

/// The work between two calls of the `Watch`: about a millisecond.
constexpr std::uint64_t work_between_looks = 1'000'000;
/// Each search for a period reads all the heaps, so the first waits for this many, and each next for half
/// more.
constexpr std::uint64_t first_goal = 1024;

// The work of one heap, in the units of `fixed_work`.
constexpr std::uint64_t cost_of_square_value = 2000;
constexpr std::uint64_t cost_of_square_outcome = 300;
std::uint64_t cost_of_ranges(std::uint64_t ranges) { return 30 + 3 * ranges; }

/// Taking a to b: the values rise by one every a heaps, and start again after a + b.
class OneRange final : public Sequence {
public:
    explicit OneRange(HeapRule::Range range) : step_(range.least) { period = {0, range.least + range.most}; }

private:
    [[nodiscard]] std::uint64_t stored(std::uint64_t heap) const override { return heap / step_; }

    std::uint64_t step_;
};

class Splitting final : public Sequence {
public:
    Splitting(const HeapRule& rule, Search search, Watch& watch)
        : kernel_(rule.digits, rule.kind == HeapRule::Kind::grundy, watch) {
        kernel_.extend(search.needed);
        if (!kernel_.period() && search.last > search.needed) kernel_.extend(search.last, fixed_work);
        values_ = kernel_.values();
        computed = values_.size();
        period = kernel_.period();
    }

private:
    [[nodiscard]] std::uint64_t stored(std::uint64_t heap) const override { return values_[heap]; }

    SplitValues kernel_;
    std::span<const std::uint16_t> values_;
};

template <class Value>
class Listed final : public Sequence {
public:
    /// `next(heap, values)` gives each number in turn. A window of 0 looks for no period; one may not begin
    /// before `first`.
    template <class Next>
    Listed(Search search, std::uint64_t cost, std::uint64_t window, std::uint64_t first, Watch& watch,
           Next next) {
        const std::uint64_t end = 1 + std::max(search.needed, std::min(search.last, fixed_work / cost));
        const std::uint64_t stride = 1 + work_between_looks / cost;
        while (computed < end && !period) {
            const std::uint64_t goal = std::min(end, std::max(first_goal, computed + computed / 2));
            watch.expect((goal - computed) * sizeof(Value));
            values_.resize_unfilled(goal);
            while (computed < goal) {
                const std::uint64_t count = std::min(stride, goal - computed);
                for (std::uint64_t heap = computed; heap < computed + count; ++heap)
                    values_[heap] = static_cast<Value>(next(heap, values_.data()));
                computed += count;
                watch.advance(count);
            }
            if (window > 0 && computed > window + first) find_period(window, first, watch);
        }
    }

private:
    [[nodiscard]] std::uint64_t stored(std::uint64_t heap) const override { return values_[heap]; }

    // Knuth, Morris and Pratt's search, from the last heap down.
    void find_period(std::uint64_t window, std::uint64_t first, Watch& watch) {
        const auto back = [&](std::uint64_t steps) { return values_[computed - 1 - steps]; };
        watch.expect(window * sizeof(std::uint64_t));
        std::vector<std::uint64_t> border(window);
        for (std::uint64_t steps = 1, matched = 0; steps < computed - first; ++steps) {
            while (matched > 0 && back(steps) != back(matched)) matched = border[matched - 1];
            if (back(steps) == back(matched)) ++matched;
            if (steps < window) border[steps] = matched;
            if (matched < window) continue;
            period = {computed - 1 - steps, steps + 1 - window};
            while (period->start > 0 &&
                   values_[period->start - 1] == values_[period->start - 1 + period->length])
                --period->start;
            return;
        }
    }

    BigArray<Value> values_;
};

template <class Value, class Next>
std::unique_ptr<Sequence> list(Search search, std::uint64_t cost, std::uint64_t window, std::uint64_t first,
                               Watch& watch, Next next) {
    return std::make_unique<Listed<Value>>(search, cost, window, first, watch, std::move(next));
}

/// How often each value occurs among a heap's moves. From one heap to the next, each range gains one and
/// loses one.
class Reach {
public:
    explicit Reach(const HeapRule& rule) : takes_(rule.takes) {}

    template <class Value>
    std::uint64_t least_missing(std::uint64_t heap, const Value* values) {
        for (const auto [least, most] : takes_) {
            if (heap < least) break;
            ++counts_[values[heap - least]];
            if (heap > most && --counts_[values[heap - most - 1]] == 0)
                missing_ = std::min<std::uint64_t>(missing_, values[heap - most - 1]);
        }
        while (counts_[missing_] != 0) ++missing_;
        if (missing_ + 2 > counts_.size()) counts_.resize(2 * missing_ + 2);
        return missing_;
    }

private:
    const std::vector<HeapRule::Range>& takes_;
    std::vector<std::uint64_t> counts_{0, 0, 0};
    std::uint64_t missing_ = 0;
};

std::unique_ptr<Sequence> grundy_values_of_squares(Search search, Watch& watch) {
    // A value is at most the number of moves.
    std::vector<std::uint64_t> seen_at;
    return list<std::uint16_t>(search, cost_of_square_value, 0, 0, watch,
                               [&](std::uint64_t heap, const std::uint16_t* values) {
                                   seen_at.resize(static_cast<std::size_t>(std::sqrt(heap)) + 3);
                                   for (std::uint64_t root = 1; root * root <= heap; ++root)
                                       seen_at[values[heap - root * root]] = heap + 1;
                                   return std::find_if(seen_at.begin(), seen_at.end(),
                                                       [&](std::uint64_t seen) { return seen != heap + 1; }) -
                                          seen_at.begin();
                               });
}

// Losses are rare, so it is cheaper for each to mark the wins above it.
std::unique_ptr<Sequence> outcomes_of_squares(bool misere, Search search, Watch& watch) {
    const std::uint64_t end =
        1 + std::max(search.needed, std::min(search.last, fixed_work / cost_of_square_outcome));
    watch.expect(end / 8);
    std::vector<bool> wins(end);
    wins[0] = misere;
    return list<std::uint8_t>(search, cost_of_square_outcome, 0, 0, watch,
                              [&](std::uint64_t heap, const std::uint8_t* /*values*/) -> bool {
                                  for (std::uint64_t root = 1; !wins[heap] && heap + root * root < end;
                                       ++root)
                                      wins[heap + root * root] = true;
                                  return wins[heap];
                              });
}

}  // namespace

std::uint64_t Sequence::stand_in(const mpz_class& heap, std::uint64_t margin) const {
    if (!period || is_below(heap, period->start + margin)) return to_word(heap);
    return period->start + margin + remainder_of(heap - from_word(period->start + margin), period->length);
}

std::unique_ptr<Sequence> grundy_values(const HeapRule& rule, Search search, Watch& watch) {
    watch.begin("computing Grundy values", "heaps");
    if (rule.kind == HeapRule::Kind::squares) return grundy_values_of_squares(search, watch);
    if (rule.kind != HeapRule::Kind::subtraction) return std::make_unique<Splitting>(rule, search, watch);
    if (rule.takes.size() == 1) return std::make_unique<OneRange>(rule.takes[0]);
    std::uint64_t amounts = 0;
    for (const auto [least, most] : rule.takes) amounts += most - least + 1;
    const auto next = [reach = Reach(rule)](std::uint64_t heap, const auto* values) mutable {
        return reach.least_missing(heap, values);
    };
    // A value is at most the number of moves.
    if (amounts < 256)
        return list<std::uint8_t>(search, cost_of_ranges(rule.takes.size()), rule.largest_take(), 0, watch,
                                  next);
    return list<std::uint32_t>(search, cost_of_ranges(rule.takes.size()), rule.largest_take(), 0, watch,
                               next);
}

std::unique_ptr<Sequence> outcomes(const HeapRule& rule, bool misere, Search search, Watch& watch) {
    watch.begin("computing wins and losses", "heaps");
    if (rule.kind == HeapRule::Kind::squares) return outcomes_of_squares(misere, search, watch);
    if (rule.kind == HeapRule::Kind::subtraction) {
        return list<std::uint8_t>(
            search, cost_of_ranges(rule.takes.size()), rule.largest_take(), 0, watch,
            [&rule, misere, reach = Reach(rule)](std::uint64_t heap, const std::uint8_t* values) mutable {
                return heap < rule.takes[0].least ? misere : reach.least_missing(heap, values) != 0;
            });
    }
    // An octal code has other rules for leaving nothing, so a window that holds heap 0 proves nothing.
    const std::uint64_t window = std::max<std::uint64_t>(rule.largest_take(), 1);
    return list<std::uint8_t>(
        search, cost_of_ranges(window), window, 1, watch,
        [&](std::uint64_t heap, const std::uint8_t* values) {
            bool can_move = false;
            bool wins = false;
            rule.for_each_move(heap,
                               [&](std::uint64_t /*take*/, std::uint64_t /*smaller*/, std::uint64_t rest) {
                                   can_move = true;
                                   wins = wins || values[rest] == 0;
                               });
            return can_move ? wins : misere;
        });
}

Period least_period(const std::function<bool(std::uint64_t)>& property, Period known) {
    const auto repeats_after = [&](std::uint64_t length) {
        for (std::uint64_t heap = known.start; heap + length < known.start + known.length; ++heap) {
            if (property(heap) != property(heap + length)) return false;
        }
        return true;
    };
    for (std::uint64_t prime = 2, rest = known.length; rest > 1; ++prime) {
        if (prime * prime > rest) prime = rest;
        for (; rest % prime == 0; rest /= prime) {
            if (repeats_after(known.length / prime)) known.length /= prime;
        }
    }
    while (known.start > 0 && property(known.start - 1) == property(known.start - 1 + known.length))
        --known.start;
    return known;
}

}  // namespace whowins::heaps

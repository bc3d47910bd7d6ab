// The numbers of single heaps, and the moves that they pick out.
#pragma once

#include <gmpxx.h>

#include <cassert>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "base/watch.hpp"
#include "model/heap_rule.hpp"
#include "numbers/words.hpp"

namespace whowins::heaps {

/// f(n + length) = f(n) for every n from `start` on.
struct Period {
    std::uint64_t start;
    std::uint64_t length;

    friend bool operator==(const Period&, const Period&) = default;
};

/// How far to compute. Computing stops sooner once a period is proved.
struct Search {
    std::uint64_t last;
    std::uint64_t needed;  ///< Past this heap it also stops after a fixed amount of work.
};

/// A few seconds, in units of about a nanosecond.
constexpr std::uint64_t fixed_work = 3'000'000'000;

/// A number for each single heap: its Grundy value, or 0 for a loss and 1 for a win.
class Sequence {
public:
    virtual ~Sequence() = default;

    [[nodiscard]] bool covers(const mpz_class& heap) const { return period || is_below(heap, computed); }
    /// The heap must be covered.
    [[nodiscard]] std::uint64_t at(std::uint64_t heap) const {
        assert(period || heap < computed);
        return stored(heap < computed ? heap : period->start + (heap - period->start) % period->length);
    }
    /// The heap itself if it is small; else a small one, at least `margin` past the start, with the same
    /// place in the period.
    [[nodiscard]] std::uint64_t stand_in(const mpz_class& heap, std::uint64_t margin = 0) const;

    std::uint64_t computed = 0;
    std::optional<Period> period;  ///< The least one, if it is proved.

private:
    [[nodiscard]] virtual std::uint64_t stored(std::uint64_t heap) const = 0;
};

/// For any rule but plain Nim.
std::unique_ptr<Sequence> grundy_values(const HeapRule& rule, Search search, Watch& watch);
/// For a rule that never splits a heap, other than plain Nim.
std::unique_ptr<Sequence> outcomes(const HeapRule& rule, bool misere, Search search, Watch& watch);

/// The least period and start of something that is known to have this one.
Period least_period(const std::function<bool(std::uint64_t)>& property, Period known);

using Heaps = std::vector<mpz_class>;

struct HeapMove {
    std::size_t heap = 0;  ///< Counted from 0.
    mpz_class take;
    Heaps leave;  ///< Ascending, without empty heaps.
};

HeapMove make_move(const mpz_class& heap, const mpz_class& take, std::uint64_t smaller_part = 0);

/// In order, the moves from a heap whose parts have numbers that xor to `target`: at most `most` for each
/// amount taken, and stopping once there are `most_in_all`. A huge heap costs no more than a small one.
std::vector<HeapMove> moves_to(const HeapRule& rule, const Sequence& sequence, const mpz_class& heap,
                               std::uint64_t target, std::size_t most, std::size_t most_in_all);

}  // namespace whowins::heaps

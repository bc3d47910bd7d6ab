#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "base/watch.hpp"
#include "families/heaps/period.hpp"
#include "model/heap_rule.hpp"

namespace whowins::heaps {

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

    [[nodiscard]] bool covers(const mpz_class& heap) const { return period || heap < computed; }
    /// The heap must be covered.
    [[nodiscard]] std::uint64_t at(std::uint64_t heap) const {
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

}  // namespace whowins::heaps

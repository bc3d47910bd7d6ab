#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "whowins/rational.hpp"

namespace whowins::engine {

/// Thrown when exact fractions were not demanded, and have become too costly.
struct TooCostly {};

/// Thrown when a numerator outgrows a machine word.
struct Overflow {};

/// Thrown when bounds cannot settle a question, so that exact fractions must.
struct NeedsExact {};

/// Denominators of up to 1,000 digits never count as too costly.
constexpr std::size_t affordable_bits = 3400;

/// Exact values of cycles with chance run to thousands of digits. They are not tried unasked if one such
/// component has more positions than the first of these, or all together more than the second.
constexpr std::size_t large_cycle = 1000;
constexpr std::size_t large_cycles_in_all = 20'000;

/// Decides from the numbers alone, never from the clock, when to give up exact fractions.
class ExactBudget {
public:
    explicit ExactBudget(bool unlimited) : unlimited_(unlimited) {}

    /// Of `times` values of this size. The greatest common divisor dominates, and is quadratic.
    static std::uint64_t cost(const Rational& value, std::uint64_t times = 1) {
        const std::size_t bits = value.is_small() ? 0 : mpz_sizeinbase(value.denominator().get_mpz_t(), 2);
        return bits > affordable_bits ? times * (bits / 64) * (bits / 64) : 0;
    }
    void spend(std::uint64_t work) {
        if (!unlimited_ && work > 0 && (work_ += work) > most_work) throw TooCostly{};
    }
    void charge(const Rational& value, std::uint64_t times = 1) {
        spend(unlimited_ ? 0 : cost(value, times));
    }

private:
    /// About a second's worth. Layers charge for a sample, which can be a few times too high where they are
    /// narrow.
    static constexpr std::uint64_t most_work = 200'000'000;

    bool unlimited_;
    std::atomic<std::uint64_t> work_ = 0;
};

}  // namespace whowins::engine

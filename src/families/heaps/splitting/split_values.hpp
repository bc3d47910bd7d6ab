#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/watch.hpp"
#include "families/heaps/sequence.hpp"

namespace whowins::heaps {

/// Grundy values of an octal game or of Grundy's game.
class SplitValues {
public:
    /// `digits[k]` is the octal digit for taking k: the first is 0 or 4, and the last is not 0 unless
    /// it is the only one. `unequal`, with the digits {4}, is Grundy's game.
    SplitValues(std::vector<std::uint8_t> digits, bool unequal, Watch& watch);
    ~SplitValues();

    /// Computes heaps up to `last`, but stops soon after a period is proved, or once `work()` passes
    /// `most_work`. May be called again with a larger `last`. Throws if a value passes 65535.
    void extend(std::uint64_t last, std::uint64_t most_work = ~std::uint64_t{0});

    /// From heap 0; never more than `last` + 1 values. Valid until the next `extend`.
    [[nodiscard]] std::span<const std::uint16_t> values() const;
    /// The least length, then the least start. It is there whenever `values()` prove it by Guy and
    /// Smith's theorem, and never for Grundy's game.
    [[nodiscard]] const std::optional<Period>& period() const;
    /// About one unit a nanosecond, but the same on every processor.
    [[nodiscard]] std::uint64_t work() const;

private:
    class Search;
    std::unique_ptr<Search> search_;
};

}  // namespace whowins::heaps

namespace whowins::heaps::splitting {

struct PeriodSearch {
    std::optional<Period> proved;  ///< The least length, then the least start.
    /// If the last values repeat without a proof, how many values would prove that they go on so.
    std::optional<std::uint64_t> values_wanted;
};

/// Looks for a period that `values`, from heap 0, prove for an octal game whose last digit is for
/// taking `most_taken`. Needs no memory, and in practice reads each value about once.
[[nodiscard]] PeriodSearch prove_period(std::span<const std::uint16_t> values, std::uint64_t most_taken);

}  // namespace whowins::heaps::splitting

// What rules may declare to save work: hints for a search, and symmetries.
#pragma once

#include <cstddef>
#include <cstdint>

namespace whowins {

enum class Hint : std::uint8_t { prefer, at_least };

/// One thread's means to evaluate a hint.
class HintReader {
public:
    virtual ~HintReader() = default;
    /// Scores any number of positions, none of them final, whose keys follow one another. For `prefer`, the
    /// mover in each key (its lowest bit) must be the player who has just moved, and the score is 1,024 times
    /// the hint, rounded down. A fault in the hint is an `Error`.
    virtual void read(const std::uint64_t* keys, std::size_t count, std::int64_t* scores) = 0;
};

/// Sorts positions into classes that play alike, with the same mover. Any thread may call it.
class Symmetries {
public:
    virtual ~Symmetries() = default;
    /// Replaces each key by that of its class, which is one of its images. The keys follow one another.
    virtual void make_canonical(std::uint64_t* keys, std::size_t count) const = 0;
    /// Whether it rests on a declaration that is not proved.
    [[nodiscard]] virtual bool is_trusted() const = 0;
};

}  // namespace whowins

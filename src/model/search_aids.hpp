// What rules may declare to save work: hints for a search, and symmetries.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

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

/// The `symmetry` declarations of rules, whether or not they are used. A test that fails throws "not a
/// symmetry".
class DeclaredSymmetries {
public:
    enum class Status : std::uint8_t { proved, unproved, trusted, off };

    virtual ~DeclaredSymmetries() = default;
    /// The weakest of the declarations'.
    [[nodiscard]] virtual Status status() const = 0;
    /// The classes that all of them make; null if they are off.
    [[nodiscard]] virtual const Symmetries* all() const = 0;
    /// Tests those that are not proved, at positions whose keys follow one another.
    virtual void test_at(std::span<const std::uint64_t> keys) const = 0;
    /// Tests all, by the plain evaluator. Any thread may call it.
    virtual void test_plainly_at(std::span<const std::uint64_t> position) const = 0;
    /// If so, two outcomes of a move may be of one class, and then look like no chance at all.
    [[nodiscard]] virtual bool moves_use_chance() const = 0;
};

}  // namespace whowins

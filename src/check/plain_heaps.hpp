// Take-away games by their definitions: every move of every heap, with no shortcut.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "base/watch.hpp"
#include "model/heap_rule.hpp"

namespace whowins::check {

using Heaps = std::vector<mpz_class>;

/// f(n + length) = f(n) for every n from `start` on.
struct Repeat {
    std::uint64_t start;
    std::uint64_t length;
};

/// A number for each heap from 0, and past those by a period that has been confirmed.
struct HeapColumn {
    [[nodiscard]] std::optional<std::uint32_t> at(const mpz_class& heap) const;

    std::vector<std::uint32_t> numbers;
    std::optional<Repeat> period;
};

class PlainHeaps {
public:
    /// Heaps with running totals, so that a move is judged without reading the heaps that it leaves alone.
    struct Sum {
        std::multiset<mpz_class> heaps{};  ///< Without empty ones.
        mpz_class total{};                 ///< The xor of the Grundy values that are known.
        std::ptrdiff_t unknown = 0;        ///< How many are not.
        std::ptrdiff_t large = 0;          ///< How many are above 1.
    };

    /// Computes the heaps up to `last`, or until `most_moves` moves have been tried.
    PlainHeaps(const HeapRule& rule, bool misere, std::uint64_t last, std::uint64_t most_moves, Watch& watch);

    [[nodiscard]] Sum sum_of(const Heaps& heaps) const;
    /// Whether the player to move loses; nothing if that is out of reach.
    std::optional<bool> loses(const Sum& sum);
    /// The same once a heap is replaced by what a move leaves. The sum is left as it was.
    std::optional<bool> loses_after(Sum& sum, const mpz_class& heap, const Heaps& leave);
    /// Whether judging it reads all its heaps.
    [[nodiscard]] bool is_searched(const Sum& sum) const;

    HeapColumn values;  ///< Grundy values.
    HeapColumn wins;    ///< 1 or 0, for one heap. Empty in misere play if heaps split.
    /// Whether a misere sum was too large to search, and was judged by its values.
    bool used_theorem = false;

private:
    using Position = std::vector<std::uint32_t>;  // Ascending, without empty heaps.

    [[nodiscard]] std::optional<mpz_class> value(const mpz_class& heap) const;
    /// Adds a heap, or with a count of -1 takes it away.
    void add(Sum& sum, const mpz_class& heap, int count) const;
    std::vector<Position> successors(const Position& position);
    std::optional<bool> search(const Sum& sum);

    const HeapRule& rule_;
    bool misere_;
    Watch& watch_;
    std::map<Position, bool> is_lost_;
    std::uint64_t steps_ = 0;
};

}  // namespace whowins::check

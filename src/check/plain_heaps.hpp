// Take-away games by their definitions: every move of every heap, with no shortcut.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <map>
#include <optional>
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
    /// Computes the heaps up to `last`, or until `most_moves` moves have been tried.
    PlainHeaps(const HeapRule& rule, bool misere, std::uint64_t last, std::uint64_t most_moves, Watch& watch);

    /// The xor of the heaps' Grundy values, if all are known.
    [[nodiscard]] std::optional<mpz_class> total(const Heaps& heaps) const;
    /// Whether the player to move loses; nothing if that is out of reach.
    std::optional<bool> loses(const Heaps& heaps);

    HeapColumn values;  ///< Grundy values.
    HeapColumn wins;    ///< 1 or 0, for one heap. Empty in misere play if heaps split.
    bool used_theorem =
        false;  ///< Whether a misere sum was too large to search, and was judged by its values.

private:
    using Position = std::vector<std::uint32_t>;  // Ascending, without empty heaps.

    [[nodiscard]] std::optional<mpz_class> value(const mpz_class& heap) const;
    std::vector<Position> successors(const Position& position);
    std::optional<bool> search(const Heaps& heaps);

    const HeapRule& rule_;
    bool misere_;
    Watch& watch_;
    std::map<Position, bool> is_lost_;
    std::uint64_t steps_ = 0;
};

}  // namespace whowins::check

// Normal play: a sum of heaps is lost exactly when their Grundy values xor to 0 (Sprague and Grundy).
// Misere play of Nim and of subtraction games: the same, unless no value passes 1, when it is lost exactly
// if they xor to 1 (Bouton; Ferguson).
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "families/heaps/misere.hpp"
#include "families/heaps/sequence.hpp"

namespace whowins::heaps {

struct Question {
    HeapRule rule;
    Heaps heaps{};
    bool misere = false;
    std::optional<std::uint64_t> search{};
    std::optional<std::uint64_t> up_to{};
    bool stream_table = false;
};

struct Verdict {
    bool wins = false;
    Heaps values{};     ///< Each heap's Grundy value, where those decide.
    mpz_class total{};  ///< Their xor.
    std::vector<HeapMove> moves{};
    bool more = false;
};

class Solver {
public:
    enum class Method : std::uint8_t { grundy, outcomes, kayles, search };

    /// Computes what the question needs, or throws an `Error` if its heaps are out of reach.
    Solver(const Question& question, Watch& watch);

    /// Lists at most `most` winning moves; with `one_per_take`, only the first for each amount taken.
    [[nodiscard]] Verdict judge(const Heaps& heaps, std::size_t most, bool one_per_take = false) const;
    [[nodiscard]] bool loses(std::uint64_t heap) const;
    /// Only under `Method::grundy`.
    [[nodiscard]] mpz_class grundy_value(const mpz_class& heap) const;

    Method method = Method::grundy;
    std::optional<Period> grundy_period;
    std::optional<Period> outcome_period;  ///< Of a single heap.
    std::uint64_t last_known = 0;          ///< The largest heap that `loses` may be asked about.

private:
    void choose_method(const Question& question, std::uint64_t largest);
    void find_periods(const Question& question, std::uint64_t largest);
    [[nodiscard]] bool wins_by_trial(const SmallHeaps& heaps) const;
    [[nodiscard]] SmallHeaps for_trials(const Heaps& heaps) const;
    /// The winning moves on a heap of this size.
    [[nodiscard]] std::vector<HeapMove> moves_by_trial(SmallHeaps next, std::uint64_t size,
                                                       bool one_per_take) const;

    HeapRule rule_;
    bool misere_;
    Watch& watch_;
    std::unique_ptr<Sequence> sequence_;  ///< None for plain Nim, and for search.
    std::unique_ptr<MisereSearch> search_;
};

}  // namespace whowins::heaps

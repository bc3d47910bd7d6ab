#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/patterns.hpp"
#include "rules/batch/circuit.hpp"

namespace whowins::rules::batch {

KeyBits either_bits(KeyBits left, const KeyBits& right);
int count_bits(const KeyBits& bits);

/// Evaluates a circuit without loops at one position, of which only some bits are known.
class Folder {
public:
    struct Folded {
        bool is_known = false;
        std::int64_t value = 0;
        /// If it is unknown, all the unknown bits that it may depend on. If it is known, the bits that it was
        /// read from, leaving out those that only chose among values.
        KeyBits bits{};
    };
    /// A truth holds where any of these matches.
    using Terms = std::vector<Term>;

    explicit Folder(const Circuit& circuit);

    /// Whether it can evaluate such a node.
    [[nodiscard]] static bool knows(Op op);

    /// Forgets what was assumed.
    void start(const KeyBits& position, const KeyBits& known);
    /// From now on, speaks only of positions where the truth has this value.
    void assume(Node truth, bool value);
    /// Calls `ask()` under one more assumption.
    template <class Ask>
    auto supposing(Node truth, const Ask& ask) {
        const std::size_t before = assumed_.size();
        assume(truth, true);
        const auto answer = ask();
        assumed_.resize(before);
        forget();
        return answer;
    }

    const Folded& fold(Node node);
    /// Where a truth has this value, or nothing if that takes many terms.
    std::optional<Terms> terms_of(Node truth, bool value);
    /// Skips the steps that pass on an unknown truth as it is.
    Node core_of(Node truth);
    [[nodiscard]] bool joins_truths(Node node, Op op) const;

private:
    /// Where a node holds bits of the key as they are: `count` of them, from `shift` up.
    struct Slice {
        std::size_t word = 0;
        int shift = 0;
        int count = 0;
    };

    void forget();
    void note_assumption(Node truth, bool value);
    Folded work_out(Node node);
    [[nodiscard]] std::optional<Folded> read_field(const Operation& operation) const;
    std::optional<Terms> multiply_out(Node truth, bool value);
    std::optional<Terms> terms_by_trial(Node truth, bool value);
    std::int64_t try_out(Node node, const KeyBits& position);
    [[nodiscard]] std::int64_t apply(const Operation& operation, const std::array<std::int64_t, 3>& operands,
                                     const KeyBits& position) const;

    const Circuit& circuit_;
    std::vector<Slice> slices_;
    KeyBits position_{};
    KeyBits known_{};
    std::vector<std::pair<Node, bool>> assumed_;

    // A node's entry is current if its stamp is.
    std::vector<Folded> folded_;
    std::vector<std::uint64_t> folded_at_;
    std::uint64_t folding_ = 0;
    std::vector<std::int64_t> tried_;
    std::vector<std::uint64_t> tried_at_;
    std::uint64_t trial_ = 0;
    std::size_t steps_left_ = 0;
};

}  // namespace whowins::rules::batch

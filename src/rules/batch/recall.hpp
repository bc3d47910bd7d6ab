// A move that touches few variables does the same wherever those agree. So the plain evaluator runs it once
// for each value of its `Footprint`, and its merged outcomes are kept as the bits that they flip in a key.
// This also serves a move that is too large for a circuit, though with a wide footprint it saves nothing.
#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "base/hash.hpp"
#include "model/batch_game.hpp"
#include "rules/batch/kernels.hpp"
#include "rules/measures.hpp"

namespace whowins::rules::batch {

/// What every batch program of one game is made from.
struct Rules {
    const Program& program;
    const Layout& layout;
    const Measures& measures;
    Watch& watch;
};

/// The bits of a key that a move depends on.
Key footprint_bits(const Rules& rules, const MoveRule& rule);

/// What is remembered of a game's moves, for all its programs and threads.
class Memory {
public:
    struct Outcome {
        OutcomeBlock block;  ///< Without its lanes and columns.
        bool closes_move;
        FixedAmount probability;
        std::vector<FixedAmount> earnings;
        Key flipped;
    };
    struct Moves {
        std::vector<Outcome> outcomes{};
        /// A final position has no key of the usual length, or stands for a discount.
        bool lacks_final_keys = false;
        bool goes_wrong = false;
    };

    /// When more outcomes than this are kept, all are forgotten.
    static constexpr std::size_t most_outcomes = 200'000;

    explicit Memory(const Rules& rules) : rules(rules) {}

    /// `name` is the position's footprint, and then the rule's number. Sets `is_new` if the rule had to run.
    std::shared_ptr<const Moves> moves(const Key& name, KeyView position, bool& is_new);

    const Rules rules;

private:
    [[nodiscard]] Moves run(const MoveRule& rule, KeyView position) const;

    std::mutex sharing_;
    std::unordered_map<Key, std::shared_ptr<const Moves>, WordsHash> known_;
    std::size_t outcomes_ = 0;
};

/// One thread's use of the memory, for one rule.
class Recall {
public:
    Recall(Memory& memory, const BatchPlan& plan, std::size_t rule);

    /// Sends the rule's moves, and notes the lanes that have one and those that the plain evaluator must
    /// take.
    void expand(const std::uint64_t* keys, Lanes lanes, OutcomeSink& sink, LaneBits& moved, LaneBits& failed);
    void report(Effort& effort) const;

private:
    struct Known {
        std::shared_ptr<const Memory::Moves> moves;
        std::vector<std::int64_t> advances{};
        std::vector<std::uint64_t> flipped{};  ///< As the next keys are stored.
        std::uint64_t first_asked = 0;         ///< In the latest batch that had it.
    };

    Known& find(KeyView position);
    void send(const Known& known, const std::uint64_t* keys, Lanes lanes, OutcomeSink& sink);

    Memory& memory_;
    const BatchPlan& plan_;
    std::size_t rule_;
    std::size_t words_;
    Key footprint_;
    Key name_;
    std::unordered_map<Key, Known, WordsHash> known_;
    std::size_t kept_outcomes_ = 0;
    std::vector<std::uint64_t> columns_;  ///< For each word: the keys, their mirror images, the next keys.
    std::vector<const std::uint64_t*> next_;
    std::vector<Amounts> earnings_;
    std::uint64_t asked_ = 0;
    std::uint64_t run_ = 0;
    double work_ = 0;
};

}  // namespace whowins::rules::batch

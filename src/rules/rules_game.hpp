#pragma once

#include <memory>
#include <optional>

#include "base/watch.hpp"
#include "model/batch_game.hpp"
#include "rules/layout.hpp"
#include "rules/program.hpp"

namespace whowins::rules {

class Evaluator;

/// Where play starts, when that is not where the rules say.
struct Start {
    Key position;
    Strings moves{};                 ///< Those that led to it.
    std::vector<Rational> earned{};  ///< On the way, by each player; empty for nothing. No value includes it.
};

/// A rules file as a `Game`. The watch must outlive it.
class RulesGame final : public BatchGame {
public:
    RulesGame(Program program, Watch& watch)
        : program_(std::move(program)), layout_(program_), watch_(watch) {}

    [[nodiscard]] const Program& program() const { return program_; }
    void start_from(Start start) { start_ = std::move(start); }
    [[nodiscard]] const Start* chosen_start() const { return start_ ? &*start_ : nullptr; }
    /// The value of each variable, as the rules would spell it. The position must not be final.
    [[nodiscard]] Strings show_variables(KeyView position) const;

    [[nodiscard]] const Strings& players() const override { return program_.players; }
    [[nodiscard]] Scoring scoring() const override { return program_.scoring; }
    [[nodiscard]] std::size_t key_words() const override { return layout_.words; }
    [[nodiscard]] std::vector<Outcome<Key>> start() const override;
    [[nodiscard]] int mover(KeyView position) const override { return layout_.mover(position); }
    [[nodiscard]] Turn turn(KeyView position, bool named) const override;
    [[nodiscard]] std::string describe(KeyView position) const override;

    /// Every cell of every variable.
    [[nodiscard]] std::vector<std::int64_t> cells(KeyView position) const;

    [[nodiscard]] bool is_symmetric() const override { return treats_players_alike(program_); }
    void mirror(Key& position) const override;
    [[nodiscard]] std::vector<std::int64_t> measures(KeyView position) const override;
    [[nodiscard]] std::unique_ptr<BatchProgram> compile(const BatchPlan& plan) const override;

private:
    struct Choice {
        const MoveRule* rule;
        std::vector<Value> arguments;
    };

    std::vector<Choice> legal_moves(Evaluator& evaluator) const;
    void require_few_moves(const Evaluator& at) const;
    [[nodiscard]] std::string name(const Choice& choice) const;
    std::vector<Outcome<Key>> outcomes(Evaluator& evaluator, const std::vector<std::int64_t>& cells,
                                       const Block& body, const Choice* choice) const;
    [[nodiscard]] Key next_position(const Evaluator& evaluator) const;

    Program program_;
    Layout layout_;
    Watch& watch_;
    std::optional<Start> start_;
};

/// Null unless the game is one of rules that was given a start.
inline const Start* chosen_start(const Game& game) {
    const auto* rules = dynamic_cast<const RulesGame*>(&game);
    return rules != nullptr ? rules->chosen_start() : nullptr;
}

}  // namespace whowins::rules

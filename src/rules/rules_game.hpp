#pragma once

#include <memory>
#include <optional>

#include "base/watch.hpp"
#include "model/staged_game.hpp"
#include "rules/batch/recall.hpp"
#include "rules/fixed_cells.hpp"
#include "rules/symmetry/declared.hpp"

namespace whowins::rules {

using Start = detail::Start;

/// A rules file as a `Game`. The watch must outlive it.
class RulesGame final : public StagedGame {
public:
    /// Unless play `may_start_anywhere`, or has symmetries, keys leave out the cells that it cannot change.
    RulesGame(Program program, Watch& watch, bool may_start_anywhere = false)
        : program_(std::move(program)),
          layout_(program_, may_start_anywhere || !program_.symmetries.empty() ? std::vector<bool>()
                                                                               : find_fixed_cells(program_)),
          measures_(program_, layout_),
          watch_(watch),
          memory_({program_, layout_, measures_, watch}) {}

    [[nodiscard]] const Program& program() const { return program_; }
    void start_from(Start start) { start_ = std::move(start); }
    /// Reads, proves and tests the declared symmetries. Call it once the start is set; until then they are
    /// ignored.
    void settle_symmetries(Symmetry asked, bool is_proved_already);

    [[nodiscard]] const Strings& players() const override { return program_.players; }
    [[nodiscard]] Scoring scoring() const override { return program_.scoring; }
    [[nodiscard]] std::size_t key_words() const override { return layout_.words; }
    [[nodiscard]] std::vector<Outcome<Key>> start() const override;
    [[nodiscard]] int mover(KeyView position) const override { return layout_.mover(position); }
    [[nodiscard]] Turn turn(KeyView position, bool named) const override;
    [[nodiscard]] std::string describe(KeyView position) const override;
    [[nodiscard]] Strings variables() const override;
    [[nodiscard]] Strings show_variables(KeyView position) const override;
    [[nodiscard]] const Start* chosen_start() const override { return start_ ? &*start_ : nullptr; }

    [[nodiscard]] std::vector<std::int64_t> cells(KeyView position) const override;
    [[nodiscard]] KeyScheme key_scheme(bool mirrored, bool folded,
                                       std::span<const std::int64_t> rank_weights) const override;
    [[nodiscard]] bool is_symmetric() const override;
    void mirror(Key& position) const override { position = layout_.mirrored(position); }
    [[nodiscard]] std::size_t key_bits() const override { return layout_.bits; }
    [[nodiscard]] std::vector<std::int64_t> measures(KeyView position, bool mirrored) const override {
        return measures_.of(position, mirrored);
    }
    [[nodiscard]] std::int64_t rank(KeyView position, std::span<const std::int64_t> weights) const override {
        return measures_.rank(position, weights);
    }
    [[nodiscard]] std::size_t total_measures() const override { return measures_.totals; }
    [[nodiscard]] std::string describe_measure(std::size_t measure) const override {
        return measures_.describe(measure);
    }
    [[nodiscard]] std::string quote_line(std::size_t line) const override;
    [[nodiscard]] std::unique_ptr<BatchProgram> compile(const BatchPlan& plan) const override;

    [[nodiscard]] Information information() const override { return program_.information; }
    [[nodiscard]] bool discounts() const override { return program_.discounts; }
    [[nodiscard]] bool uses_chance() const override { return program_.uses_chance; }
    [[nodiscard]] std::vector<Step> first_steps() const override;
    [[nodiscard]] std::unique_ptr<Stage> stage(KeyView position) const override;
    [[nodiscard]] std::unique_ptr<StageExpander> stage_expander() const override;
    [[nodiscard]] std::unique_ptr<StageExpander> stage_expander(std::size_t plain_choices) const;
    [[nodiscard]] int chooser(KeyView position) const override;
    [[nodiscard]] Strings seen_by(int player, KeyView position) const override;
    [[nodiscard]] Strings unseen_by(int player, KeyView position) const override;
    [[nodiscard]] Strings show_variables_to(int player, KeyView position) const override;

    [[nodiscard]] bool has_hint(Hint hint) const override { return program_.hint(hint).has_value(); }
    [[nodiscard]] std::unique_ptr<HintReader> hint_reader(Hint hint) const override;
    [[nodiscard]] std::unique_ptr<PatternReader> pattern_reader() const override;
    [[noreturn]] void fail_hint(Hint hint, std::string message, std::string fix) const override;
    [[nodiscard]] const Symmetries* symmetries() const override {
        return symmetries_ ? symmetries_->in_use() : nullptr;
    }
    [[nodiscard]] const DeclaredSymmetries* declared_symmetries() const override {
        return symmetries_ ? &*symmetries_ : nullptr;
    }

private:
    Program program_;
    Layout layout_;
    Measures measures_;
    Watch& watch_;
    mutable batch::Memory memory_;
    std::optional<Start> start_;
    std::optional<RulesSymmetries> symmetries_;
};

}  // namespace whowins::rules

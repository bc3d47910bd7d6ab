#include "rules/rules_game.hpp"

#include "rules/batch/machine.hpp"
#include "rules/batch/patterns.hpp"
#include "rules/footprint.hpp"
#include "rules/hints.hpp"
#include "rules/plain/moves.hpp"
#include "rules/sight.hpp"
#include "rules/stages.hpp"

namespace whowins::rules {

std::vector<Outcome<Key>> RulesGame::start() const {
    if (start_) return {{.next = start_->position}};
    return outcomes_of_setup<Outcome<Key>>(program_, layout_, watch_);
}

Turn RulesGame::turn(KeyView position, bool named) const {
    return turn_at(program_, layout_, watch_, position, named);
}

std::string RulesGame::describe(KeyView position) const { return program_.show_cells(cells(position)); }

std::vector<std::int64_t> RulesGame::cells(KeyView position) const {
    std::vector<std::int64_t> cells(position.begin() + layout_.words, position.end());
    if (cells.empty()) layout_.unpack(position, cells);
    return cells;
}

KeyScheme RulesGame::key_scheme(bool mirrored, bool folded,
                                std::span<const std::int64_t> rank_weights) const {
    KeyScheme scheme{layout_.words};
    for (const Layout::Field& field : layout_.fields)
        scheme.fields.push_back({field.word, field.shift, field.low, field.high});
    if (mirrored) scheme.mirror = Rearrangement::mirror(layout_).described();
    if (folded && symmetries_) symmetries_->in_use()->describe(scheme);
    for (std::size_t index = 0; index < rank_weights.size(); ++index) {
        const Measures::Measure& measure = measures_.all[index];
        if (rank_weights[index] != 0)
            scheme.rank.push_back({measure.kind, rank_weights[index], measure.mark, measure.cells});
    }
    return scheme;
}

Strings RulesGame::variables() const {
    Strings names;
    for (const Variable& variable : program_.variables) names.push_back(variable.name);
    return names;
}

Strings RulesGame::show_variables(KeyView position) const {
    std::vector<std::int64_t> cells;
    layout_.unpack(position, cells);
    Strings shown;
    for (const Variable& variable : program_.variables)
        shown.push_back(
            program_.show(Program::gather(variable, 0, cells.data() + variable.first_cell), variable.type));
    return shown;
}

void RulesGame::settle_symmetries(Symmetry asked, bool is_proved_already) {
    if (!program_.symmetries.empty())
        symmetries_.emplace(memory_, asked, is_proved_already, start()).adapt(measures_);
}

bool RulesGame::is_symmetric() const {
    const Classes* classes = symmetries_ ? symmetries_->in_use() : nullptr;
    return treats_players_alike(program_) && (classes == nullptr || classes->survive_mirroring());
}

std::string RulesGame::quote_line(std::size_t line) const {
    std::string_view rest = program_.source->text();
    for (; line > 1; --line) rest.remove_prefix(rest.find('\n') + 1);
    return std::string(trim(rest.substr(0, rest.find('\n'))));
}

std::unique_ptr<BatchProgram> RulesGame::compile(const BatchPlan& plan) const {
    return batch::compile(memory_, plan);
}

std::vector<Step> RulesGame::first_steps() const {
    if (start_) return {{{.next = start_->position}}};
    return outcomes_of_setup<Step>(program_, layout_, watch_);
}

std::unique_ptr<Stage> RulesGame::stage(KeyView position) const {
    return stage_at(program_, layout_, watch_, position);
}

std::unique_ptr<StageExpander> RulesGame::stage_expander() const {
    constexpr std::size_t plain_choices = 1000;  // About a millisecond's worth.
    return stage_expander(plain_choices);
}

std::unique_ptr<StageExpander> RulesGame::stage_expander(std::size_t plain_choices) const {
    return make_stage_expander(memory_, plain_choices);
}

int RulesGame::chooser(KeyView position) const {
    const bool together = program_.has_joint_moves() &&
                          MoveLister(program_, layout_, watch_, position, program_.moves).is_together();
    return together ? everyone : mover(position);
}

Strings RulesGame::seen_by(int player, KeyView position) const {
    return variables_seen_by(program_, player, cells(position));
}

Strings RulesGame::unseen_by(int player, KeyView position) const {
    return variables_unseen_by(program_, player, cells(position));
}

Strings RulesGame::show_variables_to(int player, KeyView position) const {
    return variables_shown_to(program_, player, cells(position));
}

std::unique_ptr<HintReader> RulesGame::hint_reader(Hint hint) const {
    return make_hint_reader(memory_, hint);
}

std::unique_ptr<PatternReader> RulesGame::pattern_reader() const {
    return batch::make_pattern_reader(memory_.rules);
}

void RulesGame::fail_hint(Hint hint, std::string message, std::string fix) const {
    program_.source->fail(program_.hint(hint)->keyword, std::move(message), std::move(fix));
}

}  // namespace whowins::rules

#include "rules/rules_game.hpp"

#include "rules/batch/machine.hpp"
#include "rules/batch/translator.hpp"
#include "rules/plain/moves.hpp"

namespace whowins::rules {

std::vector<Outcome<Key>> RulesGame::start() const {
    if (start_) return {{.next = start_->position}};
    return outcomes_of_setup(program_, layout_, watch_);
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

void RulesGame::mirror(Key& position) const {
    std::vector<std::int64_t> cells;
    layout_.unpack(position, cells);
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        const Layout::Field& field = layout_.fields[cell];
        if (field.mirror > cell) std::swap(cells[cell], cells[field.mirror]);
        if (field.holds_player && cells[cell] != nobody) cells[cell] = 1 - cells[cell];
    }
    position = layout_.pack(cells, 1 - mover(position));
}

std::vector<std::int64_t> RulesGame::measures(KeyView position) const {
    std::vector<std::int64_t> cells;
    layout_.unpack(position, cells);
    std::vector<std::int64_t> totals;
    for (const Layout::Measure& measure : layout_.measures) {
        const Variable& variable = program_.variables[measure.variable];
        std::int64_t& total = totals.emplace_back();
        for (const std::int64_t cell : std::span(cells).subspan(variable.first_cell, variable.cells)) {
            total += measure.is_sum ? cell : cell != measure.blank ? 1 : 0;
        }
    }
    return totals;
}

std::unique_ptr<BatchProgram> RulesGame::compile(const BatchPlan& plan) const {
    std::optional<batch::Circuit> circuit = batch::translate(program_, layout_, plan);
    return circuit ? batch::assemble(std::move(*circuit), layout_.words) : nullptr;
}

}  // namespace whowins::rules

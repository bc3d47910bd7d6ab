#include "rules/measures.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace whowins::rules {
namespace {

/// Sums of larger cells, once weighted, might overflow.
constexpr std::int64_t summable = std::int64_t{1} << 32;
/// Past this many cells in all, weighing them singly would cost more than it is likely to find.
constexpr std::size_t most_single_cells = 160;
/// Past this many, each name of an enum or player is not counted on its own.
constexpr std::int64_t most_names = 8;

}  // namespace

Measures::Measures(const Program& program, const Layout& layout) : program_(program), layout_(layout) {
    all.push_back({Measure::Kind::mover});
    for (const Variable& variable : program.variables) {
        std::vector<std::size_t> cells(variable.cells);
        std::iota(cells.begin(), cells.end(), variable.first_cell);
        add(variable, cells);
    }
    totals = all.size();
    if (layout.fields.size() > most_single_cells) return;
    for (std::size_t cell = 0; cell < layout.fields.size(); ++cell) {
        const Layout::Field& field = layout.fields[cell];
        const Variable& variable = program.variables[field.variable];
        if (field.is_fixed) continue;
        if (variable.cells > 1) add(variable, {cell});
        if (program.players.size() == 2 && field.mirror > cell && variable.cells > 2)
            add(variable, {cell, field.mirror});
    }
}

void Measures::add(const Variable& variable, const std::vector<std::size_t>& cells) {
    if (variable.low == variable.high || cells.empty()) return;
    const Layout::Field& field = layout_.fields[cells[0]];
    const bool has_partners = std::binary_search(cells.begin(), cells.end(), field.mirror);
    const bool is_named = variable.type.base >= Type::Base::player && variable.high < most_names;
    if (!field.holds_player && variable.low > -summable && variable.high < summable)
        all.push_back({Measure::Kind::sum, cells, 0, has_partners});
    if (variable.low + 1 == variable.high) return;
    const std::int64_t blank = program_.first_cells[cells[0]];
    if (!is_named && !field.holds_player) {
        all.push_back({Measure::Kind::others, cells, variable.low, has_partners});
        if (blank != variable.low) all.push_back({Measure::Kind::others, cells, blank, has_partners});
        return;
    }
    for (std::int64_t mark = variable.low; mark <= (is_named ? variable.high : nobody); ++mark)
        all.push_back(
            {Measure::Kind::others, cells, mark, has_partners && (!field.holds_player || mark == nobody)});
}

std::int64_t Measures::of(KeyView position, const Measure& measure) const {
    std::int64_t total = measure.kind == Measure::Kind::mover ? layout_.mover(position) : 0;
    for (const std::size_t cell : measure.cells) {
        const std::int64_t held = layout_.fields[cell].read(position);
        total += measure.kind == Measure::Kind::sum ? held : held != measure.mark ? 1 : 0;
    }
    return total;
}

std::vector<std::int64_t> Measures::of(KeyView position, bool mirrored) const {
    std::vector<std::int64_t> found;
    found.reserve(all.size());
    for (const Measure& measure : all)
        found.push_back(mirrored && !measure.is_symmetric ? 0 : of(position, measure));
    return found;
}

std::int64_t Measures::rank(KeyView position, std::span<const std::int64_t> weights) const {
    std::int64_t total = 0;
    for (std::size_t index = 0; index < weights.size(); ++index)
        total += weights[index] == 0 ? 0 : weights[index] * of(position, all[index]);
    return total;
}

std::string Measures::describe(std::size_t index) const {
    const Measure& measure = all[index];
    if (measure.kind == Measure::Kind::mover) return "me";
    const Variable& variable = program_.variables[layout_.fields[measure.cells[0]].variable];
    const bool is_whole = measure.cells.size() == variable.cells;
    std::string name = variable.name;
    for (std::size_t level = 0; !is_whole && level < variable.sizes.size(); ++level) {
        const std::size_t at =
            (measure.cells[0] - variable.first_cell) / variable.stride(level) % variable.sizes[level];
        name += measure.cells.size() > 1 && variable.by_player[level] ? "[each]" : fmt::format("[{}]", at);
    }
    const bool is_one = measure.cells.size() == 1;
    if (measure.kind == Measure::Kind::sum) return is_one ? name : "sum(" + name + ")";
    return fmt::format(
        "{}({} != {})", is_one ? "" : "count", name,
        program_.show(Fraction{measure.mark}, {variable.type.base, variable.type.enumeration}));
}

}  // namespace whowins::rules

// What can be told of moves by reading them.
#include "rules/footprint.hpp"

#include <algorithm>

#include "rules/reading.hpp"

namespace whowins::rules {
namespace {

bool names_nobody(const Value& value) {
    if (value.items) return std::all_of(value.items->begin(), value.items->end(), names_nobody);
    return !value.is_range && value.number.numerator == nobody;
}

bool tells_players_apart(const Program& program, const Expression& expression) {
    const bool of_players = expression.type.base == Type::Base::player;
    switch (expression.kind) {
        case Expression::Kind::constant: return of_players && !names_nobody(expression.value);
        case Expression::Kind::subscript: return expression.operands[1].type.is(Type::Base::player);
        case Expression::Kind::state: {
            const std::vector<bool>& by_player = program.variables[expression.index].by_player;
            for (std::size_t level = 0; level < by_player.size(); ++level) {
                const bool given = level < expression.operands.size() &&
                                   expression.operands[level].type.is(Type::Base::player);
                if (given != by_player[level]) return true;
            }
            return false;
        }
        default: return of_players && calls(expression, Builtin::sorted);
    }
}

}  // namespace

Footprint::Footprint(const Program& program, const MoveRule& rule) : variables(program.variables.size()) {
    const auto varies = [](const Expression& size) { return size.kind != Expression::Kind::constant; };
    Reading(program, [&](const Expression& expression) {
        if (expression.kind == Expression::Kind::state) variables[expression.index] = true;
        draws = draws || (expression.effects & draws_chance) != 0;
        if (calls(expression, Builtin::dice) && varies(expression.operands[0])) ++varying_rolls;
    }).read(rule);
    for (const Expression& clause : rule.arguments) varying_arguments += varies(clause.operands[0]) ? 1 : 0;
}

std::vector<bool> variables_in_headings(const Program& program) {
    std::vector<bool> variables(program.variables.size());
    Reading reading(program, [&](const Expression& expression) {
        if (expression.kind == Expression::Kind::state) variables[expression.index] = true;
    });
    for (const MoveRule& rule : program.moves) {
        reading.read(rule.arguments);
        if (rule.guard) reading.read(*rule.guard);
    }
    return variables;
}

bool treats_players_alike(const Program& program) {
    bool alike = program.players.size() == 2 && program.information == Information::perfect;
    Reading reading(program, [&](const Expression& expression) {
        alike = alike && !tells_players_apart(program, expression);
    });
    reading.read(program.moves);
    if (program.stuck) reading.read(*program.stuck);
    return alike;
}

}  // namespace whowins::rules

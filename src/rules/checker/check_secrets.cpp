// Who sees a secret, and what the body of a `together` move may say.
#include <fmt/format.h>

#include "rules/checker/checker.hpp"
#include "rules/reading.hpp"

namespace whowins::rules {

void Checker::set_sight(Variable& variable, const Declaration& declaration) {
    if (declaration.seen_by.empty()) {
        if (variable.by_player.empty() || !variable.by_player[0]) {
            fail(declaration.name, fmt::format("the secret '{}' does not say who sees it", variable.name),
                 fmt::format(
                     "add 'seen by {}' or 'seen by none'; or give each player their own, with [players]",
                     program_.players[0]));
        }
        variable.sight = Variable::Sight::own;
        return;
    }
    std::set<int> seers;
    for (const Expression& written : declaration.seen_by) {
        if (expression(written).effects != 0) {
            fail(written.span, "who sees a secret must be known before play",
                 "name the players; in a move, reveal(p, x) shows a value to any of them");
        }
        const Expression given = constant(written);
        require(given, given.type.base == Base::player && given.type.depth <= 1, "a player",
                "name the players who see it, or write 'none'");
        const Value named = given.value.is_list() ? given.value : Value::list({given.value});
        for (std::uint64_t index = 0; index < named.size(); ++index)
            seers.insert(static_cast<int>(named.at(index).number.numerator));
    }
    seers.erase(nobody);
    variable.seers.assign(seers.begin(), seers.end());
    variable.sight = seers.size() == program_.players.size() ? Variable::Sight::all : Variable::Sight::some;
}

// So far the locals are the arguments, which the lists now hide.
Targets Checker::bind_choices(const MoveRule& rule) {
    Targets written;
    std::vector<Type> types;
    for (const Expression& clause : rule.arguments)
        written.names.insert(written.names.end(), clause.targets.names.begin(), clause.targets.names.end());
    for (const Local& argument : scope_.locals) types.push_back(argument.type.list());
    return bind(written, types);
}

void Checker::require_no_mover(const MoveRule& rule) const {
    const std::string& first = program_.players[0];
    Reading(program_, [&](const Expression& expression) {
        const std::string_view word = text(expression.word);
        std::string fix;
        if (expression.kind == Kind::me || expression.kind == Kind::other) {
            fix = fmt::format("name a player, as in {}[{}], or loop: for p in players",
                              text(rule.choices.names[0]), first);
        } else if (calls(expression, Builtin::again)) {
            fix = fmt::format("leave it out, since the turn stays where it was; or write next({})", first);
        } else if (calls(expression, Builtin::earn) && expression.operands.size() == 1) {
            fix = fmt::format("say who earns: earn({}, ...)", first);
        } else if ((calls(expression, Builtin::win) || calls(expression, Builtin::lose)) &&
                   expression.operands.empty()) {
            fix = fmt::format("say who: {}({})", word, first);
        }
        if (fix.empty()) return;
        fail(expression.span,
             fmt::format("'{}' needs a player to move, but in '{}' all move together", word, rule.name),
             std::move(fix));
    }).read(rule.body);
}

}  // namespace whowins::rules

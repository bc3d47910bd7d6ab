// Statements. A local takes the type of its first value, and a later assignment may widen it, from a whole
// number to a fraction or from `[]` to a list of something. The body is then checked again. Types only ever
// widen, and their depth is bounded, so this settles.
#include <fmt/format.h>

#include <cassert>

#include "rules/checker/checker.hpp"

namespace whowins::rules {

using Sort = Statement::Kind;

namespace {

// Slots are given out in order, so those from `outer_slots` on were declared inside the statement.
std::vector<int> slots_changed_by(const Statement& statement, int outer_slots) {
    std::set<int> slots;
    for (std::size_t name = 0; statement.kind == Sort::let && name < statement.targets.names.size(); ++name)
        slots.insert(statement.targets.first_slot + static_cast<int>(name));
    for (const Expression& place : statement.places) {
        const Expression* root = &place;
        while (root->kind == Expression::Kind::subscript) root = root->operands.data();
        if (root->kind == Expression::Kind::local) slots.insert(root->index);
    }
    for (const Block& block : statement.blocks) {
        for (const Statement& inner : block) {
            for (const int slot : inner.changed_slots) {
                if (slot < outer_slots) slots.insert(slot);
            }
        }
    }
    return {slots.begin(), slots.end()};
}

}  // namespace

Block Checker::block(const Block& written) {
    const std::size_t outer = scope_.locals.size();
    Block checked;
    checked.reserve(written.size());
    for (const Statement& line : written) checked.push_back(statement(line));
    scope_.locals.resize(outer);
    return checked;
}

Statement Checker::statement(const Statement& written) {
    const Deeper deeper(*this, written.span);
    Statement checked{.kind = written.kind, .operation = written.operation, .span = written.span};
    const std::size_t outer = scope_.locals.size();
    const int outer_slots = program_.slots;
    const std::uint8_t outer_effects = std::exchange(scope_.effects, 0);
    switch (written.kind) {
        case Sort::let: check_let(written, checked); break;
        case Sort::assign:
        case Sort::update: check_assignment(written, checked); break;
        case Sort::branch:
            for (std::size_t i = 0; i < written.blocks.size(); ++i) {
                if (i < written.values.size()) checked.values.push_back(condition(written.values[i]));
                checked.blocks.push_back(block(written.blocks[i]));
            }
            break;
        case Sort::for_loop:
        case Sort::while_loop:
            checked.values.push_back(written.kind == Sort::for_loop
                                         ? loop_over(written.values[0], written.targets, checked.targets)
                                         : condition(written.values[0]));
            scope_.effects |= checked.values[0].effects;
            ++scope_.loops;
            checked.blocks.push_back(block(written.blocks[0]));
            --scope_.loops;
            scope_.locals.resize(outer);
            break;
        case Sort::break_loop:
        case Sort::continue_loop:
            if (scope_.loops == 0)
                fail(written.span, fmt::format("'{}' is outside any loop", text(written.span)),
                     "'return' leaves a body early");
            break;
        case Sort::give_back: check_return(written, checked); break;
        case Sort::evaluate: checked.values.push_back(action(written.values[0])); break;
        case Sort::pass: break;
    }
    checked.effects = scope_.effects;
    scope_.effects |= outer_effects;
    checked.changed_slots = slots_changed_by(checked, outer_slots);
    return checked;
}

Expression Checker::action(const Expression& written) {
    if (written.kind == Kind::name) {
        const std::optional<Builtin> which = find_builtin(text(written.word));
        const Global* global = find_global(text(written.word));
        if (which && *which >= Builtin::win && (global == nullptr || global->def == nullptr)) {
            return any_expression({.kind = Kind::call, .span = written.span, .word = written.word});
        }
    }
    Expression checked = any_expression(written);
    if (checked.kind != Kind::function && (checked.effects & acts) == 0) {
        const bool compares = checked.kind == Kind::comparison && checked.operators[0] == Operator::equal;
        fail(written.span, "this statement does nothing",
             compares ? "a single '=' assigns" : "assign the result, as in: x = ...");
    }
    return checked;
}

// The types that a right side gives to so many places.
std::vector<Type> Checker::unpack(const Expression& written, std::size_t places, Expression& checked) {
    if (places > 1 && written.kind == Kind::list && written.index == 1) {
        checked = with_operands(written);
        checked.type = Type().list();
        if (checked.operands.size() != places) {
            fail(written.span,
                 fmt::format("{} are given for {} places", counted(checked.operands.size(), "value"), places),
                 "give one value for each");
        }
        std::vector<Type> types;
        for (const Expression& operand : checked.operands) types.push_back(operand.type);
        return types;
    }
    checked = expression(written);
    if (places == 1) return {checked.type};
    require_list(checked);
    std::vector<Type> types(places, checked.type.item());
    return types;
}

void Checker::check_let(const Statement& written, Statement& checked) {
    checked.targets = bind(written.targets, unpack(written.values[0], written.targets.names.size(),
                                                   checked.values.emplace_back()));
}

Targets Checker::bind(const Targets& written, const std::vector<Type>& types) {
    assert(types.size() == written.names.size());
    Targets bound{written.names, program_.slots};
    for (std::size_t i = 0; i < types.size(); ++i) {
        const Span name = written.names[i];
        for (std::size_t earlier = 0; earlier < i; ++earlier) {
            if (text(written.names[earlier]) == text(name))
                fail(name, fmt::format("'{}' is named twice", text(name)), "give this one another name");
        }
        const auto widened = scope_.widened.find(name.begin);
        const Type type =
            widened == scope_.widened.end() ? types[i] : unify(types[i], widened->second).value_or(types[i]);
        scope_.locals.push_back({text(name), name.begin, program_.slots++, type});
    }
    return bound;
}

Targets Checker::bind_items(const Targets& written, const Expression& list) {
    require_list(list);
    const Type item = list.type.item();
    if (written.names.size() == 1) return bind(written, {item});
    require(list, item.depth > 0 || item.is_unknown(), "a list of lists to unpack",
            "use one name for each item");
    return bind(written, std::vector<Type>(written.names.size(), item.item()));
}

Expression Checker::place(const Expression& written) {
    const Expression* root = &written;
    while (root->kind == Kind::subscript) root = &root->operands[0];
    if (root->kind == Kind::slice)
        fail(written.span, "a slice is a copy, and cannot be assigned to", "assign its cells in a loop");
    if (root->kind != Kind::name)
        fail(written.span, "only a variable or one of its cells can be assigned to", "write '==' to compare");
    const std::string_view word = text(root->word);
    if (word == "me" || word == "other")
        fail(root->span, fmt::format("'{}' cannot be assigned to", word), "next(p) says who moves next");
    if (find_local(word) == nullptr) {
        const Global* global = find_global(word);
        if (global == nullptr) fail_unknown(root->word, fmt::format("declare it first: let {} = ...", word));
        if (global->meaning.kind != Kind::state) {
            fail(root->span, fmt::format("'{}' is a constant, and cannot be assigned to", word),
                 "what changes in play is declared with 'state'");
        }
        scope_.effects |= changes_position;
    }
    return expression(written);
}

void Checker::require_assignable(const Expression& place, Type type, Span value) {
    const std::optional<Type> wider = unify(place.type, type);
    if (wider == place.type) return;
    if (!wider || place.kind == Kind::state) {
        fail(value,
             fmt::format("'{}' holds {}, but this is {}", shorten(text(place.span)),
                         program_.show(place.type), program_.show(type)),
             wider && type.base == Base::fraction
                 ? "/ gives an exact fraction; write // to divide and round down"
                 : "");
    }
    Type whole_type = *wider;
    const Expression* root = &place;
    for (; root->kind == Kind::subscript; root = &root->operands[0]) whole_type = whole_type.list();
    Local& local = *find_local(text(root->word));
    const Deeper bounded(*this, value, whole_type.depth * 8);  // Ends `a = [a]`, which would widen forever.
    local.type = scope_.widened[local.declared_at] = whole_type;
    scope_.changed = true;
}

void Checker::check_assignment(const Statement& written, Statement& checked) {
    const Expression& right = written.values[0];
    for (const Expression& target : written.places) checked.places.push_back(place(target));
    if (written.kind == Sort::assign) {
        Expression& values = checked.values.emplace_back();
        std::vector<Type> types = unpack(right, written.places.size(), values);
        const bool are_apart = right.kind == Kind::list && right.index == 1;
        for (std::size_t i = 0; i < types.size(); ++i) {
            if (types.size() == 1 || are_apart) {
                Expression& value = types.size() == 1 ? values : values.operands[i];
                value = filling(checked.places[i], std::move(value));
                types[i] = value.type;
            }
            require_assignable(checked.places[i], types[i], right.span);
        }
        return;
    }
    checked.values.push_back(expression(right));
    Expression result{.kind = Kind::arithmetic,
                      .span = written.span,
                      .operands = {checked.places[0], checked.values[0]},
                      .operators = {written.operation}};
    type_arithmetic(result);
    require_assignable(checked.places[0], result.type, right.span);
    if (result.type.depth == 0) return;
    if ((checked.places[0].effects & acts) != 0)
        fail(written.span, "this would find its place twice", "name the index with 'let' first");
    checked.kind = Sort::assign;
    checked.values[0] = std::move(result);
}

void Checker::check_return(const Statement& written, Statement& checked) {
    if (written.values.empty()) return;
    if (scope_.function == nullptr)
        fail(written.span, "only a 'def' returns a value",
             "'win', 'lose' or 'earn' say what a move is worth");
    checked.values.push_back(expression(written.values[0]));
    Type& result = scope_.function->result;
    const Type given = checked.values[0].type;
    result = result.is(Base::nothing) ? given
                                      : common_type(result, given, written.span, "the results of a function");
}

}  // namespace whowins::rules

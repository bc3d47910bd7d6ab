// Expressions. A type follows from the operands' types alone, with nothing inferred from use: booleans widen
// to whole numbers and those to fractions, while players and enum values mix with nothing. Effects are
// gathered in the same way, so each node says what running it may do.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "rules/checker/checker.hpp"
#include "rules/syntax/lexer.hpp"

namespace whowins::rules {
namespace {

// Enough for the limit on nesting with operators between the brackets, and well within a thread's stack.
constexpr int most_depth = 1100;

constexpr std::array<std::pair<std::string_view, std::string_view>, 12> python_habits{{
    {"True", "write 'true'"},
    {"False", "write 'false'"},
    {"None", "write 'none'"},
    {"range", "write a range as lo..hi, with both ends included: range(1, 4) is 1..3"},
    {"print", "rules cannot print; --explain shows the play"},
    {"int", "a // b divides and rounds down"},
    {"floor", "a // b divides and rounds down"},
    {"pow", "write a ** b"},
    {"list", "write [x for x in ...]"},
    {"randint", "write random(lo..hi)"},
    {"self", "the player to move is 'me'"},
    {"opponent", "the next player is 'other'"},
}};

}  // namespace

std::optional<Type> unify(Type left, Type right) {
    using Base = Type::Base;
    if (left.base == Base::unknown && left.depth <= right.depth) return right;
    if (right.base == Base::unknown && right.depth <= left.depth) return left;
    if (left.depth != right.depth) return std::nullopt;
    if (left.base < Base::player && right.base < Base::player) return std::max(left, right);
    return left == right ? std::optional(left) : std::nullopt;
}

Checker::Deeper::Deeper(Checker& checker, Span span, int levels) : checker_(checker), levels_(levels) {
    if (checker.depth_ + levels > most_depth) fail_too_deep(*checker.source_, span);
    checker.depth_ += levels;
    checker.deepest_ = std::max(checker.deepest_, checker.depth_);
}

const Checker::Global* Checker::find_global(std::string_view name) const {
    const auto found = globals_.find(name);
    return found != globals_.end() && found->second.order < scope_.visible ? &found->second : nullptr;
}

Checker::Local* Checker::find_local(std::string_view name) {
    const auto found = std::find_if(scope_.locals.rbegin(), scope_.locals.rend(),
                                    [&](const Local& local) { return local.name == name; });
    return found == scope_.locals.rend() ? nullptr : &*found;
}

void Checker::fail_unknown(Span name, std::string hint) const {
    const std::string_view word = text(name);
    if (scope_.function != nullptr && text(scope_.function->name) == word) {
        fail(name, fmt::format("'{}' calls itself, and there is no recursion", word), "use a loop instead");
    }
    Strings known;
    for (const Local& local : scope_.locals) known.emplace_back(local.name);
    for (const auto& [global, meaning] : globals_) known.emplace_back(global);
    std::sort(known.begin(), known.end());
    for (std::string& builtin : builtin_names()) known.push_back(std::move(builtin));
    known.insert(known.end(), {"true", "false", "none", "other", "players"});
    if (std::string near = suggest(word, known); !near.empty()) hint = std::move(near);
    for (const auto& [habit, fix] : python_habits) {
        if (habit == word) hint = fix;
    }
    source_->fail(name, fmt::format("unknown name '{}'", shorten(word)),
                  hint.empty() ? "declare it above its first use" : hint, ErrorCode::bad_input,
                  Cause::unknown_name);
}

void Checker::require(const Expression& checked, bool holds, std::string_view wanted,
                      std::string hint) const {
    if (holds) return;
    if (hint.empty() && checked.type.depth == 0 && checked.type.base >= Base::player) {
        hint = "players and enum values are not numbers; compare them with ==, or index a list with them";
    }
    source_->fail(checked.span,
                  fmt::format("expected {}, but this is {}", wanted, program_.show(checked.type)),
                  std::move(hint), ErrorCode::bad_input, Cause::wrong_type);
}

void Checker::require_whole(const Expression& checked) const {
    require(checked, checked.type.is_whole(), "a whole number",
            checked.type.is(Base::fraction) ? "/ gives an exact fraction; write // to divide and round down"
                                            : "");
}

void Checker::require_list(const Expression& checked) const {
    require(checked, checked.type.depth > 0 || checked.type.is_unknown(), "a list or a range",
            checked.type.is_whole() ? "a range is written lo..hi" : "");
}

Type Checker::common_type(Type left, Type right, Span span, std::string_view what) {
    if (const std::optional<Type> common = unify(left, right)) return *common;
    fail(span,
         fmt::format("{} must share a type, but here are {} and {}", what, program_.show(left),
                     program_.show(right)),
         left.is(Base::player) || right.is(Base::player)
             ? "players are not numbers; use their names, 'me', 'other' or 'none'"
             : "");
}

Expression Checker::expression(const Expression& written) {
    Expression checked = any_expression(written);
    if (checked.type.is(Base::nothing)) {
        fail(written.span, fmt::format("'{}' gives no value", text(checked.word)),
             "use it as a statement of its own");
    }
    return checked;
}

Expression Checker::condition(const Expression& written) {
    const bool logical = written.kind == Kind::logical_and || written.kind == Kind::logical_or;
    if (!logical) {
        Expression checked = expression(written);
        require(checked, checked.type.is_number(), "true or false",
                "compare it with something, as in: x != none");
        return checked;
    }
    const Deeper deeper(*this, written.span);
    Expression checked{.kind = written.kind, .span = written.span, .type = {Base::boolean}};
    for (const Expression& operand : written.operands) {
        if (written.kind == Kind::logical_or && operand.kind == Kind::constant &&
            &operand != written.operands.data())
            fail(operand.span, "this number stands alone after 'or', so it is compared with nothing",
                 "repeat the comparison, or write it as: n in [1, 2]");
        checked.effects |= checked.operands.emplace_back(condition(operand)).effects;
    }
    return checked;
}

Expression Checker::with_operands(const Expression& written) {
    Expression checked{
        .kind = written.kind, .span = written.span, .word = written.word, .operators = written.operators};
    checked.operands.reserve(written.operands.size());
    for (const Expression& operand : written.operands) {
        checked.effects |= checked.operands.emplace_back(expression(operand)).effects;
    }
    return checked;
}

Expression Checker::any_expression(const Expression& written) {
    const Deeper deeper(*this, written.span);
    Expression checked = typed(written);
    if (checked.type.depth > most_nesting) fail_too_deep(*source_, written.span);
    scope_.effects |= checked.effects;
    return checked;
}

Expression Checker::typed(const Expression& written) {
    switch (written.kind) {
        case Kind::constant: return written;
        case Kind::name: return name(written);
        case Kind::call: return call(written);
        case Kind::subscript: return subscript(with_operands(written));
        case Kind::negate: return negation(with_operands(written));
        case Kind::slice: return slice(written);
        case Kind::method: return method(written);
        case Kind::comprehension:
        case Kind::generator: return comprehension(written);
        case Kind::logical_and:
        case Kind::logical_or:
        case Kind::logical_not:
        case Kind::choice: return logic(written);
        default: break;
    }
    Expression checked = with_operands(written);
    if (written.kind == Kind::arithmetic) type_arithmetic(checked);
    if (written.kind == Kind::comparison) type_comparison(checked);
    if (written.kind == Kind::range) {
        for (const Expression& end : checked.operands) require_whole(end);
        checked.type = Type{Base::whole}.list();
    }
    if (written.kind == Kind::list) type_list(checked);
    return checked;
}

Expression Checker::logic(const Expression& written) {
    if (written.kind == Kind::logical_and || written.kind == Kind::logical_or) {
        // Python would give one of the operands, not true or false; refusing avoids a silent difference.
        Expression checked = condition(written);
        for (const Expression& operand : checked.operands) {
            require(operand, operand.type.is(Base::boolean) || operand.type.is_unknown(), "true or false",
                    "compare it, as in: x != 0");
        }
        return checked;
    }
    Expression checked{.kind = written.kind, .span = written.span, .type = {Base::boolean}};
    for (const Expression& operand : written.operands) {
        checked.operands.push_back(checked.operands.empty() ? condition(operand) : expression(operand));
        checked.effects |= checked.operands.back().effects;
    }
    if (written.kind == Kind::choice) {
        checked.type = common_type(checked.operands[1].type, checked.operands[2].type, written.span,
                                   "the two values of a choice");
    }
    return checked;
}

void Checker::type_list(Expression& list) {
    Type item;
    for (const Expression& operand : list.operands)
        item = common_type(item, operand.type, operand.span, "the items of a list");
    list.type = item.list();
    const auto is_constant = [](const Expression& operand) { return operand.kind == Kind::constant; };
    if (!std::all_of(list.operands.begin(), list.operands.end(), is_constant)) return;
    std::vector<Value> items;
    for (Expression& operand : list.operands) items.push_back(std::move(operand.value));
    list = {.span = list.span, .type = list.type, .value = Value::list(std::move(items))};
}

Expression Checker::name(const Expression& written) {
    const std::string_view word = text(written.word);
    Expression meaning;
    if (word == "true" || word == "false") {
        meaning = {.type = {Base::boolean}, .value = Fraction{word == "true" ? 1 : 0}};
    } else if (word == "none") {
        meaning = {.type = {Base::player}, .value = Fraction{nobody}};
    } else if (word == "players") {
        if (player_count_ != nullptr)
            fail(written.span, "the players are not counted yet",
                 fmt::format("declare '{}' above this", text(player_count_->name)));
        meaning = {.type = Type{Base::player}.list(), .value = Value::range(0, program_.player_count() - 1)};
    } else if (word == "me" || word == "other") {
        meaning = {
            .kind = word == "me" ? Kind::me : Kind::other, .effects = reads_position, .type = {Base::player}};
    } else if (const Local* local = find_local(word)) {
        meaning = {.kind = Kind::local, .index = local->slot, .type = local->type};
    } else if (const Global* global = find_global(word); global != nullptr && global->def == nullptr) {
        meaning = global->meaning;
    } else if (const auto player = std::ranges::find(program_.players, word);
               player != program_.players.end() && source_ != program_.source.get()) {
        // Players that are only counted have no names in the rules, but may be named as they are printed.
        meaning = {.type = {Base::player}, .value = Fraction{player - program_.players.begin()}};
    } else if (global != nullptr || find_builtin(word)) {
        fail(written.span, fmt::format("'{}' is a function, not a value", word),
             fmt::format("call it: {}(...)", word));
    } else {
        fail_unknown(written.word);
    }
    meaning.span = written.span;
    meaning.word = written.word;
    return meaning;
}

Expression Checker::subscript(Expression checked) {
    Expression& list = checked.operands[0];
    Expression& index = checked.operands[1];
    require(list, list.type.depth > 0 || list.type.is_unknown(), "a list", "it has no cells to index");
    if (index.type.depth > 0 || index.type.base < Base::player) require_whole(index);
    checked.type = list.type.item();
    if (list.kind != Kind::state) return checked;
    list.operands.push_back(std::move(index));
    list.type = checked.type;
    list.span = checked.span;
    list.effects = checked.effects;
    return std::move(list);
}

Expression Checker::negation(Expression checked) {
    const Span sign{checked.span.begin, checked.span.begin + 1};
    checked.kind = Kind::arithmetic;
    checked.operators = {Operator::subtract};
    checked.operands.insert(checked.operands.begin(), {.span = sign, .type = {Base::whole}});
    type_arithmetic(checked);
    const Expression& operand = checked.operands[1];
    if (operand.kind != Kind::constant || operand.value.number.numerator < 0) return checked;
    return {.span = checked.span,
            .type = checked.type,
            .value = calculate(Operator::subtract, {}, operand.value.number)};
}

void Checker::type_arithmetic(Expression& chain) {
    Expression left{.span = chain.operands[0].span, .type = chain.operands[0].type};
    for (std::size_t i = 0; i < chain.operators.size(); left.span.end = chain.operands[++i].span.end) {
        const Operator operation = chain.operators[i];
        const Expression& right = chain.operands[i + 1];
        if (left.type.is_unknown() || (right.type.is_unknown() && left.type.depth == 0)) {
            left.type = {};
        } else if (left.type.depth > 0 && operation == Operator::add) {
            require_list(right);
            left.type = common_type(left.type, right.type, right.span, "joined lists");
        } else if (left.type.depth > 0 && operation == Operator::multiply) {
            require_whole(right);
        } else if (operation <= Operator::shift_right) {
            require_whole(left);
            require_whole(right);
            left.type = operation <= Operator::bit_and ? std::max(left.type, right.type) : Type{Base::whole};
        } else {
            require(left, left.type.is_number(), "a number");
            require(right, right.type.is_number(), "a number");
            if (operation == Operator::power) require_whole(right);
            left.type = operation == Operator::divide ? Type{Base::fraction}
                        : operation == Operator::floor_divide
                            ? Type{Base::whole}
                            : std::max({left.type, right.type, Type{Base::whole}});
        }
    }
    chain.type = left.type;
}

void Checker::sort_for_search(Expression& list) {
    constexpr std::size_t searched_in_order = 16;
    if (list.kind != Kind::constant || !list.value.items || list.value.size() <= searched_in_order) return;
    auto& [original, sorted] = sorted_lists_[list.value.items.get()];
    if (!sorted.items) {
        original = sorted = list.value;
        std::ranges::sort(sorted.own_items(), comes_before);
    }
    list.sorted = sorted;
}

void Checker::type_comparison(Expression& chain) {
    chain.type = {Base::boolean};
    for (std::size_t i = 0; i < chain.operators.size(); ++i) {
        const Expression& left = chain.operands[i];
        Expression& right = chain.operands[i + 1];
        const Span both{left.span.begin, right.span.end};
        if (chain.operators[i] >= Operator::in) {
            require_list(right);
            common_type(left.type, right.type.item(), both, "an item and the items of the list");
            sort_for_search(right);
        } else if (chain.operators[i] <= Operator::unequal) {
            common_type(left.type, right.type, both, "values that are compared");
        } else {
            require(left, left.type.is_number(), "a number");
            require(right, right.type.is_number(), "a number");
        }
    }
}

Expression Checker::for_clause(const Expression& written) {
    Expression checked{.kind = written.kind, .span = written.span};
    checked.effects =
        checked.operands.emplace_back(loop_over(written.operands[0], written.targets, checked.targets))
            .effects;
    return checked;
}

Expression Checker::comprehension(const Expression& written) {
    const Deeper deeper(*this, written.span, static_cast<int>(written.operands.size()) - 1);
    const std::size_t outer = scope_.locals.size();
    Expression checked{.kind = written.kind, .span = written.span};
    for (const Expression& part : written.operands) {
        const bool is_item = &part == &written.operands.back();
        checked.operands.push_back(is_item                         ? expression(part)
                                   : part.kind == Kind::for_clause ? for_clause(part)
                                                                   : condition(part));
        checked.effects |= checked.operands.back().effects;
    }
    scope_.locals.resize(outer);
    checked.type = checked.operands.back().type.list();
    return checked;
}

}  // namespace whowins::rules

#include <fmt/format.h>

#include "rules/plain/evaluator.hpp"

namespace whowins::rules {
namespace {

using Kind = Expression::Kind;

bool contains(const Value& list, const Value& item) {
    if (list.is_range) {
        return item.number.denominator == 1 && list.low() <= item.number.numerator &&
               item.number.numerator <= list.high();
    }
    return std::find(list.items->begin(), list.items->end(), item) != list.items->end();
}

}  // namespace

void Evaluator::fail(Span span, const Fault& fault) const {
    program_.source->fail(span, fault.message, fault.hint, fault.code);
}

Fraction Evaluator::number(const Expression& expression) {
    const std::vector<Expression>& operands = expression.operands;
    switch (expression.kind) {
        case Kind::constant: return expression.value.number;
        case Kind::local: return locals_[expression.index].number;
        case Kind::state: return {cells[locate(expression).first]};
        case Kind::me: return {me};
        case Kind::other: return {(me + 1) % program_.player_count()};
        case Kind::logical_not: return {truth(operands[0]) ? 0 : 1};
        case Kind::logical_and:
        case Kind::logical_or: {
            const bool decisive = expression.kind == Kind::logical_or;
            for (const Expression& operand : operands) {
                if (truth(operand) == decisive) return {decisive ? 1 : 0};
            }
            return {decisive ? 0 : 1};
        }
        case Kind::arithmetic: return arithmetic(expression);
        case Kind::comparison: return {comparison(expression) ? 1 : 0};
        case Kind::choice: return number(operands[truth(operands[0]) ? 1 : 2]);
        default: {
            Value scratch;
            return peek(expression, scratch).number;
        }
    }
}

Value Evaluator::value(const Expression& expression) {
    const std::vector<Expression>& operands = expression.operands;
    switch (expression.kind) {
        case Kind::function: return call_for_value(expression);
        case Kind::builtin: return builtin(expression);
        case Kind::list:
        case Kind::generator:
        case Kind::comprehension: return build_list(expression);
        case Kind::range: {
            const std::int64_t low = whole(operands[0]);
            return Value::range(low, whole(operands[1]));
        }
        default: break;
    }
    if (expression.type.depth == 0) return number(expression);
    switch (expression.kind) {
        case Kind::state: {
            const Cells found = locate(expression);
            return Program::gather(program_.variables[expression.index], found.level,
                                   cells.data() + found.first);
        }
        case Kind::arithmetic: return list_arithmetic(expression);
        case Kind::choice: return value(operands[truth(operands[0]) ? 1 : 2]);
        default: {
            Value scratch;
            return peek(expression, scratch);
        }
    }
}

// Like `value`, but without copying what is already stored.
const Value& Evaluator::peek(const Expression& expression, Value& scratch) {
    if (expression.kind == Kind::constant) return expression.value;
    if (expression.kind == Kind::local) return locals_[expression.index];
    if (expression.kind != Kind::subscript) return scratch = value(expression);
    const Value& list = peek(expression.operands[0], scratch);
    const Expression& subscript = expression.operands[1];
    const std::uint64_t index = index_within(subscript, whole(subscript), list.size());
    return list.is_range ? scratch = list.at(index) : (*list.items)[index];
}

Evaluator::Cells Evaluator::locate(const Expression& state) {
    const Variable& variable = program_.variables[state.index];
    Cells found{variable.first_cell, 0};
    for (const Expression& subscript : state.operands) {
        found.first += index_within(subscript, whole(subscript), variable.sizes[found.level]) *
                       variable.stride(found.level);
        ++found.level;
    }
    return found;
}

std::uint64_t Evaluator::index_within(const Expression& subscript, std::int64_t index,
                                      std::uint64_t size) const {
    if (index >= 0 && static_cast<std::uint64_t>(index) < size) return index;
    const std::string shown = program_.show(Fraction{index}, subscript.type);
    fail(subscript.span, {size == 0 ? fmt::format("the index {} is used on an empty list", shown)
                                    : fmt::format("the index {} is outside 0..{}", shown, size - 1),
                          "indexes start at 0 and are never negative; test the index first"});
}

Fraction Evaluator::arithmetic(const Expression& chain) {
    Fraction result = number(chain.operands[0]);
    for (std::size_t i = 0; i < chain.operators.size(); ++i) {
        const Expression& operand = chain.operands[i + 1];
        const Fraction right = number(operand);
        try {
            result = calculate(chain.operators[i], result, right);
        } catch (const Fault& fault) {
            fail({chain.span.begin, operand.span.end}, fault);
        }
    }
    return result;
}

Value Evaluator::list_arithmetic(const Expression& chain) {
    Value result = value(chain.operands[0]);
    for (std::size_t i = 0; i < chain.operators.size(); ++i) {
        const Value right = value(chain.operands[i + 1]);
        const bool joins = chain.operators[i] == Operator::add;
        const Value added = joins ? right : result;
        const std::uint64_t times =
            joins ? 1 : std::clamp<std::int64_t>(right.number.numerator, 0, most_items + 1);
        if (!joins) result = Value::list({});
        try {
            require_list_size(added.size());
            require_list_size(result.own_items().size() + added.size() * times);
        } catch (const Fault& fault) {
            fail(chain.span, fault);
        }
        step(chain.span, added.size() * times);
        for (std::uint64_t k = 0; k < added.size() * times; ++k)
            result.items->push_back(added.at(k % added.size()));
    }
    return result;
}

bool Evaluator::comparison(const Expression& chain) {
    Value left = value(chain.operands[0]);
    for (std::size_t i = 0; i < chain.operators.size(); ++i) {
        const Operator relation = chain.operators[i];
        const Expression& operand = chain.operands[i + 1];
        if (operand.type.depth == 0) {
            const Fraction right = number(operand);
            if (!compare(relation, left.number, right)) return false;
            left.number = right;
            continue;
        }
        Value scratch;
        const Value& right = peek(operand, scratch);
        if (right.items) step(chain.span, right.size() / 8);
        const bool searches = relation == Operator::in || relation == Operator::not_in;
        const bool found = searches ? contains(right, left) : left == right;
        if (found != (relation == Operator::in || relation == Operator::equal)) return false;
        if (i + 1 < chain.operators.size()) left = right;
    }
    return true;
}

Evaluator::Flow Evaluator::call(const Expression& call) {
    // An argument may itself call this function, so none is stored until all are known.
    std::vector<Value> arguments;
    arguments.reserve(call.operands.size());
    for (const Expression& argument : call.operands) arguments.push_back(value(argument));
    const Function& function = program_.functions[call.index];
    std::move(arguments.begin(), arguments.end(), locals_.begin() + function.first_slot);
    step(call.span);
    const Flow flow = run(function.body);
    if (flow != Flow::returned) has_returned_ = false;
    return flow == Flow::ended ? Flow::ended : Flow::onward;
}

Value Evaluator::call_for_value(const Expression& expression) {
    if (call(expression) == Flow::ended) throw GameOver{};
    if (!has_returned_) {
        fail(expression.span,
             {fmt::format("'{}' finished without returning a value", program_.source->text(expression.word)),
              "end every path through it with 'return' and a value"});
    }
    return std::move(returned_);
}

}  // namespace whowins::rules

#include <fmt/format.h>

#include <algorithm>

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

Fraction Evaluator::other_number(const Expression& expression) {
    const std::vector<Expression>& operands = expression.operands;
    switch (expression.kind) {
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
        case Kind::comparison: return {comparison(expression) ? 1 : 0};
        case Kind::choice: return number(operands[truth(operands[0]) ? 1 : 2]);
        case Kind::function: return call_for_value(expression).number;
        case Kind::builtin: return builtin(expression).number;
        default: {
            assert(expression.kind == Kind::subscript);
            Value scratch;
            return peek_item(expression, scratch).number;
        }
    }
}

Value Evaluator::list_value(const Expression& expression) {
    const std::vector<Expression>& operands = expression.operands;
    switch (expression.kind) {
        case Kind::constant: return expression.value;
        case Kind::local: return locals_[expression.index];
        case Kind::function: return call_for_value(expression);
        case Kind::builtin: return builtin(expression);
        case Kind::list:
        case Kind::generator:
        case Kind::comprehension: return build_list(expression);
        case Kind::range: {
            const std::int64_t low = whole(operands[0]);
            return Value::range(low, whole(operands[1]));
        }
        case Kind::state: {
            const Cells found = locate(expression);
            return Program::gather(program_.variables[expression.index], found.level,
                                   cells.data() + found.first);
        }
        case Kind::arithmetic: return list_arithmetic(expression);
        case Kind::choice: return value(operands[truth(operands[0]) ? 1 : 2]);
        default: {
            assert(expression.kind == Kind::subscript);
            Value scratch;
            return peek_item(expression, scratch);
        }
    }
}

const Value& Evaluator::peek_item(const Expression& item, Value& scratch) {
    const Value& list = peek(item.operands[0], scratch);
    const Expression& subscript = item.operands[1];
    const std::uint64_t index = index_within(subscript, whole(subscript), list.size());
    return list.is_range ? scratch = list.at(index) : (*list.items)[index];
}

std::int64_t Evaluator::cell(const Expression& state) {
    const std::size_t found = locate(state).first;
    return cells[found];
}

void Evaluator::fail_index(const Expression& subscript, std::int64_t index, std::uint64_t size) const {
    const std::string shown = program_.show(Fraction{index}, subscript.type);
    fail(subscript.span, {size == 0 ? fmt::format("the index {} is used on an empty list", shown)
                                    : fmt::format("the index {} is outside 0..{}", shown, size - 1),
                          "indexes start at 0 and are never negative; test the index first"});
}

Fraction Evaluator::operate_in_full(Operator operation, Fraction left, Fraction right, Span span) const {
    try {
        return calculate(operation, left, right);
    } catch (const Fault& fault) {
        fail(span, fault);
    }
}

Fraction Evaluator::arithmetic(const Expression& chain) {
    if (chain.operators.size() > 1) return long_arithmetic(chain);
    return operate_on(chain, 0, number(chain.operands[0]));
}

[[gnu::noinline]] Fraction Evaluator::long_arithmetic(const Expression& chain) {
    const auto draws = [&](const Expression& operand) { return merges(operand.effects); };
    if (merging != nullptr && std::ranges::count_if(chain.operands, draws) >= fewest_merged_draws)
        return merge_chain(chain);
    Fraction result = number(chain.operands[0]);
    for (std::size_t i = 0; i < chain.operators.size(); ++i) result = operate_on(chain, i, result);
    return result;
}

Value Evaluator::list_arithmetic(const Expression& chain) {
    Value result = value(chain.operands[0]);
    for (std::size_t i = 0; i < chain.operators.size(); ++i) {
        const Value right = value(chain.operands[i + 1]);
        if (chain.operators[i] == Operator::add) {
            extend(result, right, 1, chain.span);
        } else {
            const Value repeated = std::exchange(result, Value::empty_list());
            extend(result, repeated, std::clamp<std::int64_t>(right.number.numerator, 0, most_items + 1),
                   chain.span);
        }
    }
    return result;
}

void Evaluator::extend(Value& list, const Value& added, std::uint64_t times, Span span) {
    const std::uint64_t size = added.size();
    try {
        require_list_size(size);
        require_list_size(list.own_items().size() + size * times);
    } catch (const Fault& fault) {
        fail(span, fault);
    }
    step(span, size * times);
    for (std::uint64_t time = 0; time < times && size > 0; ++time) {
        for (std::uint64_t index = 0; index < size; ++index) list.add(added.at(index));
    }
}

bool Evaluator::comparison(const Expression& chain) {
    // Only a list can be compared with a list, and `in` takes one on its right.
    if (chain.operators.size() > 1 || chain.operands[1].type.depth > 0) return any_comparison(chain);
    const Fraction left = number(chain.operands[0]);
    return compare(chain.operators[0], left, number(chain.operands[1]));
}

[[gnu::noinline]] bool Evaluator::any_comparison(const Expression& chain) {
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
        bool holds = false;
        if (operand.sorted.items) {
            holds = std::ranges::binary_search(*operand.sorted.items, left, comes_before) ==
                    (relation == Operator::in);
        } else {
            if (right.items) step(chain.span, right.size() / 8);
            const bool searches = relation == Operator::in || relation == Operator::not_in;
            holds = (searches ? contains(right, left) : left == right) ==
                    (relation == Operator::in || relation == Operator::equal);
        }
        if (!holds) return false;
        if (i + 1 < chain.operators.size()) left = right;
    }
    return true;
}

Flow Evaluator::call(const Expression& call) {
    // An argument may itself call this function, so none is stored until all are known.
    for (const Expression& argument : call.operands) arguments_.push_back(value(argument));
    const Function& function = program_.functions[call.index];
    for (std::size_t index = call.operands.size(); index-- > 0; arguments_.pop_back())
        locals_[function.first_slot + index] = std::move(arguments_.back());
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

#include <fmt/format.h>

#include <algorithm>

#include "rules/plain/evaluator.hpp"

namespace whowins::rules {
namespace {

using Kind = Expression::Kind;

bool comes_before(const Value& left, const Value& right) {
    if (!left.is_list()) return compare(Operator::less, left.number, right.number);
    for (std::uint64_t index = 0; index < std::min(left.size(), right.size()); ++index) {
        if (!(left.at(index) == right.at(index))) return comes_before(left.at(index), right.at(index));
    }
    return left.size() < right.size();
}

}  // namespace

template <class Visit>
bool Evaluator::run_clauses(const Expression& comprehension, std::size_t clause, const Visit& visit) {
    const Expression& part = comprehension.operands[clause];
    if (clause + 1 == comprehension.operands.size()) return visit(value(part));
    if (part.kind != Kind::for_clause) return !truth(part) || run_clauses(comprehension, clause + 1, visit);
    Value scratch;
    const Value& list = peek(part.operands[0], scratch);
    for (std::uint64_t index = 0, size = list.size(); index < size; ++index) {
        step(part.span);
        bind(part.targets, list.at(index));
        if (!run_clauses(comprehension, clause + 1, visit)) return false;
    }
    return true;
}

template <class Visit>
bool Evaluator::for_each_item(const Expression& list, const Visit& visit) {
    if (list.kind == Kind::generator) return run_clauses(list, 0, visit);
    Value scratch;
    const Value& items = peek(list, scratch);
    for (std::uint64_t index = 0, size = items.size(); index < size; ++index) {
        step(list.span);
        if (!visit(items.at(index))) return false;
    }
    return true;
}

Value Evaluator::build_list(const Expression& list) {
    std::vector<Value> items;
    if (list.kind == Kind::list) {
        items.reserve(list.operands.size());
        for (const Expression& item : list.operands) items.push_back(value(item));
        return Value::list(std::move(items));
    }
    try {
        run_clauses(list, 0, [&](Value item) {
            require_list_size(items.size() + 1);
            items.push_back(std::move(item));
            return true;
        });
    } catch (const Fault& fault) {
        fail(list.span, fault);
    }
    return Value::list(std::move(items));
}

Value Evaluator::aggregate(const Expression& call) {
    const auto which = static_cast<Builtin>(call.index);
    const Expression& list = call.operands[0];
    if (which == Builtin::any || which == Builtin::all) {
        const bool wanted = which == Builtin::all;
        const auto agrees = [&](const Value& item) { return (item.number.numerator != 0) == wanted; };
        return Fraction{for_each_item(list, agrees) == wanted ? 1 : 0};
    }
    std::optional<Fraction> result;
    if (which == Builtin::sum || which == Builtin::gcd) result = Fraction{0};
    const auto include = [&](const Value& item) {
        if (which == Builtin::sum) {
            result = calculate(Operator::add, *result, item.number);
        } else if (which == Builtin::gcd) {
            result = greatest_common_divisor(*result, item.number);
        } else if (!result || compare(which == Builtin::min ? Operator::less : Operator::greater, item.number,
                                      *result)) {
            result = item.number;
        }
        return true;
    };
    for_each_item(list, include);
    if (!result)
        throw Fault{"this list is empty, so it has no least or greatest item",
                    "test first that it is not empty"};
    return *result;
}

Value Evaluator::builtin(const Expression& call) {
    const Expression& first = call.operands[0];
    Value scratch;
    try {
        switch (static_cast<Builtin>(call.index)) {
            case Builtin::len: {
                const Value& list = peek(first, scratch);
                if (static_cast<std::int64_t>(list.size()) < 0)
                    throw Fault{"overflow: this length does not fit in 64 bits"};
                return Fraction{static_cast<std::int64_t>(list.size())};
            }
            case Builtin::abs: {
                const Fraction signed_number = number(first);
                return signed_number.numerator < 0 ? calculate(Operator::subtract, {}, signed_number)
                                                   : signed_number;
            }
            case Builtin::sorted:
            case Builtin::reversed: {
                Value list = value(first);
                std::vector<Value>& items = list.own_items();
                step(call.span, items.size());
                if (static_cast<Builtin>(call.index) == Builtin::sorted) {
                    std::sort(items.begin(), items.end(), comes_before);
                } else {
                    std::reverse(items.begin(), items.end());
                }
                return list;
            }
            case Builtin::random: return chance.random(peek(first, scratch));
            case Builtin::weighted: return Fraction{chance.weighted(peek(first, scratch))};
            case Builtin::chance: return Fraction{chance.chance(number(first)) ? 1 : 0};
            case Builtin::dice: {
                const std::int64_t count = whole(first);
                return chance.dice(count, whole(call.operands[1]));
            }
            default: return aggregate(call);
        }
    } catch (const Fault& fault) {
        fail(call.span, fault);
    }
}

int Evaluator::player(const Expression& call, std::size_t arguments_when_named) {
    if (call.operands.size() < arguments_when_named) return me;
    const std::int64_t named = whole(call.operands[0]);
    if (named == nobody) fail(call.operands[0].span, {"this player is none here", "test for none first"});
    return static_cast<int>(named);
}

Evaluator::Flow Evaluator::act(const Expression& call) {
    switch (static_cast<Builtin>(call.index)) {
        case Builtin::win: ending = Ending::win(player(call, 1)); return Flow::ended;
        case Builtin::lose: ending = Ending::lose(player(call, 1)); return Flow::ended;
        case Builtin::draw: ending = Ending::draw(); return Flow::ended;
        case Builtin::end: ending = Ending::end(); return Flow::ended;
        case Builtin::again:
        case Builtin::next: next = player(call, 1); break;
        case Builtin::earn: {
            const int earner = player(call, 2);
            const Rational amount = number(call.operands.back()).rational();
            earnings.resize(program_.players.size());
            earnings[earner] += amount;
            if (program_.scoring == Scoring::zero_sum) earnings[1 - earner] -= amount;
            break;
        }
        default: builtin(call);
    }
    return Flow::onward;
}

}  // namespace whowins::rules

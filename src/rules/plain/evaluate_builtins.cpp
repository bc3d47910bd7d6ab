#include <fmt/format.h>

#include <algorithm>

#include "rules/plain/evaluator.hpp"

namespace whowins::rules {
namespace {

using Kind = Expression::Kind;

}  // namespace

template <class Visit>
Flow Evaluator::run_clauses(const Expression& comprehension, std::size_t clause, Value& total,
                            const Visit& visit) {
    const std::vector<Expression>& parts = comprehension.operands;
    for (; clause + 1 < parts.size() && parts[clause].kind != Kind::for_clause; ++clause) {
        if (!truth(parts[clause])) return Flow::onward;
    }
    const Expression& part = parts[clause];
    if (clause + 1 == parts.size()) return visit(value(part));
    const auto draws = [&](const Expression& later) { return merges(later.effects); };
    const bool draws_within =
        merging != nullptr && std::ranges::any_of(std::span(parts).subspan(clause), draws);
    return for_each({part.operands[0], part.span, draws_within, {}, &total}, [&](Value&& item) {
        bind(part.targets, std::move(item));
        if (clause + 2 == parts.size()) return visit(value(parts.back()));
        return run_clauses(comprehension, clause + 1, total, visit);
    });
}

// `in_any_order` says that `visit` takes every item, and that their order does not matter to it.
template <class Visit>
Flow Evaluator::for_each_item(const Expression& list, Value& total, bool in_any_order, const Visit& visit) {
    // A list would tell apart paths that have the same total, so it is not built where they merge.
    const bool skips_list = list.kind == Kind::comprehension && in_any_order && merges(list.effects);
    if (list.kind == Kind::generator || skips_list) return run_clauses(list, 0, total, visit);
    return for_each({list, list.span, merges(list.effects), {}, &total, in_any_order}, visit);
}

Value Evaluator::build_list(const Expression& list) {
    Value built = Value::empty_list();
    if (list.kind == Kind::list) {
        for (const Expression& item : list.operands) built.add(value(item));
        return built;
    }
    try {
        run_clauses(list, 0, built, [&](Value&& item) {
            if (built.size() == most_items) require_list_size(most_items + 1);
            if (built.items.is_shared()) built.own_items();
            built.add(std::move(item));
            return Flow::onward;
        });
    } catch (const Fault& fault) {
        fail(list.span, fault);
    }
    return built;
}

Fraction Evaluator::aggregate(const Expression& call) {
    const auto which = static_cast<Builtin>(call.index);
    const Expression& list = call.operands[0];
    Value total;
    if (which == Builtin::any || which == Builtin::all) {
        const bool wanted = which == Builtin::all;
        const Flow flow = for_each_item(list, total, false, [&](const Value& item) {
            return (item.number.numerator != 0) == wanted ? Flow::onward : Flow::broke;
        });
        return {(flow == Flow::onward) == wanted ? 1 : 0};
    }
    constexpr Fraction no_item{0, 0};
    Fraction& result = total.number;
    if (which == Builtin::min || which == Builtin::max) result = no_item;
    for_each_item(list, total, true, [&](const Value& item) {
        if (which == Builtin::sum || which == Builtin::len) {
            result =
                operate(Operator::add, result, which == Builtin::sum ? item.number : Fraction{1}, call.span);
        } else if (which == Builtin::gcd) {
            result = greatest_common_divisor(result, item.number);
        } else if (result == no_item ||
                   compare(which == Builtin::min ? Operator::less : Operator::greater, item.number, result)) {
            result = item.number;
        }
        return Flow::onward;
    });
    if (result == no_item)
        throw Fault{"this list is empty, so it has no least or greatest item",
                    "test first that it is not empty"};
    return result;
}

Value Evaluator::transposed(const Value& rows, Span span) {
    const std::uint64_t width = rows.size() == 0 ? 0 : rows.at(0).size();
    require_list_size(width);
    std::vector<Value> columns(width);
    for (Value& column : columns) column = Value::empty_list();
    for (std::uint64_t index = 0; index < rows.size(); ++index) {
        const Value row = rows.at(index);
        if (row.size() != width) {
            throw Fault{fmt::format("these rows differ in length: {} and {}", width, row.size()),
                        "only a rectangle can be turned"};
        }
        require_list_size((index + 1) * width);
        step(span, width);
        for (std::uint64_t column = 0; column < width; ++column) columns[column].add(row.at(column));
    }
    return Value::list(std::move(columns));
}

Value Evaluator::builtin(const Expression& call) {
    const Expression& first = call.operands[0];
    Value scratch;
    try {
        switch (static_cast<Builtin>(call.index)) {
            case Builtin::len: {
                if (first.kind == Kind::comprehension && merges(first.effects)) return aggregate(call);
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
            case Builtin::transposed: return transposed(value(first), call.span);
            case Builtin::rotated: {
                Value rows = value(first);
                std::ranges::reverse(rows.own_items());
                return transposed(rows, call.span);
            }
            case Builtin::random: return chance_->random(peek(first, scratch));
            case Builtin::weighted: return Fraction{chance_->weighted(peek(first, scratch))};
            case Builtin::chance: return Fraction{chance_->chance(number(first)) ? 1 : 0};
            case Builtin::dice: {
                const std::int64_t count = whole(first);
                return chance_->dice(count, whole(call.operands[1]));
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

void Evaluator::apply_discount(const Expression& call) {
    const Rational factor = number(call.operands[0]).rational();
    if (factor < 0 || factor > 1) {
        fail(call.span, {fmt::format("the discount {} is outside 0..1", factor.text()),
                         "give what later earnings still count for, as in discount(9/10)"});
    }
    discount *= factor;
}

Flow Evaluator::act(const Expression& call) {
    switch (static_cast<Builtin>(call.index)) {
        case Builtin::win: ending = Ending::win(player(call, 1)); return Flow::ended;
        case Builtin::lose: ending = Ending::lose(player(call, 1)); return Flow::ended;
        case Builtin::draw: ending = Ending::draw(); return Flow::ended;
        case Builtin::end: ending = Ending::end(); return Flow::ended;
        case Builtin::again:
        case Builtin::next: next = player(call, 1); break;
        case Builtin::earn: {
            const int earner = player(call, 2);
            Rational amount = number(call.operands.back()).rational();
            if (program_.discounts) amount *= discount;
            earnings.resize(program_.players.size());
            earnings[earner] += amount;
            if (program_.scoring == Scoring::zero_sum) earnings[1 - earner] -= amount;
            break;
        }
        case Builtin::discount: apply_discount(call); break;
        case Builtin::reveal: {
            const int seer = call.operands.size() == 1 ? everyone : player(call, 2);
            const Value shown = value(call.operands.back());
            if (program_.information == Information::secret)
                reveals.push_back({seer, program_.show(shown, call.operands.back().type)});
            break;
        }
        default: builtin(call);
    }
    return Flow::onward;
}

}  // namespace whowins::rules

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "model/payoffs.hpp"
#include "numbers/words.hpp"
#include "rules/plain/evaluator.hpp"

namespace whowins::rules {
namespace {

using Kind = Expression::Kind;

std::int64_t not_negative(std::int64_t number, const char* what) {
    if (number < 0)
        throw Fault{fmt::format("{} cannot be negative, but is {}", what, number), "test for that first"};
    return number;
}

// Each partial result is a smaller coefficient, so only the answer can overflow.
Fraction combinations(std::int64_t count, std::int64_t chosen) {
    if (chosen > count) return {0};
    Fraction ways{1};
    for (std::int64_t step = 1, steps = std::min(chosen, count - chosen); step <= steps; ++step) {
        const std::int64_t common = std::gcd(ways.numerator, step);
        ways = calculate(Operator::multiply, {ways.numerator / common},
                         {(count - steps + step) / (step / common)});
    }
    return ways;
}

/// Of 0 and anything it is 0, even once the others have overflowed.
class CommonMultiple {
public:
    void include(Fraction item) {
        has_zero_ = has_zero_ || item.numerator == 0;
        if (has_zero_ || overflows_) return;
        const auto size = item.numerator < 0 ? -static_cast<std::uint64_t>(item.numerator)
                                             : static_cast<std::uint64_t>(item.numerator);
        overflows_ = __builtin_mul_overflow(
            multiple_, size / std::gcd(static_cast<std::uint64_t>(multiple_), size), &multiple_);
    }
    [[nodiscard]] Fraction result() const {
        if (overflows_ && !has_zero_) throw Fault{"overflow: this multiple does not fit in 64 bits"};
        return {has_zero_ ? 0 : multiple_};
    }

private:
    std::int64_t multiple_ = 1;
    bool has_zero_ = false;
    bool overflows_ = false;
};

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
    if (which >= Builtin::first_place && which <= Builtin::max) result = no_item;
    for_each_item(list, total, true, [&](const Value& item) {
        if (which == Builtin::sum || which == Builtin::len) {
            result =
                operate(Operator::add, result, which == Builtin::sum ? item.number : Fraction{1}, call.span);
        } else if (which == Builtin::gcd) {
            result = greatest_common_divisor(result, item.number);
        } else if (result == no_item ||
                   compare(which == Builtin::max ? Operator::greater : Operator::less, item.number, result)) {
            result = item.number;
        }
        return Flow::onward;
    });
    if (result == no_item && which == Builtin::first_place)
        throw Fault{"this item is not in the list, so it has no index", "test first that it is, with 'in'"};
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
            case Builtin::lcm: {
                const Value list = value(first);
                require_list_size(list.size());
                CommonMultiple multiple;
                for (std::uint64_t index = 0; index < list.size(); ++index)
                    multiple.include(list.at(index).number);
                return multiple.result();
            }
            case Builtin::not_negative: return Fraction{not_negative(whole(first), "the bound of a slice")};
            case Builtin::isqrt:
                return Fraction{to_word<std::int64_t>(
                    sqrt(from_word(not_negative(whole(first), "the argument of isqrt"))))};
            case Builtin::popcount:
                return Fraction{std::popcount(
                    static_cast<std::uint64_t>(not_negative(whole(first), "the argument of popcount")))};
            case Builtin::comb: {
                const std::int64_t count = not_negative(whole(first), "an argument of comb");
                return combinations(count, not_negative(whole(call.operands[1]), "an argument of comb"));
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

Ending Evaluator::prize_for(const Expression& call) {
    const bool wins = static_cast<Builtin>(call.index) == Builtin::win;
    if (call.operands.empty() || call.operands[0].type.depth == 0)
        return {wins ? Ending::Kind::win : Ending::Kind::lose, player(call, 1)};
    const Value named = value(call.operands[0]);
    int set = 0;
    for (std::uint64_t index = 0; index < named.size(); ++index) {
        const std::int64_t one = named.at(index).number.numerator;
        if (one == nobody)
            fail(call.operands[0].span, {"one of these players is none here", "leave it out of the list"});
        set |= 1 << one;
    }
    const int players = program_.player_count();
    const int winners = wins ? set : set ^ ((1 << players) - 1);
    if (winners == 0)
        fail(call.span, {"this leaves the prize with no winner",
                         players > 1 ? "name at least one, or write 'draw'" : "write 'lose'"});
    return shared_by(winners, players);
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
        case Builtin::win:
        case Builtin::lose: ending = prize_for(call); return Flow::ended;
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

#include <algorithm>
#include <limits>
#include <numeric>

#include "rules/batch/translator.hpp"

namespace whowins::rules::batch {

Symbol Translator::value(const Expression& expression) {
    if (world_.reach == zero) return {};
    circuit_.charge(1);
    const std::vector<Expression>& operands = expression.operands;
    switch (expression.kind) {
        case Kind::constant: return constant(expression.value);
        case Kind::local: return world_.locals[expression.index];
        case Kind::state: {
            const Variable& variable = program_.variables[expression.index];
            return read(variable, subscripts(expression), 0, variable.first_cell);
        }
        case Kind::me: return of(me_);
        case Kind::other: return of(other_);
        case Kind::function: return call(expression, true);
        case Kind::builtin: return builtin(expression);
        case Kind::subscript: {
            const Symbol indexed = value(operands[0]);
            return item(indexed, whole(operands[1]));
        }
        case Kind::logical_not: return of(circuit_.negation(truth(operands[0])));
        case Kind::logical_and:
        case Kind::logical_or: return of(logical(expression));
        case Kind::arithmetic: return arithmetic(expression);
        case Kind::comparison: return of(comparison(expression));
        case Kind::choice: {
            const Node condition = truth(operands[0]);
            Symbol chosen;
            Symbol otherwise;
            under(condition, operands[1].effects, [&] { chosen = value(operands[1]); });
            under(circuit_.negation(condition), operands[2].effects, [&] { otherwise = value(operands[2]); });
            return select(condition, chosen, otherwise);
        }
        case Kind::range: {
            const Node low = whole(operands[0]);
            return {.number = {low, whole(operands[1])}, .is_range = true};
        }
        default: break;
    }
    Items all;
    if (expression.kind == Kind::list) {
        for (const Expression& operand : operands) {
            // What a loop puts in a list is mostly tested first, and knowing that keeps the list's lanes
            // narrow.
            Symbol& made = all.emplace_back(Item{value(operand)}).value;
            if (!made.is_list() && !made.is_unset())
                made.number.numerator = circuit_.narrowed(made.number.numerator, world_.reach);
        }
    } else {
        Gathering gathering{.take = [&](const Item& entry) { all.push_back(entry); }};
        clauses(expression, 0, one, gathering);
    }
    return list(std::move(all));
}

Symbol Translator::constant(const Value& known) {
    if (!known.items) {
        return {.number = {circuit_.constant(known.number.numerator),
                           circuit_.constant(known.number.denominator)},
                .is_range = known.is_range};
    }
    if (const auto found = made_lists_.find(known.items.get()); found != made_lists_.end())
        return found->second.list;
    circuit_.charge(known.size());
    Items all;
    for (const Value& entry : *known.items) all.push_back({constant(entry)});
    return (made_lists_[known.items.get()] = {list(std::move(all)), circuit_.size()}).list;
}

Node Translator::logical(const Expression& chain) {
    const bool is_or = chain.kind == Kind::logical_or;
    Node undecided = one;
    for (const Expression& operand : chain.operands) {
        Node holds = zero;
        under(undecided, operand.effects, [&] { holds = truth(operand); });
        undecided = circuit_.both(undecided, is_or ? circuit_.negation(holds) : holds);
    }
    return is_or ? circuit_.negation(undecided) : undecided;
}

Node Translator::comparison(const Expression& chain) {
    Symbol left = value(chain.operands[0]);
    Node holds = one;
    for (std::size_t i = 0; i < chain.operators.size(); ++i) {
        const Operator relation = chain.operators[i];
        const Expression& operand = chain.operands[i + 1];
        Node link = zero;
        under(holds, operand.effects, [&] {
            const Symbol right = value(operand);
            if (operand.type.depth == 0) {
                link = relate(relation, number(left), number(right));
            } else {
                link = relation >= Operator::in ? contains(right, left) : same(left, right);
                if (relation == Operator::not_in || relation == Operator::unequal)
                    link = circuit_.negation(link);
            }
            left = right;
        });
        holds = circuit_.both(holds, link);
    }
    return holds;
}

Symbol Translator::arithmetic(const Expression& chain) {
    Symbol result = value(chain.operands[0]);
    for (std::size_t i = 0; i < chain.operators.size(); ++i) {
        const Symbol right = value(chain.operands[i + 1]);
        if (chain.type.depth == 0) {
            result = {calculate(chain.operators[i], number(result), number(right))};
            continue;
        }
        result = chain.operators[i] == Operator::add ? concatenated(result, right)
                                                     : repeated(result, number(right).numerator);
    }
    return result;
}

std::vector<Node> Translator::subscripts(const Expression& state) {
    std::vector<Node> indexes;
    for (const Expression& subscript : state.operands) {
        const Node size = circuit_.constant(
            static_cast<std::int64_t>(program_.variables[state.index].sizes[indexes.size()]));
        const Node index = indexes.emplace_back(whole(subscript));
        fail_if(circuit_.either(circuit_.less(index, zero), circuit_.negation(circuit_.less(index, size))));
    }
    return indexes;
}

Symbol Translator::read(const Variable& variable, std::span<const Node> indexes, std::size_t level,
                        std::size_t cell) {
    circuit_.charge(1);
    if (level == variable.sizes.size()) return of(world_.cells[cell]);
    const auto size = static_cast<std::int64_t>(variable.sizes[level]);
    const auto part = [&](std::int64_t index) {
        return read(variable, indexes, level + 1, cell + index * variable.stride(level));
    };
    if (level >= indexes.size()) {
        Items all;
        for (std::int64_t index = 0; index < size; ++index) all.push_back({part(index)});
        return list(std::move(all));
    }
    const Node wanted = indexes[level];
    Symbol found;
    for (std::int64_t index = std::max<std::int64_t>(0, circuit_.low(wanted));
         index <= std::min(size - 1, circuit_.high(wanted)); ++index) {
        found = select(circuit_.equal(wanted, circuit_.constant(index)), part(index), found);
    }
    return found;
}

Node Translator::checked(Op op, Node left, Node right) {
    doubt_if(circuit_.overflows(op, left, right));
    return op == Op::add        ? circuit_.add(left, right)
           : op == Op::subtract ? circuit_.subtract(left, right)
                                : circuit_.multiply(left, right);
}

// Fractions are not reduced. A lane in which that overflows is left to the plain evaluator.
Ratio Translator::calculate(Operator operation, Ratio left, Ratio right) {
    const auto times = [&](Node first, Node second) { return checked(Op::multiply, first, second); };
    switch (operation) {
        case Operator::multiply:
            return {times(left.numerator, right.numerator), times(left.denominator, right.denominator)};
        case Operator::power:
            return {power(left.numerator, right.numerator), power(left.denominator, right.numerator)};
        case Operator::bit_or: return {circuit_.bitwise(Op::bit_or, left.numerator, right.numerator), one};
        case Operator::bit_xor: return {circuit_.bitwise(Op::bit_xor, left.numerator, right.numerator), one};
        case Operator::bit_and: return {circuit_.bitwise(Op::bit_and, left.numerator, right.numerator), one};
        case Operator::shift_left:
        case Operator::shift_right: return {shift(operation, left.numerator, right.numerator), one};
        default: break;
    }
    share_denominator(left, right);
    const bool alike = left.denominator == right.denominator;
    const Node first = alike ? left.numerator : times(left.numerator, right.denominator);
    const Node second = alike ? right.numerator : times(right.numerator, left.denominator);
    if (operation == Operator::divide) return quotient(first, second);
    const Node denominator = alike ? left.denominator : times(left.denominator, right.denominator);
    if (operation == Operator::add) return {checked(Op::add, first, second), denominator};
    if (operation == Operator::subtract) return {checked(Op::subtract, first, second), denominator};
    fail_if(circuit_.equal(second, zero));
    doubt_if(circuit_.equal(first, circuit_.constant(std::numeric_limits<std::int64_t>::min())));
    if (operation == Operator::floor_divide) return {circuit_.divide(first, second), one};
    return {circuit_.modulo(first, second), denominator};
}

Ratio Translator::quotient(Node numerator, Node denominator) {
    fail_if(circuit_.equal(denominator, zero));
    const Node negative = circuit_.less(denominator, zero);
    if (negative != zero) {
        numerator = circuit_.select(negative, checked(Op::subtract, zero, numerator), numerator);
        denominator = circuit_.select(negative, checked(Op::subtract, zero, denominator), denominator);
    }
    return {numerator, circuit_.assume(denominator, 1, std::numeric_limits<std::int64_t>::max())};
}

Node Translator::power(Node base, Node exponent) {
    constexpr std::int64_t most = 63;
    doubt_if(
        circuit_.either(circuit_.less(exponent, zero), circuit_.less(circuit_.constant(most), exponent)));
    if (base == circuit_.constant(2)) return shift(Operator::shift_left, one, exponent);
    Node result = one;
    for (std::int64_t turn = 0; turn < std::min(most, circuit_.high(exponent)); ++turn) {
        result = checked(Op::multiply, result,
                         circuit_.select(circuit_.less(circuit_.constant(turn), exponent), base, one));
    }
    return result;
}

Node Translator::shift(Operator operation, Node shifted, Node places) {
    fail_if(circuit_.less(places, zero));
    doubt_if(circuit_.less(circuit_.constant(62), places));
    if (operation == Operator::shift_right) return circuit_.shift_right(shifted, places);
    return checked(Op::multiply, shifted, circuit_.power_of_two(places));
}

Node Translator::relate(Operator relation, Ratio left, Ratio right) {
    const bool alike = left.denominator == right.denominator;
    const Node first = alike ? left.numerator : checked(Op::multiply, left.numerator, right.denominator);
    const Node second = alike ? right.numerator : checked(Op::multiply, right.numerator, left.denominator);
    switch (relation) {
        case Operator::less: return circuit_.less(first, second);
        case Operator::at_most: return circuit_.negation(circuit_.less(second, first));
        case Operator::greater: return circuit_.less(second, first);
        case Operator::at_least: return circuit_.negation(circuit_.less(first, second));
        case Operator::unequal: return circuit_.negation(circuit_.equal(first, second));
        default: return circuit_.equal(first, second);
    }
}

Ratio Translator::extreme(bool greatest, Ratio left, Ratio right) {
    if (left.denominator != right.denominator)
        return select(relate(greatest ? Operator::greater : Operator::less, left, right), left, right);
    return {greatest ? circuit_.greatest(left.numerator, right.numerator)
                     : circuit_.least(left.numerator, right.numerator),
            left.denominator};
}

// Constant denominators are kept constant, and small, wherever the numerators have room for that.
void Translator::share_denominator(Ratio& left, Ratio& right) {
    const auto is_small = [&](Ratio ratio) {
        constexpr std::int64_t small = 1 << 30;
        return circuit_.is_constant(ratio.denominator) && circuit_.high(ratio.denominator) < small &&
               circuit_.low(ratio.numerator) > -small && circuit_.high(ratio.numerator) < small;
    };
    if (left.denominator == right.denominator || !is_small(left) || !is_small(right)) return;
    const std::int64_t shared = std::lcm(circuit_.low(left.denominator), circuit_.low(right.denominator));
    for (Ratio* ratio : {&left, &right})
        *ratio = {
            circuit_.multiply(ratio->numerator, circuit_.constant(shared / circuit_.low(ratio->denominator))),
            circuit_.constant(shared)};
}

Ratio Translator::select(Node condition, Ratio chosen, Ratio otherwise) {
    if (!circuit_.is_constant(condition)) share_denominator(chosen, otherwise);
    return {circuit_.select(condition, chosen.numerator, otherwise.numerator),
            circuit_.select(condition, chosen.denominator, otherwise.denominator)};
}

}  // namespace whowins::rules::batch

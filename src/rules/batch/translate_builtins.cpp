#include <algorithm>
#include <bit>

#include "rules/batch/translator.hpp"

namespace whowins::rules::batch {

Symbol Translator::builtin(const Expression& call) {
    const auto which = static_cast<Builtin>(call.index);
    if (which <= Builtin::max || which == Builtin::gcd) return fold(which, call.operands[0]);
    const Symbol first = value(call.operands[0]);
    if (world_.reach == zero) return {};
    switch (which) {
        case Builtin::len: return of(length(first));
        case Builtin::abs: {
            const Ratio signed_number = number(first);
            const Node size = circuit_.greatest(signed_number.numerator,
                                                checked(Op::subtract, zero, signed_number.numerator));
            return {{circuit_.assume(size, 0, circuit_.high(size)), signed_number.denominator}};
        }
        case Builtin::lcm: return of(common_multiple(first));
        case Builtin::not_negative: return of(not_negative(number(first).numerator));
        case Builtin::isqrt: return of(square_root(not_negative(number(first).numerator)));
        case Builtin::popcount: return of(count_of_bits(not_negative(number(first).numerator)));
        case Builtin::comb: {
            const Node count = not_negative(number(first).numerator);
            return of(combinations(count, not_negative(whole(call.operands[1]))));
        }
        case Builtin::sorted: return sorted(first);
        case Builtin::reversed: return reversed(first);
        case Builtin::transposed: return transposed(first);
        case Builtin::rotated: return transposed(reversed(first));
        case Builtin::random: return random(first);
        case Builtin::weighted: return weighted(first);
        case Builtin::chance: return chance(number(first));
        default:
            assert(which == Builtin::dice);
            return dice(number(first).numerator, whole(call.operands[1]));
    }
}

Symbol Translator::fold(Builtin which, const Expression& of_list) {
    Gathering gathering{.may_loop = of_list.kind != Kind::generator || (of_list.effects & draws_chance) == 0};
    gathering.take = [&](const Item& entry) { include(which, entry, gathering); };
    if (of_list.kind == Kind::generator) {
        clauses(of_list, 0, one, gathering);
    } else {
        walk(value(of_list), one, gathering, gathering.take);
    }
    if (which >= Builtin::first_place && which <= Builtin::max)
        fail_if(circuit_.negation(gathering.seen.number.numerator));
    return which == Builtin::all ? gathering.going : gathering.total;
}

void Translator::include(Builtin which, const Item& entry, Gathering& gathering) {
    const Ratio term = number(entry.value);
    Ratio& total = gathering.total.number;
    Node& going = gathering.going.number.numerator;
    Node& seen = gathering.seen.number.numerator;
    switch (which) {
        case Builtin::any:
            total.numerator = circuit_.either(total.numerator,
                                              circuit_.both(entry.present, circuit_.truth(term.numerator)));
            going = circuit_.negation(total.numerator);
            break;
        case Builtin::all:
            going = circuit_.both(
                going, circuit_.either(circuit_.negation(entry.present), circuit_.truth(term.numerator)));
            break;
        case Builtin::sum:
            total = calculate(Operator::add, total, select(entry.present, term, {zero, one}));
            break;
        case Builtin::gcd:
            total.numerator =
                common_divisor(total.numerator, circuit_.select(entry.present, term.numerator, zero));
            break;
        default:
            total = select(
                entry.present,
                seen == zero ? term : select(seen, extreme(which == Builtin::max, total, term), term), total);
            seen = circuit_.either(seen, entry.present);
    }
}

Node Translator::common_divisor(Node left, Node right) {
    right = circuit_.greatest(right, checked(Op::subtract, zero, right));
    if (left == zero) return right;
    // Euclid's remainders at least halve in two steps.
    for (std::int64_t bound = std::max(circuit_.high(left), circuit_.high(right)); bound > 0; bound /= 2) {
        for (int turn = 0; turn < 2; ++turn) {
            const Node done = circuit_.equal(right, zero);
            const Node remainder = circuit_.modulo(left, circuit_.greatest(right, one));
            left = circuit_.select(done, left, right);
            right = remainder;
        }
    }
    doubt_if(circuit_.truth(right));
    return left;
}

Node Translator::on_wholes(Operator operation, Node left, Node right) {
    circuit_.charge(1);
    return calculate(operation, {left, one}, {right, one}).numerator;
}

Node Translator::not_negative(Node number) {
    fail_if(circuit_.less(number, zero));
    return circuit_.greatest(number, zero);
}

Node Translator::common_multiple(const Symbol& of_list) {
    Node multiple = one;
    const std::shared_ptr<const Items> all = items(of_list);
    for (const Item& entry : *all) {
        const Node term = circuit_.select(entry.present, number(entry.value).numerator, one);
        const Node size = not_negative(circuit_.greatest(term, checked(Op::subtract, zero, term)));
        const Node common = circuit_.greatest(common_divisor(multiple, size), one);
        multiple = on_wholes(Operator::multiply, multiple, on_wholes(Operator::floor_divide, size, common));
    }
    return multiple;
}

// A bit at a time, from the top.
Node Translator::square_root(Node number) {
    Node root = zero;
    for (int bit =
             (static_cast<int>(std::bit_width(static_cast<std::uint64_t>(circuit_.high(number)))) + 1) / 2;
         bit-- > 0;) {
        const Node larger = circuit_.add(root, circuit_.constant(std::int64_t{1} << bit));
        root = circuit_.select(circuit_.less(number, on_wholes(Operator::multiply, larger, larger)), root,
                               larger);
    }
    return root;
}

Node Translator::count_of_bits(Node number) {
    Node count = zero;
    for (int bit = 0; bit < 63 && circuit_.high(number) >> bit != 0; ++bit)
        count = circuit_.add(
            count, on_wholes(Operator::bit_and,
                             on_wholes(Operator::shift_right, number, circuit_.constant(bit)), one));
    return count;
}

Node Translator::combinations(Node count, Node chosen) {
    constexpr std::int64_t most_steps = 33;  // With more, the result always overflows.
    const Node steps = circuit_.least(chosen, checked(Op::subtract, count, chosen));
    fail_if(circuit_.less(circuit_.constant(most_steps), steps));
    Node ways = circuit_.negation(circuit_.less(steps, zero));
    for (std::int64_t step = 0; step < std::min(circuit_.high(steps), most_steps); ++step) {
        const Node goes_on = circuit_.less(circuit_.constant(step), steps);
        const Node factor =
            circuit_.select(goes_on, checked(Op::subtract, count, circuit_.constant(step)), one);
        ways = on_wholes(Operator::floor_divide, on_wholes(Operator::multiply, ways, factor),
                         circuit_.select(goes_on, circuit_.constant(step + 1), one));
    }
    return ways;
}

// Batcher's merge exchange (Knuth, algorithm 5.2.2M), whose comparisons do not depend on the items. With the
// items packed, it is enough never to bring one forward from past a lane's length.
Symbol Translator::sorted(const Symbol& of_list) {
    Items all = *packed(of_list);
    const auto order = [&](Item& earlier, Item& later) {
        circuit_.charge(1);
        const Symbol left = earlier.value;
        const Symbol right = later.value;
        if (left.is_list() || right.is_list()) {
            const Node swaps = circuit_.both(later.present, comes_before(right, left));
            earlier.value = select(swaps, right, left);
            later.value = select(swaps, left, right);
        } else {
            earlier.value = {
                select(later.present, extreme(false, number(left), number(right)), number(left))};
            later.value = {extreme(true, number(left), number(right))};
        }
    };
    const std::size_t half = std::bit_ceil(all.size()) / 2;
    for (std::size_t bit = half; bit > 0; bit /= 2) {
        for (std::size_t reach = half, side = 0, gap = bit; gap > 0;
             gap = reach - bit, reach /= 2, side = bit) {
            for (std::size_t at = 0; at + gap < all.size(); ++at) {
                if ((at & bit) == side) order(all[at], all[at + gap]);
            }
        }
    }
    return list(std::move(all));
}

Symbol Translator::reversed(const Symbol& of_list) {
    const std::shared_ptr<const Items> all = items(of_list);
    return list(Items(all->rbegin(), all->rend()));
}

Symbol Translator::transposed(const Symbol& of_rows) {
    const std::shared_ptr<const Items> rows = packed(of_rows);
    if (rows->empty()) return list(Items());
    const Node width = circuit_.select(rows->front().present, length(rows->front().value), zero);
    for (const Item& row : *rows)
        fail_if(circuit_.both(row.present, circuit_.negation(circuit_.equal(length(row.value), width))));
    std::vector<Symbol> columns;
    for (std::int64_t index = 0; index < circuit_.high(width); ++index) {
        circuit_.charge(rows->size());
        Items column;
        for (const Item& row : *rows)
            column.push_back({pick(row.value, circuit_.constant(index)), row.present});
        columns.push_back(list(std::move(column)));
    }
    return list(std::move(columns), width);
}

Node Translator::comes_before(const Symbol& left, const Symbol& right) {
    if (!left.is_list() && !right.is_list()) return relate(Operator::less, number(left), number(right));
    const Node shared = circuit_.least(length(left), length(right));
    Node before = circuit_.less(length(left), length(right));
    for (std::int64_t at = circuit_.high(shared) - 1; at >= 0; --at) {
        circuit_.charge(1);
        const Node index = circuit_.constant(at);
        const Symbol first = pick(left, index);
        const Symbol second = pick(right, index);
        const Node decides =
            circuit_.both(circuit_.less(index, shared), circuit_.negation(same(first, second)));
        before = circuit_.select(decides, comes_before(first, second), before);
    }
    return before;
}

}  // namespace whowins::rules::batch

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
    if (which == Builtin::min || which == Builtin::max)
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

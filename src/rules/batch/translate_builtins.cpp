#include <algorithm>

#include "rules/batch/translator.hpp"
#include "rules/plain/chance.hpp"

namespace whowins::rules::batch {

Symbol Translator::builtin(const Expression& call) {
    const auto which = static_cast<Builtin>(call.index);
    if (which == Builtin::any || which == Builtin::all)
        return of(quantify(call.operands[0], which == Builtin::all));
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
        case Builtin::reversed: {
            const std::shared_ptr<const Items> all = items(first);
            return list({all->rbegin(), all->rend()});
        }
        case Builtin::random: return random(first);
        case Builtin::weighted: return weighted(first);
        case Builtin::chance: return chance(number(first));
        case Builtin::dice: return dice(number(first).numerator, whole(call.operands[1]));
        default: return fold(which, first);
    }
}

Node Translator::quantify(const Expression& of_list, bool all) {
    Node undecided = one;
    Node found = zero;
    const auto include = [&](const Item& entry) {
        const Node holds = circuit_.truth(number(entry.value).numerator);
        if (all) {
            undecided = circuit_.both(undecided, circuit_.either(circuit_.negation(entry.present), holds));
        } else {
            found = circuit_.either(found, circuit_.both(entry.present, holds));
            undecided = circuit_.negation(found);
        }
    };
    if (of_list.kind == Kind::generator) {
        clauses(of_list, 0, one, undecided, include);
    } else {
        const std::shared_ptr<const Items> listed = items(value(of_list));
        std::for_each(listed->begin(), listed->end(), include);
    }
    return all ? undecided : found;
}

Symbol Translator::fold(Builtin which, const Symbol& of_list) {
    const std::shared_ptr<const Items> all = items(of_list);
    Ratio result{zero, one};
    Node seen = zero;
    for (const Item& entry : *all) {
        const Ratio term = number(entry.value);
        if (which == Builtin::sum) {
            result = calculate(Operator::add, result, select(entry.present, term, {zero, one}));
        } else if (which == Builtin::gcd) {
            result.numerator =
                common_divisor(result.numerator, circuit_.select(entry.present, term.numerator, zero));
        } else {
            const Ratio better =
                seen == zero ? term : select(seen, extreme(which == Builtin::max, result, term), term);
            result = select(entry.present, better, result);
        }
        seen = circuit_.either(seen, entry.present);
    }
    if (which == Builtin::min || which == Builtin::max) fail_if(circuit_.negation(seen));
    return {result};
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
    fail_if(circuit_.truth(right));
    return left;
}

Symbol Translator::sorted(const Symbol& of_list) {
    Items all = *items(of_list);
    if (std::any_of(all.begin(), all.end(),
                    [](const Item& entry) { return entry.present != one || entry.value.is_list(); })) {
        return give_up();
    }
    for (std::size_t end = 1; end < all.size(); ++end) {
        circuit_.charge(end);
        for (std::size_t at = end; at > 0; --at) {
            const Ratio left = number(all[at - 1].value);
            const Ratio right = number(all[at].value);
            all[at - 1].value = {extreme(false, left, right)};
            all[at].value = {extreme(true, left, right)};
        }
    }
    return list(std::move(all));
}

std::size_t Translator::draw(std::size_t choices) {
    constexpr std::size_t most_choices = 1 << 14;
    if (choices > most_choices || draws_ >= most_draws) throw TooLarge{};
    if (draws_ == trail_.size()) trail_.push_back({0, choices});
    const std::size_t choice = trail_[draws_++].choice;
    if (choice > 0) world_.late_choices = circuit_.add(world_.late_choices, one);
    return choice;
}

void Translator::weigh(Node part, Node whole) {
    world_.reach = circuit_.both(world_.reach, circuit_.less(zero, part));
    world_.probability = calculate(Operator::multiply, world_.probability, {part, whole});
    ++departures_;
}

Symbol Translator::random(const Symbol& of_list) {
    const std::shared_ptr<const Items> all = items(of_list);
    if (all->empty()) return give_up();
    const Node count = length(of_list);
    fail_if(circuit_.equal(count, zero));
    const Item& drawn = (*all)[draw(all->size())];
    weigh(drawn.present, count);
    return drawn.value;
}

Symbol Translator::weighted(const Symbol& weights) {
    const std::shared_ptr<const Items> all = items(weights);
    if (all->empty()) return give_up();
    const std::size_t choice = draw(all->size());
    Node index = zero;
    for (std::size_t i = 0; i < all->size(); ++i) {
        const Item& entry = (*all)[i];
        fail_if(circuit_.both(entry.present, circuit_.less(number(entry.value).numerator, zero)));
        if (i < choice) index = circuit_.add(index, entry.present);
    }
    const Item& drawn = (*all)[choice];
    const Ratio share = calculate(Operator::divide, select(drawn.present, number(drawn.value), {zero, one}),
                                  number(fold(Builtin::sum, weights)));
    weigh(share.numerator, share.denominator);
    return of(index);
}

Symbol Translator::chance(Ratio probability) {
    const auto [part, whole] = probability;
    fail_if(circuit_.either(circuit_.less(part, zero), circuit_.less(whole, part)));
    if (part == zero || part == whole) return of(part == zero ? zero : one);
    const bool happens = draw(2) == 0;
    weigh(happens ? part : circuit_.subtract(whole, part), whole);
    return of(happens ? one : zero);
}

// The plain evaluator's own list of rolls serves, as the arguments must be constants.
Symbol Translator::dice(Node count, Node sides) {
    if (!circuit_.is_constant(count) || !circuit_.is_constant(sides)) return give_up();
    auto& rolls = rolls_[{count, sides}];
    try {
        for (Chance roller; rolls.empty() || roller.next_path();) {
            if (circuit_.low(count) > 64) throw TooLarge{};
            const Value rolled = roller.dice(circuit_.low(count), circuit_.low(sides));
            if (!roller.probability().is_small()) throw TooLarge{};
            const auto [part, whole] = roller.probability().small_parts();
            Items faces;
            for (const Value& face : *rolled.items) faces.push_back({constant(face)});
            rolls.emplace_back(list(std::move(faces)),
                               Ratio{circuit_.constant(part), circuit_.constant(whole)});
        }
    } catch (const Fault&) {
        return give_up();
    }
    const auto& [faces, probability] = rolls[draw(rolls.size())];
    weigh(probability.numerator, probability.denominator);
    return faces;
}

}  // namespace whowins::rules::batch

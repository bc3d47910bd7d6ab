#include <algorithm>

#include "rules/batch/translator.hpp"

namespace whowins::rules::batch {

std::shared_ptr<const Items> Translator::items(const Symbol& of_list, std::int64_t most) {
    if (of_list.items) return of_list.items;
    Items all;
    if (of_list.is_range) {
        const auto [low, high] = of_list.number;
        const Node count = length(of_list);
        most = circuit_.is_constant(count)
                   ? circuit_.high(count)
                   : std::min(circuit_.high(count), std::max(most, unrolling_.loop_turns));
        fail_if(circuit_.less(circuit_.constant(most), count));
        for (std::int64_t index = 0; index < most; ++index) {
            const Node offset = circuit_.constant(index);
            all.push_back({of(circuit_.add(low, offset)), circuit_.less(offset, count)});
        }
    }
    return std::make_shared<const Items>(std::move(all));
}

Node Translator::length(const Symbol& of_list) {
    if (of_list.is_range) {
        const auto [low, high] = of_list.number;
        return circuit_.greatest(zero, checked(Op::add, checked(Op::subtract, high, low), one));
    }
    const std::shared_ptr<const Items> all = items(of_list);
    circuit_.charge(all->size() / 16);
    Node varying = zero;
    std::int64_t certain = 0;
    for (const Item& entry : *all) {
        if (entry.present == one) {
            ++certain;
        } else {
            varying = circuit_.add(varying, entry.present);
        }
    }
    return circuit_.add(varying, circuit_.constant(certain));
}

Symbol Translator::item(const Symbol& of_list, Node index) {
    const Node count = length(of_list);
    fail_if(circuit_.either(circuit_.less(index, zero), circuit_.negation(circuit_.less(index, count))));
    if (of_list.is_range) {
        const auto [low, high] = of_list.number;
        return of(circuit_.assume(circuit_.add(low, index), circuit_.low(low), circuit_.high(high)));
    }
    const std::shared_ptr<const Items> all = items(of_list);
    if (circuit_.low(count) == std::ssize(*all)) return pick(index, *all);
    Symbol found;
    Node position = zero;
    for (const Item& entry : *all) {
        found = select(circuit_.both(entry.present, circuit_.equal(position, index)), entry.value, found);
        position = circuit_.add(position, entry.present);
    }
    return found;
}

// The option at an index that is trusted to be in range. Constants become a table; lists are picked item by
// item.
Symbol Translator::pick(Node index, const Items& options) {
    const std::int64_t first = std::max<std::int64_t>(0, circuit_.low(index));
    const std::int64_t last = std::min(std::ssize(options) - 1, circuit_.high(index));
    if (first >= last) return first == last ? options[first].value : Symbol{};
    circuit_.charge(options.size() / 4);
    const auto every = [&](const auto& holds) {
        return std::all_of(options.begin(), options.end(),
                           [&](const Item& option) { return holds(option.value); });
    };
    const auto is_constant = [&](const Symbol& option) {
        return option.is_unset() || (!option.is_list() && circuit_.is_constant(option.number.numerator) &&
                                     circuit_.is_constant(option.number.denominator));
    };
    if (every([](const Symbol& option) { return option.is_unset(); })) return {};
    if (last - first > 3 && every(is_constant)) {
        std::vector<std::int64_t> numerators;
        std::vector<std::int64_t> denominators;
        for (const Item& option : options) {
            numerators.push_back(circuit_.low(number(option.value).numerator));
            denominators.push_back(circuit_.low(number(option.value).denominator));
        }
        return {{circuit_.lookup(numerators, index), circuit_.lookup(denominators, index)}};
    }
    if (every([](const Symbol& option) { return option.is_unset() || option.items; }))
        return pick_lists(index, options);
    Symbol found;
    for (std::int64_t at = first; at <= last; ++at)
        found = select(circuit_.equal(index, circuit_.constant(at)), options[at].value, found);
    return found;
}

Symbol Translator::pick_lists(Node index, const Items& options) {
    Items picked;
    for (bool more = true; more;) {
        more = false;
        Items values;
        Items presences;
        for (const Item& option : options) {
            const bool has = option.value.items && picked.size() < option.value.items->size();
            values.push_back({has ? (*option.value.items)[picked.size()].value : Symbol{}});
            presences.push_back({of(has ? (*option.value.items)[picked.size()].present : zero)});
            more = more || has;
        }
        if (more) picked.push_back({pick(index, values), number(pick(index, presences)).numerator});
    }
    return list(std::move(picked));
}

Symbol Translator::select(Node condition, const Symbol& chosen, const Symbol& otherwise) {
    if (chosen.is_unset() || condition == zero) return otherwise;
    if (otherwise.is_unset() || condition == one) return chosen;
    if (!chosen.items && !otherwise.items)
        return {.number = select(condition, chosen.number, otherwise.number), .is_range = chosen.is_range};
    if (chosen.items == otherwise.items) return chosen;
    // Listing a range here could fail lanes that are not the ones being joined.
    for (const Symbol* side : {&chosen, &otherwise}) {
        if (side->is_range &&
            !(circuit_.is_constant(side->number.numerator) && circuit_.is_constant(side->number.denominator)))
            throw TooLarge{};
    }
    const std::shared_ptr<const Items> first = items(chosen);
    const std::shared_ptr<const Items> second = items(otherwise);
    const Item absent{{}, zero};
    Items all;
    for (std::size_t i = 0; i < std::max(first->size(), second->size()); ++i) {
        circuit_.charge(1);
        const Item& left = i < first->size() ? (*first)[i] : absent;
        const Item& right = i < second->size() ? (*second)[i] : absent;
        all.push_back({select(condition, left.value, right.value),
                       circuit_.select(condition, left.present, right.present)});
    }
    return list(std::move(all));
}

Node Translator::same(const Symbol& left, const Symbol& right) {
    if (!left.is_list() && !right.is_list()) return relate(Operator::equal, number(left), number(right));
    const Node count = length(left);
    Node alike = circuit_.equal(count, length(right));
    for (std::int64_t at = 0; at < circuit_.high(count) && alike != zero; ++at) {
        const Node index = circuit_.constant(at);
        const Node compared = circuit_.both(alike, circuit_.less(index, count));
        Node matches = one;
        under(compared, 0, [&] { matches = same(item(left, index), item(right, index)); });
        alike = circuit_.select(compared, matches, alike);
    }
    return alike;
}

Node Translator::contains(const Symbol& of_list, const Symbol& wanted) {
    if (of_list.is_range && number(wanted).denominator == one) {
        const Node sought = number(wanted).numerator;
        const auto [low, high] = of_list.number;
        return circuit_.negation(circuit_.either(circuit_.less(sought, low), circuit_.less(high, sought)));
    }
    Node found = zero;
    const std::shared_ptr<const Items> all = items(of_list);
    for (const Item& entry : *all)
        found = circuit_.either(found, circuit_.both(entry.present, same(entry.value, wanted)));
    return found;
}

// `going` is read afresh for each item: `visit` clears the lanes that want no more, and must ignore their
// items.
void Translator::clauses(const Expression& comprehension, std::size_t clause, Node present, const Node& going,
                         const std::function<void(const Item&)>& visit) {
    if (present == zero || going == zero) return;
    const Expression& part = comprehension.operands[clause];
    const bool is_for = part.kind == Kind::for_clause;
    Symbol result;
    std::shared_ptr<const Items> all;
    under(circuit_.both(present, going), part.effects, [&] {
        result = value(is_for ? part.operands[0] : part);
        if (is_for) all = items(result);
    });
    if (clause + 1 == comprehension.operands.size()) return visit({result, present});
    if (!is_for)
        return clauses(comprehension, clause + 1,
                       circuit_.both(present, circuit_.truth(number(result).numerator)), going, visit);
    if (!all) return;
    for (const Item& entry : *all) {
        const Node lanes = circuit_.both(present, entry.present);
        under(circuit_.both(lanes, going), 0, [&] { bind(part.targets, entry.value); });
        clauses(comprehension, clause + 1, lanes, going, visit);
    }
    std::fill_n(world_.locals.begin() + part.targets.first_slot, part.targets.names.size(), Symbol{});
}

}  // namespace whowins::rules::batch

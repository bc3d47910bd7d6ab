#include <algorithm>
#include <bit>

#include "rules/batch/translator.hpp"

namespace whowins::rules::batch {
namespace {

/// From this many options on, a table beats a chain of selects or comparisons.
constexpr std::int64_t least_table = 12;
/// A set of constants within this span is a table of truths; a wider one is searched by halving.
constexpr std::int64_t most_table_span = 1 << 15;

}  // namespace

Symbol Translator::list(std::vector<Symbol> values, Node length) {
    Items all;
    for (std::int64_t at = 0; at < std::min<std::int64_t>(std::ssize(values), circuit_.high(length)); ++at)
        all.push_back({std::move(values[at]), circuit_.less(circuit_.constant(at), length)});
    return list(std::move(all));
}

std::shared_ptr<const Items> Translator::items(const Symbol& of_list, Node lanes) {
    if (of_list.items) return of_list.items;
    if (!of_list.is_range) return list(Items()).items;
    const Node reach = std::exchange(world_.reach, lanes == no_node ? world_.reach : lanes);
    const Node count = length(of_list);
    const std::int64_t most = std::min(circuit_.high(count), std::max(circuit_.low(count), 2 * capacity_));
    fail_if(circuit_.less(circuit_.constant(most), count), true);
    world_.reach = reach;
    circuit_.charge(std::min<std::int64_t>(most, most_items));
    std::vector<Symbol> values;
    for (std::int64_t index = 0; index < most; ++index)
        values.push_back(pick(of_list, circuit_.constant(index)));
    return list(std::move(values), count).items;
}

// Such items were made present by `index < limit`, with one limit for all.
Translator::Front Translator::front(const Items& all) {
    circuit_.charge(all.size() / 16);
    std::int64_t size = 0;
    while (size < std::ssize(all) && all[size].present == one) ++size;
    const Node certain = circuit_.constant(size);
    if (size == std::ssize(all)) return {all.size(), certain};
    const Node limit = circuit_.limit_of(all[size].present);
    if (limit == no_node || circuit_.less(certain, limit) != all[size].present)
        return {static_cast<std::size_t>(size + 1), circuit_.add(certain, all[size].present)};
    while (size < std::ssize(all) && circuit_.less(circuit_.constant(size), limit) == all[size].present)
        ++size;
    return {static_cast<std::size_t>(size),
            circuit_.least(circuit_.greatest(limit, certain), circuit_.constant(size))};
}

// Each later item is written just past a lane's last one; where it is absent, the next writes over it.
std::shared_ptr<const Items> Translator::packed(const Symbol& of_list) {
    std::shared_ptr<const Items> all = items(of_list);
    auto [size, count] = front(*all);
    if (size == all->size()) return all;
    if (const auto found = made_lists_.find(all.get()); found != made_lists_.end())
        return found->second.list.items;
    std::vector<Symbol> values(all->size());
    for (std::size_t at = 0; at < size; ++at) values[at] = (*all)[at].value;
    for (const Item& entry : std::span(*all).subspan(size)) {
        for (std::int64_t at = circuit_.low(count); entry.present != zero && at <= circuit_.high(count);
             ++at) {
            circuit_.charge(1);
            values[at] = select(circuit_.equal(count, circuit_.constant(at)), entry.value, values[at]);
        }
        count = circuit_.add(count, entry.present);
    }
    const Symbol made = list(std::move(values), count);
    made_lists_[all.get()] = {made, circuit_.size(), all};
    return made.items;
}

bool Translator::is_constant(const Symbol& symbol) {
    if (!symbol.items)
        return symbol.is_unset() || (circuit_.is_constant(symbol.number.numerator) &&
                                     circuit_.is_constant(symbol.number.denominator));
    return std::all_of(symbol.items->begin(), symbol.items->end(),
                       [&](const Item& entry) { return entry.present == one && is_constant(entry.value); });
}

Node Translator::length(const Symbol& of_list) {
    if (of_list.is_range) {
        const auto [low, high] = of_list.number;
        return circuit_.greatest(zero, checked(Op::add, checked(Op::subtract, high, low), one));
    }
    if (!of_list.items) return zero;
    auto [size, count] = front(*of_list.items);
    for (const Item& entry : std::span(*of_list.items).subspan(size))
        count = circuit_.add(count, entry.present);
    return count;
}

Symbol Translator::item(const Symbol& of_list, Node index) {
    fail_if(circuit_.either(circuit_.less(index, zero),
                            circuit_.negation(circuit_.less(index, length(of_list)))));
    return pick(of_list, index);
}

Symbol Translator::pick(const Symbol& of_list, Node index) {
    if (of_list.is_range) {
        const auto [low, high] = of_list.number;
        const Node sum = circuit_.add(low, index);
        return of(circuit_.is_constant(index) ? sum
                                              : circuit_.assume(sum, circuit_.low(low), circuit_.high(high)));
    }
    const std::shared_ptr<const Items> all = packed(of_list);
    if (circuit_.is_constant(index)) {
        const auto at = static_cast<std::size_t>(circuit_.low(index));
        return at < all->size() ? (*all)[at].value : Symbol{};
    }
    std::vector<Symbol> options;
    for (const Item& entry : *all) options.push_back(entry.value);
    return pick(options, index);
}

// Constants become a table, and lists are picked place by place.
Symbol Translator::pick(const std::vector<Symbol>& options, Node index) {
    const std::int64_t first = std::max<std::int64_t>(0, circuit_.low(index));
    const std::int64_t last = std::min<std::int64_t>(std::ssize(options) - 1, circuit_.high(index));
    circuit_.charge(options.size() / 4);
    const auto every = [&](const auto& holds) { return std::all_of(options.begin(), options.end(), holds); };
    if (every([](const Symbol& option) { return option.is_unset(); })) return {};
    const bool is_table =
        last - first + 1 >= least_table && every([&](const Symbol& option) { return is_constant(option); });
    if (is_table && every([](const Symbol& option) { return !option.is_list(); })) {
        std::vector<std::int64_t> numerators;
        std::vector<std::int64_t> denominators;
        for (const Symbol& option : options) {
            numerators.push_back(circuit_.low(number(option).numerator));
            denominators.push_back(circuit_.low(number(option).denominator));
        }
        return {{circuit_.lookup(numerators, index), circuit_.lookup(denominators, index)}};
    }
    if (is_table && every([](const Symbol& option) { return !option.is_range; })) {
        std::vector<Symbol> parts;
        parts.reserve(options.size());
        for (const Symbol& option : options) parts.push_back(of(length(option)));
        const Node count = pick(parts, index).number.numerator;
        std::vector<Symbol> values;
        for (std::int64_t at = 0; at < circuit_.high(count); ++at) {
            for (std::size_t which = 0; which < options.size(); ++which) {
                const Items* all = options[which].items.get();
                parts[which] = all != nullptr && at < std::ssize(*all) ? (*all)[at].value : Symbol{};
            }
            values.push_back(pick(parts, index));
        }
        return list(std::move(values), count);
    }
    Symbol found;
    for (std::int64_t at = first; at <= last; ++at)
        found = select(circuit_.equal(index, circuit_.constant(at)), options[at], found);
    return found;
}

Symbol Translator::select(Node condition, const Symbol& chosen, const Symbol& otherwise) {
    if (chosen.is_unset() || condition == zero) return otherwise;
    if (otherwise.is_unset() || condition == one || chosen == otherwise) return chosen;
    if (!chosen.items && !otherwise.items)
        return {.number = select(condition, chosen.number, otherwise.number), .is_range = chosen.is_range};
    const std::shared_ptr<const Items> first = items(chosen, condition);
    const std::shared_ptr<const Items> second = items(otherwise, circuit_.negation(condition));
    const Front left = front(*first);
    const Front right = front(*second);
    const std::size_t size = std::max(first->size(), second->size());
    // Where neither side has gaps, the result has none, and says so in the way that `front` looks for.
    const std::size_t gapless = std::min(left.size == first->size() ? size : left.size,
                                         right.size == second->size() ? size : right.size);
    const Node count = circuit_.select(condition, left.length, right.length);
    const Item absent{{}, zero};
    Items all;
    for (std::size_t at = 0; at < size; ++at) {
        circuit_.charge(1);
        const Item& upper = at < first->size() ? (*first)[at] : absent;
        const Item& lower = at < second->size() ? (*second)[at] : absent;
        const bool by_count = at < gapless && (gapless == size || left.length != right.length);
        all.push_back({select(condition, upper.value, lower.value),
                       by_count ? circuit_.less(circuit_.constant(static_cast<std::int64_t>(at)), count)
                                : circuit_.select(condition, upper.present, lower.present)});
    }
    return list(std::move(all));
}

Symbol Translator::concatenated(const Symbol& left, const Symbol& right) {
    Items all = *items(left);
    const std::shared_ptr<const Items> more = items(right);
    all.insert(all.end(), more->begin(), more->end());
    circuit_.charge(1 + all.size() / 2);
    return list(std::move(all));
}

Symbol Translator::repeated(const Symbol& of_list, Node times) {
    const std::shared_ptr<const Items> once = items(of_list);
    const std::int64_t most = std::min(circuit_.high(times), std::max(circuit_.low(times), 2 * capacity_));
    fail_if(circuit_.less(circuit_.constant(most), times), true);
    Items all;
    for (std::int64_t copy = 0; copy < most; ++copy) {
        circuit_.charge(1 + once->size());
        const Node is_made = circuit_.less(circuit_.constant(copy), times);
        for (const Item& entry : *once) all.push_back({entry.value, circuit_.both(is_made, entry.present)});
    }
    return list(std::move(all));
}

Node Translator::same(const Symbol& left, const Symbol& right) {
    if (!left.is_list() && !right.is_list()) return relate(Operator::equal, number(left), number(right));
    const Node count = length(left);
    const Node other_count = length(right);
    Node alike = circuit_.equal(count, other_count);
    for (std::int64_t at = 0;
         at < std::min(circuit_.high(count), circuit_.high(other_count)) && alike != zero; ++at) {
        circuit_.charge(1);
        const Node index = circuit_.constant(at);
        const Node is_past =
            circuit_.low(other_count) > at ? zero : circuit_.negation(circuit_.less(index, count));
        alike = circuit_.both(alike, circuit_.either(is_past, same(pick(left, index), pick(right, index))));
    }
    return alike;
}

Node Translator::contains(const Symbol& of_list, const Symbol& wanted) {
    if (of_list.is_range && number(wanted).denominator == one) {
        const Node sought = number(wanted).numerator;
        const auto [low, high] = of_list.number;
        return circuit_.negation(circuit_.either(circuit_.less(sought, low), circuit_.less(high, sought)));
    }
    const std::shared_ptr<const Items> all = items(of_list);
    if (std::ssize(*all) >= least_table && is_constant({.items = all})) {
        if (const Node found = look_among_constants(*all, wanted); found != no_node) return found;
    }
    Node found = zero;
    for (const Item& entry : *all) {
        circuit_.charge(1);
        found = circuit_.either(found, circuit_.both(entry.present, same(entry.value, wanted)));
    }
    return found;
}

// Whole numbers, or lists of them of one length, are read as digits of one number. No node for anything else.
Node Translator::look_among_constants(const Items& all, const Symbol& wanted) {
    const Node count = wanted.is_list() ? length(wanted) : one;
    if (!circuit_.is_constant(count)) return no_node;
    circuit_.charge(all.size() / 4);
    std::vector<std::int64_t> codes(all.size());
    Node code = zero;
    Node within = one;
    std::int64_t span = 1;
    for (std::int64_t place = 0; place < circuit_.low(count); ++place) {
        const auto digit = [&](const Symbol& symbol) {
            const Symbol part = wanted.is_list() ? pick(symbol, circuit_.constant(place)) : symbol;
            return part.is_list() || part.number.denominator != one ? no_node : part.number.numerator;
        };
        std::vector<std::int64_t> digits;
        for (const Item& entry : all) {
            if (digit(entry.value) == no_node || (wanted.is_list() && length(entry.value) != count))
                return no_node;
            digits.push_back(circuit_.low(digit(entry.value)));
        }
        const auto [least, most] = std::ranges::minmax(digits);
        const Node sought = digit(wanted);
        if (sought == no_node || __int128{most} - least >= (__int128{1} << 62) / span) return no_node;
        within = circuit_.both(
            within, circuit_.negation(circuit_.either(circuit_.less(sought, circuit_.constant(least)),
                                                      circuit_.less(circuit_.constant(most), sought))));
        const Node offset =
            circuit_.assume(circuit_.subtract(sought, circuit_.constant(least)), 0, most - least);
        code = circuit_.add(code, circuit_.multiply(offset, circuit_.constant(span)));
        for (std::size_t index = 0; index < codes.size(); ++index)
            codes[index] += (digits[index] - least) * span;
        span *= most - least + 1;
    }
    if (span <= most_table_span) {
        std::vector<std::int64_t> truths(span);
        for (const std::int64_t member : codes) truths[member] = 1;
        return circuit_.both(within, circuit_.lookup(truths, code));
    }
    std::sort(codes.begin(), codes.end());
    codes.resize(std::bit_ceil(codes.size()), codes.back());
    Node at = zero;
    for (auto step = std::ssize(codes) / 2; step > 0; step /= 2) {
        const Node further = circuit_.add(at, circuit_.constant(step));
        at = circuit_.select(circuit_.less(code, circuit_.lookup(codes, further)), at, further);
    }
    return circuit_.both(within, circuit_.equal(code, circuit_.lookup(codes, at)));
}

}  // namespace whowins::rules::batch

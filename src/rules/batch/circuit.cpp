#include "rules/batch/circuit.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <limits>

#include "base/hash.hpp"
#include "rules/floor_quotient.hpp"

namespace whowins::rules::batch {
namespace {

using Wide = __int128;

constexpr std::int64_t lowest = std::numeric_limits<std::int64_t>::min();
constexpr std::int64_t highest = std::numeric_limits<std::int64_t>::max();
constexpr std::size_t work_of_a_node = 8;

int width_for(Wide low, Wide high) {
    int width = 1;
    while (width < 8 && (low < -(Wide{1} << (8 * width - 1)) || high >= Wide{1} << (8 * width - 1)))
        width *= 2;
    return width;
}

std::int64_t wrapped(Wide value) { return static_cast<std::int64_t>(value); }

}  // namespace

std::size_t Circuit::Hash::operator()(const Operation& operation) const {
    std::uint64_t hash =
        mix(static_cast<std::uint64_t>(operation.op) << 8 | operation.width, operation.detail);
    for (const Node operand : operation.operands) hash = mix(hash, operand);
    return mix(hash, operation.low);
}

Circuit::Circuit() {
    constant(0);
    constant(1);
}

void Circuit::charge(std::size_t more) {
    if ((work += more) > most_work) throw TooLarge{};
}

Node Circuit::append(const Operation& operation) {
    work += work_of_a_node;
    operations.push_back(operation);
    origins.push_back(origin);
    return static_cast<Node>(operations.size()) - 1;
}

Node Circuit::intern(const Operation& operation) {
    charge(1);
    const auto [entry, is_new] = known_.try_emplace(operation, static_cast<Node>(operations.size()));
    if (!is_new) return entry->second;
    return append(operation);
}

Node Circuit::constant(std::int64_t value) {
    return intern({.width = width_for(value, value), .low = value, .high = value});
}

Node Circuit::key_word(std::size_t word) {
    return intern(
        {Op::key_word, 8, {no_node, no_node, no_node}, static_cast<std::int64_t>(word), lowest, highest});
}

Node Circuit::no_move() { return append({.op = Op::no_move, .high = 1}); }

int Circuit::width_of(Node node) const { return width_for(low(node), high(node)); }

// Narrowing keeps the low bytes, which is all that wrapping arithmetic needs of its operands.
Node Circuit::at_width(Node node, int width) {
    const Operation from = operations[node];
    if (from.width == width) return node;
    if (from.op == Op::constant) return intern({.width = width, .low = from.low, .high = from.high});
    if (from.op == Op::convert && from.detail == 0 && width <= from.width)
        return at_width(from.operands[0], width);
    return intern({Op::convert, width, {node, no_node, no_node}, 0, from.low, from.high});
}

Node Circuit::unconverted(Node node) const {
    const Operation& operation = operations[node];
    return operation.op == Op::convert && operation.detail == 0 ? operation.operands[0] : node;
}

Node Circuit::assume(Node node, std::int64_t least_value, std::int64_t most_value) {
    least_value = std::max(least_value, low(node));
    most_value = std::min(most_value, high(node));
    if (least_value >= most_value) return constant(least_value);
    if (least_value == low(node) && most_value == high(node)) return node;
    return intern({Op::convert,
                   width_for(least_value, most_value),
                   {node, no_node, no_node},
                   1,
                   least_value,
                   most_value});
}

// A width of 0 means that of the result.
Node Circuit::make(Op op, Range range, int width, Node left, Node right, std::int64_t detail) {
    if (range.low == range.high) return constant(wrapped(range.low));
    if (range.low < lowest || range.high > highest) range = {lowest, highest};
    width = std::max(width, width_for(range.low, range.high));
    const std::array operands{at_width(left, width), right == no_node ? no_node : at_width(right, width),
                              no_node};
    const bool is_test = op == Op::equal || op == Op::less || op >= Op::add_overflows;
    return intern({op, is_test ? 1 : width, operands, detail, wrapped(range.low), wrapped(range.high)});
}

Circuit::Range Circuit::range_of(Op op, Node left, Node right) const {
    const Wide a = low(left), b = high(left), c = low(right), d = high(right);
    if (op == Op::add) return {a + c, b + d};
    if (op == Op::subtract) return {a - d, b - c};
    const auto [least_product, most_product] = std::minmax({a * c, a * d, b * c, b * d});
    return {least_product, most_product};
}

std::pair<Node, std::int64_t> Circuit::split_offset(Node node) const {
    if (is_constant(node)) return {zero, low(node)};
    const Operation& sum = operations[node];
    if (sum.op != Op::add || !is_constant(sum.operands[1])) return {node, 0};
    return {unconverted(sum.operands[0]), low(sum.operands[1])};
}

// Constants are pulled outward, so that (r - 1) + b and r + (b - 1) become one node.
Node Circuit::add(Node left, Node right) {
    const auto [first, first_offset] = split_offset(left);
    const auto [second, second_offset] = split_offset(right);
    const auto sum = [&](Node a, Node b) {
        return a == zero ? b : b == zero ? a : make(Op::add, range_of(Op::add, a, b), 0, a, b);
    };
    const Node base = sum(std::min(first, second), std::max(first, second));
    return sum(base, constant(wrapped(Wide{first_offset} + second_offset)));
}

Node Circuit::subtract(Node left, Node right) {
    const auto [first, first_offset] = split_offset(left);
    const auto [second, second_offset] = split_offset(right);
    const Node offset = constant(wrapped(Wide{first_offset} - second_offset));
    if (second == zero) return add(first, offset);
    if (first == second) return offset;
    return add(make(Op::subtract, range_of(Op::subtract, first, second), 0, first, second), offset);
}

Node Circuit::multiply(Node left, Node right) {
    if (is_constant(left) || (!is_constant(right) && right < left)) std::swap(left, right);
    if (right == one) return left;
    const Range range = range_of(Op::multiply, left, right);
    if (is_constant(right) && low(right) > 0 && std::has_single_bit(static_cast<std::uint64_t>(low(right)))) {
        return make(Op::shift_left_by, range, 0, left, no_node,
                    std::countr_zero(static_cast<std::uint64_t>(low(right))));
    }
    return make(Op::multiply, range, 0, left, right);
}

Node Circuit::overflows(Op op, Node left, Node right) {
    const Range range = range_of(op, left, right);
    if (range.low >= lowest && range.high <= highest) return zero;
    const Op test = op == Op::add        ? Op::add_overflows
                    : op == Op::subtract ? Op::subtract_overflows
                                         : Op::multiply_overflows;
    return make(test, {0, 1}, 8, left, right);
}

Node Circuit::divide(Node left, Node right) {
    const Wide a = low(left), b = high(left), c = low(right), d = high(right);
    if (c == d && c > 0 && std::has_single_bit(static_cast<std::uint64_t>(c))) {
        return shift_right(left, constant(std::countr_zero(static_cast<std::uint64_t>(c))));
    }
    Range range{-std::max(-a, b), std::max(-a, b)};
    if (c > 0 || d < 0) {
        const auto [least_value, most_value] = std::minmax(
            {floor_quotient(a, c), floor_quotient(a, d), floor_quotient(b, c), floor_quotient(b, d)});
        range = {least_value, most_value};
    }
    return make(Op::divide, range, std::max(width_of(left), width_of(right)), left, right);
}

Node Circuit::modulo(Node left, Node right) {
    if (low(left) >= 0 && high(left) < low(right)) return left;
    const Node remainder = subtract(left, multiply(divide(left, right), right));
    return assume(remainder, low(right) < 0 ? low(right) + 1 : 0, high(right) > 0 ? high(right) - 1 : 0);
}

Node Circuit::bitwise(Op op, Node left, Node right) {
    if (is_constant(left) || (!is_constant(right) && right < left)) std::swap(left, right);
    const std::int64_t a = low(left), b = high(left), c = low(right), d = high(right);
    if (a == b && c == d) return constant(op == Op::bit_and ? a & c : op == Op::bit_or ? a | c : a ^ c);
    if (left == right) return op == Op::bit_xor ? zero : left;
    if (right == zero) return op == Op::bit_and ? zero : left;
    if (right == one && a >= 0 && b <= 1) {
        const Operation& inner = operations[left];
        if (op != Op::bit_xor) return op == Op::bit_and ? left : one;
        if (inner.op == Op::bit_xor && inner.operands[1] == one) return unconverted(inner.operands[0]);
    }
    const int bits = 8 * std::max(width_of(left), width_of(right)) - 1;
    Range range{-(Wide{1} << bits), (Wide{1} << bits) - 1};
    if (op == Op::bit_and && (a >= 0 || c >= 0)) {
        range = {0, std::min(a >= 0 ? b : highest, c >= 0 ? d : highest)};
    } else if (a >= 0 && c >= 0) {
        range = {0, (Wide{1} << std::bit_width(static_cast<std::uint64_t>(b | d))) - 1};
    }
    return make(op, range, 0, left, right);
}

Node Circuit::power_of_two(Node exponent) {
    exponent = assume(exponent, 0, 62);
    const auto power = [](std::int64_t places) { return Wide{1} << std::min<std::int64_t>(places, 62); };
    return make(Op::shift_left, {power(low(exponent)), power(high(exponent))}, 4, one, exponent);
}

Node Circuit::shift_right(Node left, Node places) {
    places = assume(places, 0, 63);
    if (places == zero) return left;
    const std::int64_t few = std::min<std::int64_t>(low(places), 63);
    const std::int64_t many = std::min<std::int64_t>(high(places), 63);
    const Range range{std::min(low(left) >> few, low(left) >> many),
                      std::max(high(left) >> few, high(left) >> many)};
    if (few == many) return make(Op::shift_right_by, range, width_of(left), left, no_node, few);
    return make(Op::shift_right, range, std::max(many < 32 ? 4 : 8, width_of(left)), left, places);
}

Node Circuit::least(Node left, Node right) {
    if (left == right || high(left) <= low(right)) return left;
    if (high(right) <= low(left)) return right;
    return make(Op::least, {std::min(low(left), low(right)), std::min(high(left), high(right))},
                std::max(width_of(left), width_of(right)), left, right);
}

Node Circuit::greatest(Node left, Node right) {
    if (left == right || high(left) <= low(right)) return right;
    if (high(right) <= low(left)) return left;
    return make(Op::greatest, {std::max(low(left), low(right)), std::max(high(left), high(right))},
                std::max(width_of(left), width_of(right)), left, right);
}

Node Circuit::equal(Node left, Node right) {
    if (high(left) < low(right) || high(right) < low(left)) return zero;
    if (left == right || (is_constant(left) && is_constant(right))) return one;
    if (is_constant(left) || (!is_constant(right) && right < left)) std::swap(left, right);
    if (is_constant(right)) {
        // Comparing a field as it lies in the key saves adding its offset.
        const auto [base, offset] = split_offset(left);
        if (offset != 0 && width_of(left) < 8) return equal(base, constant(low(right) - offset));
        if (low(left) == 0 && high(left) == 1) return right == one ? left : negation(left);
    }
    return make(Op::equal, {0, 1}, std::max(width_of(left), width_of(right)), left, right);
}

Node Circuit::less(Node left, Node right) {
    if (high(left) < low(right)) return one;
    if (left == right || low(left) >= high(right)) return zero;
    return make(Op::less, {0, 1}, std::max(width_of(left), width_of(right)), left, right);
}

Node Circuit::select(Node condition, Node chosen, Node otherwise) {
    if (condition == one || chosen == otherwise) return chosen;
    if (condition == zero) return otherwise;
    const std::int64_t least_value = std::min(low(chosen), low(otherwise));
    const std::int64_t most_value = std::max(high(chosen), high(otherwise));
    if (least_value >= 0 && most_value <= 1) {
        if (chosen == one) return either(condition, otherwise);
        if (otherwise == zero) return both(condition, chosen);
    }
    const int width = width_for(least_value, most_value);
    return intern({Op::select,
                   width,
                   {at_width(chosen, width), at_width(otherwise, width), at_width(condition, 1)},
                   0,
                   least_value,
                   most_value});
}

Node Circuit::lookup(const std::vector<std::int64_t>& table, Node index) {
    const auto within = [&](std::int64_t at) {
        return table.begin() + std::clamp<std::int64_t>(at, 0, std::ssize(table) - 1);
    };
    const auto [least_value, most_value] = std::minmax_element(within(low(index)), within(high(index)) + 1);
    if (*least_value == *most_value) return constant(*least_value);
    const auto [entry, is_new] = known_tables_.try_emplace(table, std::ssize(tables));
    if (is_new) tables.push_back(table);
    return intern({Op::lookup,
                   width_for(*least_value, *most_value),
                   {at_width(index, 4), no_node, no_node},
                   entry->second,
                   *least_value,
                   *most_value});
}

Node Circuit::extract(Node word, int shift, int width) {
    if (width == 8) return shift_right(word, constant(shift));
    const std::int64_t half = std::int64_t{1} << (8 * width - 1);
    return intern({Op::extract, width, {word, no_node, no_node}, shift, -half, half - 1});
}

Node Circuit::deposit(Node word, Node part, int shift) {
    if (part == zero) return word;
    if (is_constant(part)) return add(word, constant(wrapped(Wide{low(part)} * (Wide{1} << shift))));
    return intern({Op::deposit, 8, {at_width(word, 8), part, no_node}, shift, lowest, highest});
}

// Whole numbers below 2^51 become doubles by two additions, which every kind of SIMD has.
Node Circuit::ratio(Ratio fraction) {
    const auto [top, bottom] = fraction;
    const int width = std::max({4, width_of(top), width_of(bottom)});
    constexpr std::int64_t easy = std::int64_t{1} << 51;
    const bool is_easy = low(top) > -easy && high(top) < easy && high(bottom) < easy;
    return intern({Op::ratio,
                   8,
                   {at_width(top, width), at_width(bottom, width), no_node},
                   is_easy ? 1 : 0,
                   lowest,
                   highest});
}

std::set<Node> Circuit::conditions_of(Node truth) const {
    std::set<Node> seen{one};
    std::set<Node> conditions;
    for (std::vector<Node> waiting{truth}; !waiting.empty();) {
        const Node node = waiting.back();
        const Operation& operation = operations[node];
        waiting.pop_back();
        if (!seen.insert(node).second) continue;
        const auto is_truth = [&](Node part) { return low(part) >= 0 && high(part) <= 1; };
        if (operation.op == Op::bit_and && is_truth(operation.operands[0]) &&
            is_truth(operation.operands[1])) {
            waiting.insert(waiting.end(), {operation.operands[0], operation.operands[1]});
        } else {
            conditions.insert(node);
        }
    }
    return conditions;
}

bool Circuit::implies(Node narrow, Node wide) const {
    return std::ranges::includes(conditions_of(narrow), conditions_of(wide));
}

Node Circuit::narrowed(Node node, Node truth) {
    if (is_constant(node)) return node;
    std::int64_t least_value = low(node);
    std::int64_t most_value = high(node);
    for (const Node condition : conditions_of(truth)) {
        charge(1);
        const bool denies =
            operations[condition].op == Op::bit_xor && operations[condition].operands[1] == one;
        const Operation& test = operations[denies ? operations[condition].operands[0] : condition];
        if (test.op != Op::less) continue;
        // A test that was made can come out either way, so adding or taking 1 cannot overflow.
        const Node left = test.operands[0];
        const Node right = test.operands[1];
        if (unconverted(left) == node && denies) least_value = std::max(least_value, low(right));
        if (unconverted(left) == node && !denies) most_value = std::min(most_value, high(right) - 1);
        if (unconverted(right) == node && denies) most_value = std::min(most_value, high(left));
        if (unconverted(right) == node && !denies) least_value = std::max(least_value, low(left) + 1);
    }
    return assume(node, least_value, most_value);
}

Node Circuit::limit_of(Node truth) const {
    const Operation& test = operations[truth];
    return test.op == Op::less && is_constant(test.operands[0]) ? unconverted(test.operands[1]) : no_node;
}

void Circuit::fail(Node lanes, bool is_guess) {
    if (lanes != zero) intern({Op::fail, 1, {at_width(lanes, 1), no_node, no_node}, is_guess ? 1 : 0});
}

void Circuit::emit(Node lanes, Emission emission) {
    for (Emission::Amount& amount : emission.amounts) {
        for (Node* part : {&amount.fraction.numerator, &amount.fraction.denominator}) {
            *part = at_width(*part, 8);
        }
    }
    for (Node& word : emission.next) word = at_width(word, 8);
    append({Op::emit, 1, {at_width(lanes, 1), no_node, no_node}, std::ssize(emissions)});
    emissions.push_back(std::move(emission));
}

void Circuit::end_move(Node lanes) { append({Op::end_move, 1, {at_width(lanes, 1), no_node, no_node}}); }

void Circuit::recall(std::size_t rule) {
    append({.op = Op::recall, .detail = static_cast<std::int64_t>(rule)});
}

void Circuit::begin_region(Node lanes) {
    append({Op::begin_region, 1, {at_width(lanes, 1), no_node, no_node}});
}

void Circuit::end_region() { append({.op = Op::end_region}); }

Node Circuit::begin_loop(Node lanes) {
    return append({Op::begin_loop, 1, {at_width(lanes, 1), no_node, no_node}});
}

// The first value is taken before the loop, so it must not have been computed from the loop's variables.
Node Circuit::variable(Node loop, Node first, std::int64_t least_value, std::int64_t most_value) {
    assert(least_value < most_value);
    const int width = width_for(least_value, most_value);
    return append(
        {Op::variable, width, {at_width(first, width), no_node, no_node}, loop, least_value, most_value});
}

void Circuit::end_loop(Node going, Loop loop) {
    for (auto& [variable, next] : loop.carries) {
        // Variables are assigned one after another, so one that is passed on as it is must be saved first.
        Node source = next;
        while (operations[source].op == Op::convert) source = operations[source].operands[0];
        if (operations[source].op == Op::variable) next = copy(next);
        next = at_width(next, operations[variable].width);
    }
    append({Op::end_loop, 1, {at_width(going, 1), no_node, no_node}, std::ssize(loops)});
    loops.push_back(std::move(loop));
}

Node Circuit::copy(Node node) {
    return append({Op::copy, operations[node].width, {node, no_node, no_node}, 0, low(node), high(node)});
}

void Circuit::roll_back(Node first) {
    for (; size() > first; operations.pop_back(), origins.pop_back()) {
        const Operation& last = operations.back();
        if (last.op == Op::emit) emissions.pop_back();
        if (last.op == Op::end_loop) loops.pop_back();
        known_.erase(last);
    }
}

}  // namespace whowins::rules::batch

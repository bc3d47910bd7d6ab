// Partial evaluation. A node is known if its operands are, or if one of them decides it. A truth that stays
// unknown is multiplied out into terms, down to comparisons of so few bits that every value can be tried.
#include "rules/batch/folder.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

#include "rules/floor_quotient.hpp"

namespace whowins::rules::batch {
namespace {

/// Testing more terms than this for one move would be no faster than running the circuit.
constexpr std::size_t most_terms = 512;
constexpr int most_bits_tried = 8;
/// Shared parts of a truth are multiplied out once for each use, which this keeps from running away.
constexpr std::size_t most_steps_for_terms = 20'000;

std::int64_t in_lane(std::uint64_t value, int width) {
    const int unused = 64 - 8 * width;
    return static_cast<std::int64_t>(value << unused) >> unused;
}

std::optional<Term> both_terms(Term left, const Term& right) {
    for (std::size_t word = 0; word < most_pattern_words; ++word) {
        if (((left.value[word] ^ right.value[word]) & left.mask[word] & right.mask[word]) != 0)
            return std::nullopt;
        left.mask[word] |= right.mask[word];
        left.value[word] |= right.value[word];
    }
    return left;
}

Term term_at(const KeyBits& position, const KeyBits& mask) {
    Term term{mask, position};
    for (std::size_t word = 0; word < most_pattern_words; ++word) term.value[word] &= mask[word];
    return term;
}

/// Counts upward in the bits of `mask`; false once they are all 0 again.
bool next_setting(KeyBits& position, const KeyBits& mask) {
    for (std::size_t word = 0; word < most_pattern_words; ++word) {
        const std::uint64_t counted = ((position[word] | ~mask[word]) + 1) & mask[word];
        position[word] = (position[word] & ~mask[word]) | counted;
        if (counted != 0) return true;
    }
    return false;
}

}  // namespace

KeyBits either_bits(KeyBits left, const KeyBits& right) {
    for (std::size_t word = 0; word < most_pattern_words; ++word) left[word] |= right[word];
    return left;
}

int count_bits(const KeyBits& bits) {
    int count = 0;
    for (const std::uint64_t word : bits) count += std::popcount(word);
    return count;
}

Folder::Folder(const Circuit& circuit)
    : circuit_(circuit),
      slices_(circuit.size()),
      folded_(circuit.size()),
      folded_at_(circuit.size()),
      tried_(circuit.size()),
      tried_at_(circuit.size()) {
    for (Node node = 0; node < circuit.size(); ++node) {
        const Operation& operation = circuit.operations[node];
        if (operation.op == Op::key_word) slices_[node] = {static_cast<std::size_t>(operation.detail), 0, 64};
        if (operation.op != Op::extract && operation.op != Op::shift_right_by && operation.op != Op::convert)
            continue;
        const Slice whole = slices_[operation.operands[0]];
        const int dropped = operation.op == Op::convert ? 0 : static_cast<int>(operation.detail);
        if (whole.count > dropped)
            slices_[node] = {whole.word, whole.shift + dropped,
                             std::min(whole.count - dropped, 8 * operation.width)};
    }
}

bool Folder::knows(Op op) { return op != Op::variable && op <= Op::no_move; }

void Folder::start(const KeyBits& position, const KeyBits& known) {
    position_ = position;
    known_ = known;
    assumed_.clear();
    forget();
}

void Folder::forget() {
    ++folding_;
    for (const auto& [truth, value] : assumed_) {
        folded_[truth] = {true, value ? 1 : 0};
        folded_at_[truth] = folding_;
    }
}

void Folder::assume(Node truth, bool value) {
    note_assumption(truth, value);
    forget();
}

void Folder::note_assumption(Node truth, bool value) {
    if (circuit_.is_constant(truth) || std::ranges::count(assumed_, std::pair(truth, value)) > 0) return;
    assumed_.emplace_back(truth, value);
    const Operation& operation = circuit_.operations[truth];
    if (joins_truths(truth, value ? Op::bit_and : Op::bit_or)) {
        note_assumption(operation.operands[0], value);
        note_assumption(operation.operands[1], value);
    } else if (joins_truths(truth, Op::bit_xor) && operation.operands[1] == Circuit::one) {
        note_assumption(operation.operands[0], !value);
    } else if (!fold(truth).is_known) {
        note_assumption(core_of(truth), value);
    }
}

bool Folder::joins_truths(Node node, Op op) const {
    const Operation& operation = circuit_.operations[node];
    const auto is_truth = [&](Node part) { return circuit_.low(part) >= 0 && circuit_.high(part) <= 1; };
    return operation.op == op && is_truth(operation.operands[0]) && is_truth(operation.operands[1]);
}

Node Folder::core_of(Node truth) {
    while (joins_truths(truth, Op::bit_and) || joins_truths(truth, Op::bit_or)) {
        const auto [left, right, unused] = circuit_.operations[truth].operands;
        if (fold(left).is_known == fold(right).is_known) break;
        truth = fold(left).is_known ? right : left;
    }
    return truth;
}

const Folder::Folded& Folder::fold(Node node) {
    if (folded_at_[node] != folding_) {
        folded_[node] = work_out(node);
        folded_at_[node] = folding_;
    }
    return folded_[node];
}

// A cell is read by masking a slice of the key, and depends on no other bit of that slice.
std::optional<Folder::Folded> Folder::read_field(const Operation& operation) const {
    if (operation.op != Op::bit_and || !circuit_.is_constant(operation.operands[1])) return std::nullopt;
    const Slice slice = slices_[operation.operands[0]];
    const auto mask = static_cast<std::uint64_t>(circuit_.low(operation.operands[1]));
    if (slice.count == 0 || static_cast<int>(std::bit_width(mask)) > slice.count) return std::nullopt;
    const std::uint64_t unknown = mask << slice.shift & ~known_[slice.word];
    Folded field{unknown == 0, static_cast<std::int64_t>(position_[slice.word] >> slice.shift & mask)};
    field.bits[slice.word] = field.is_known ? mask << slice.shift : unknown;
    return field;
}

Folder::Folded Folder::work_out(Node node) {
    const Operation& operation = circuit_.operations[node];
    if (const std::optional<Folded> field = read_field(operation)) return *field;
    if (operation.op == Op::key_word) {
        Folded word;
        word.bits[operation.detail] = ~known_[operation.detail];
        return word;
    }
    if (operation.op == Op::select && fold(operation.operands[2]).is_known)
        return fold(operation.operands[fold(operation.operands[2]).value != 0 ? 0 : 1]);
    Folded known{true};
    Folded unknown;
    std::array<std::int64_t, 3> values{};
    for (std::size_t index = 0; index < values.size() && operation.operands[index] != no_node; ++index) {
        const Folded& part = fold(operation.operands[index]);
        const bool decides = part.value == 0 ? operation.op == Op::bit_and || operation.op == Op::multiply
                                             : part.value == 1 && joins_truths(node, Op::bit_or);
        if (part.is_known && decides) return part;
        Folded& alike = part.is_known ? known : unknown;
        alike.bits = either_bits(alike.bits, part.bits);
        known.is_known = known.is_known && part.is_known;
        values[index] = part.value;
    }
    if (!known.is_known) return unknown;
    known.value = apply(operation, values, position_);
    return known;
}

// Known cells that a term rests on stay in it, so that the same term comes out for every move.
std::optional<Folder::Terms> Folder::terms_of(Node truth, bool value) {
    steps_left_ = most_steps_for_terms;
    return multiply_out(truth, value);
}

std::optional<Folder::Terms> Folder::multiply_out(Node truth, bool value) {
    if (steps_left_ == 0) return std::nullopt;
    --steps_left_;
    if (const Folded& folded = fold(truth); folded.is_known)
        return (folded.value != 0) == value ? Terms{term_at(position_, folded.bits)} : Terms();
    const auto [first, second, unused] = circuit_.operations[truth].operands;
    if (joins_truths(truth, Op::bit_xor) && second == Circuit::one) return multiply_out(first, !value);
    if (!joins_truths(truth, Op::bit_and) && !joins_truths(truth, Op::bit_or))
        return terms_by_trial(truth, value);
    std::optional<Terms> left = multiply_out(first, value);
    const std::optional<Terms> right = left ? multiply_out(second, value) : std::nullopt;
    if (!right) return std::nullopt;
    if (joins_truths(truth, Op::bit_or) == value) {
        left->insert(left->end(), right->begin(), right->end());
        return left->size() <= most_terms ? left : std::nullopt;
    }
    if (left->size() * right->size() > most_terms) return std::nullopt;
    Terms products;
    for (const Term& one : *left) {
        for (const Term& other : *right) {
            if (const std::optional<Term> product = both_terms(one, other)) products.push_back(*product);
        }
    }
    return products;
}

std::optional<Folder::Terms> Folder::terms_by_trial(Node truth, bool value) {
    const KeyBits open = fold(truth).bits;
    if (count_bits(open) > most_bits_tried) return std::nullopt;
    KeyBits position = position_;
    for (std::size_t word = 0; word < most_pattern_words; ++word) position[word] &= ~open[word];
    Terms terms;
    do {
        ++trial_;
        if ((try_out(truth, position) != 0) == value) terms.push_back(term_at(position, open));
    } while (next_setting(position, open));
    return terms;
}

std::int64_t Folder::try_out(Node node, const KeyBits& position) {
    if (fold(node).is_known) return fold(node).value;
    if (tried_at_[node] == trial_) return tried_[node];
    const Operation& operation = circuit_.operations[node];
    std::array<std::int64_t, 3> values{};
    for (std::size_t index = 0; index < values.size() && operation.operands[index] != no_node; ++index)
        values[index] = try_out(operation.operands[index], position);
    tried_at_[node] = trial_;
    return tried_[node] = apply(operation, values, position);
}

// As the kernels do it, for one lane.
std::int64_t Folder::apply(const Operation& operation, const std::array<std::int64_t, 3>& operands,
                           const KeyBits& position) const {
    const auto [a, b, condition] = operands;
    const auto x = static_cast<std::uint64_t>(a);
    const auto y = static_cast<std::uint64_t>(b);
    const std::int64_t detail = operation.detail;
    const std::uint64_t last_bit = operation.width == 8 ? 63 : 31;
    std::int64_t unused = 0;
    std::uint64_t result = 0;
    switch (operation.op) {
        case Op::constant: result = operation.low; break;
        case Op::key_word: result = position[detail]; break;
        case Op::no_move: result = 1; break;  // Only what happens without a legal move asks this.
        case Op::convert: result = x; break;
        case Op::extract: result = x >> detail; break;
        case Op::deposit: result = x + (y << detail); break;
        case Op::add: result = x + y; break;
        case Op::subtract: result = x - y; break;
        case Op::multiply: result = x * y; break;
        case Op::divide: result = b == 0 || b == -1 ? 0 - x : floor_quotient(a, b); break;
        case Op::bit_and: result = x & y; break;
        case Op::bit_or: result = x | y; break;
        case Op::bit_xor: result = x ^ y; break;
        case Op::shift_left: result = x << (y & last_bit); break;
        case Op::shift_right: result = a >> (y & last_bit); break;
        case Op::shift_left_by: result = x << (detail & last_bit); break;
        case Op::shift_right_by: result = a >> std::min<std::int64_t>(detail, 63); break;
        case Op::least: result = std::min(a, b); break;
        case Op::greatest: result = std::max(a, b); break;
        case Op::equal: return a == b ? 1 : 0;
        case Op::less: return a < b ? 1 : 0;
        case Op::select: return condition != 0 ? a : b;
        case Op::add_overflows: return __builtin_add_overflow(a, b, &unused) ? 1 : 0;
        case Op::subtract_overflows: return __builtin_sub_overflow(a, b, &unused) ? 1 : 0;
        case Op::multiply_overflows: return __builtin_mul_overflow(a, b, &unused) ? 1 : 0;
        case Op::lookup: {
            const std::vector<std::int64_t>& table = circuit_.tables[detail];
            return table[std::min<std::size_t>(static_cast<std::uint32_t>(x), table.size() - 1)];
        }
        default: assert(false && "no truth or whole number rests on such a node");
    }
    return in_lane(result, operation.width);
}

}  // namespace whowins::rules::batch

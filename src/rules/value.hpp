// The values that rules compute with, and their arithmetic.
#pragma once

#include <atomic>
#include <cassert>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "whowins/error.hpp"
#include "whowins/rational.hpp"

namespace whowins::rules {

constexpr std::int64_t nobody = -1;
constexpr std::uint64_t most_items = 10'000'000;

/// Any single value, in lowest terms with a positive denominator. Truth is 1 or 0; players and enum
/// values count from 0.
struct Fraction {
    std::int64_t numerator = 0;
    std::int64_t denominator = 1;

    [[nodiscard]] Rational rational() const { return {numerator, denominator}; }
    friend bool operator==(const Fraction&, const Fraction&) = default;
};

struct Value;

/// A shared pointer to a list's items. Rules make and drop small lists all the time, so each thread keeps a
/// few dropped ones to fill again, and seldom allocates.
class SharedItems {
public:
    SharedItems() = default;
    [[gnu::always_inline]] SharedItems(const SharedItems& other) noexcept : node_(other.node_) {
        if (node_ != nullptr) node_->owners.fetch_add(1, std::memory_order_relaxed);
    }
    SharedItems(SharedItems&& other) noexcept : node_(std::exchange(other.node_, nullptr)) {}
    [[gnu::always_inline]] SharedItems& operator=(SharedItems other) noexcept {
        std::swap(node_, other.node_);
        return *this;
    }
    [[gnu::always_inline]] ~SharedItems() {
        if (node_ != nullptr) release(node_);
    }
    static SharedItems empty_list();

    explicit operator bool() const { return node_ != nullptr; }
    [[nodiscard]] std::vector<Value>* get() const { return node_ != nullptr ? &node_->items : nullptr; }
    std::vector<Value>& operator*() const { return node_->items; }
    std::vector<Value>* operator->() const { return &node_->items; }
    [[nodiscard]] bool is_shared() const { return node_->owners.load(std::memory_order_acquire) > 1; }

private:
    struct Node {
        std::vector<Value> items;
        std::atomic<std::size_t> owners;  // Threads share the rules' constants.
        Node* next_spare;
    };
    struct Spares;

    static void release(Node* node) noexcept;

    Node* node_ = nullptr;
};

/// A single value, a list, or a range. Copies of a list share its items until one is changed.
struct Value {
    Fraction number;  ///< For a range, its two ends.
    SharedItems items;
    bool is_range = false;

    Value() = default;
    Value(Fraction number) : number(number) {}
    static Value list(std::vector<Value> items);
    static Value empty_list() {
        Value value;
        value.items = SharedItems::empty_list();
        return value;
    }
    static Value range(std::int64_t low, std::int64_t high) {
        Value value(Fraction{low, high});
        value.is_range = true;
        return value;
    }

    [[nodiscard]] bool is_list() const { return is_range || items; }
    [[nodiscard]] std::int64_t low() const { return number.numerator; }
    [[nodiscard]] std::int64_t high() const { return number.denominator; }
    /// Saturates for the one range whose size is 2^64.
    [[nodiscard, gnu::always_inline]] std::uint64_t size() const {
        assert(is_list());
        if (!is_range) return items->size();
        if (high() < low()) return 0;
        const std::uint64_t spread = static_cast<std::uint64_t>(high()) - low();
        return spread + 1 == 0 ? spread : spread + 1;
    }
    [[nodiscard, gnu::always_inline]] Value at(std::uint64_t index) const {
        assert(index < size());
        return is_range ? Value(Fraction{static_cast<std::int64_t>(low() + index)}) : (*items)[index];
    }
    /// For a list that no other value shares.
    [[gnu::always_inline]] void add(Value&& item) {
        assert(items && !items.is_shared());
        items->push_back(std::move(item));
    }
    /// The items, as a list that no other value shares.
    std::vector<Value>& own_items();
};

bool operator==(const Value& left, const Value& right);
/// The order of `sorted`: lists compare item by item.
bool comes_before(const Value& left, const Value& right);

enum class Operator : std::uint8_t {
    bit_or,
    bit_xor,
    bit_and,
    shift_left,
    shift_right,
    add,
    subtract,
    multiply,
    divide,
    floor_divide,
    modulo,
    power,
    equal,
    unequal,
    less,
    at_most,
    greater,
    at_least,
    in,
    not_in,
};

/// What went wrong in an operation. The evaluator adds the place.
struct Fault {
    std::string message;
    std::string hint{};
    ErrorCode code = ErrorCode::bad_input;
};

/// Python's arithmetic on 64-bit parts. Throws a `Fault` rather than give a wrong result.
Fraction calculate(Operator operation, Fraction left, Fraction right);

template <class Whole>
[[gnu::always_inline]] inline bool compare_wholes(Operator relation, Whole first, Whole second) {
    switch (relation) {
        case Operator::less: return first < second;
        case Operator::at_most: return first <= second;
        case Operator::greater: return first > second;
        case Operator::at_least: return first >= second;
        case Operator::unequal: return first != second;
        default: return first == second;
    }
}

bool compare_fractions(Operator relation, Fraction left, Fraction right);

[[gnu::always_inline]] inline bool compare(Operator relation, Fraction left, Fraction right) {
    return left.denominator == right.denominator ? compare_wholes(relation, left.numerator, right.numerator)
                                                 : compare_fractions(relation, left, right);
}

Fraction greatest_common_divisor(Fraction left, Fraction right);
/// Throws a `Fault` if a list may not be this long.
void require_list_size(std::uint64_t size);

}  // namespace whowins::rules

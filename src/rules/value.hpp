// The values that rules compute with, and their arithmetic.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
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

/// A single value, a list, or a range. Copies of a list share its items until one is changed.
struct Value {
    Fraction number;  ///< For a range, its two ends.
    std::shared_ptr<std::vector<Value>> items;
    bool is_range = false;

    Value() = default;
    Value(Fraction number) : number(number) {}
    static Value list(std::vector<Value> items);
    static Value range(std::int64_t low, std::int64_t high);

    [[nodiscard]] bool is_list() const { return is_range || items; }
    [[nodiscard]] std::int64_t low() const { return number.numerator; }
    [[nodiscard]] std::int64_t high() const { return number.denominator; }
    /// Saturates for the one range whose size is 2^64.
    [[nodiscard]] std::uint64_t size() const;
    [[nodiscard]] Value at(std::uint64_t index) const {
        return is_range ? Value(Fraction{static_cast<std::int64_t>(low() + index)}) : (*items)[index];
    }
    /// The items, as a list that no other value shares.
    std::vector<Value>& own_items();
};

bool operator==(const Value& left, const Value& right);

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
bool compare(Operator relation, Fraction left, Fraction right);
Fraction greatest_common_divisor(Fraction left, Fraction right);
/// Throws a `Fault` if a list may not be this long.
void require_list_size(std::uint64_t size);

}  // namespace whowins::rules

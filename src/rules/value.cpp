#include "rules/value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "rules/floor_quotient.hpp"

namespace whowins::rules {
namespace {

using Wide = __int128;

[[noreturn]] void overflow() {
    throw Fault{"overflow: the result does not fit in 64 bits",
                "keep numbers, and both parts of fractions, below 2 ** 63"};
}

bool fits(Wide number) { return static_cast<std::int64_t>(number) == number; }

std::int64_t narrow(Wide number) {
    if (!fits(number)) overflow();
    return static_cast<std::int64_t>(number);
}

Wide common_divisor(Wide left, Wide right) {
    left = left < 0 ? -left : left;
    right = right < 0 ? -right : right;
    while (!fits(left) || !fits(right)) {
        if (right == 0) return left;
        left = std::exchange(right, left % right);
    }
    return std::gcd(static_cast<std::int64_t>(left), static_cast<std::int64_t>(right));
}

void require_divisor(Wide divisor) {
    if (divisor == 0) throw Fault{"division by zero", "test the divisor first"};
}

Fraction reduced(Wide numerator, Wide denominator) {
    if (denominator == 1) return {narrow(numerator)};
    require_divisor(denominator);
    const Wide common = common_divisor(numerator, denominator) * (denominator < 0 ? -1 : 1);
    return {narrow(numerator / common), narrow(denominator / common)};
}

Wide whole_quotient(Wide dividend, Wide divisor) {
    require_divisor(divisor);
    return floor_quotient(dividend, divisor);
}

std::int64_t whole_power(std::int64_t base, std::int64_t exponent) {
    if (exponent < 0) throw Fault{fmt::format("the exponent {} is negative", exponent), "write 1 / x ** n"};
    std::int64_t result = 1;
    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2 == 1) result = narrow(Wide{result} * base);
        if (exponent > 1) base = narrow(Wide{base} * base);
    }
    return result;
}

std::int64_t shift(std::int64_t number, std::int64_t places, bool left) {
    if (places < 0) throw Fault{fmt::format("cannot shift by {} places", places), "shift the other way"};
    if (!left) return number >> std::min<std::int64_t>(places, 63);
    return narrow(Wide{number} << std::min<std::int64_t>(places, 64));
}

}  // namespace

/// The lists that a thread has dropped. This has no destructor, so that a `Value` may outlive its thread.
struct SharedItems::Spares {
    static constexpr std::size_t most_lists = 256;
    static constexpr std::size_t longest = 256;

    static Spares& of_this_thread() {
        static thread_local constinit Spares spares;
        return spares;
    }

    /// Starts keeping lists, until the thread ends.
    void open() {
        struct Closer {
            ~Closer() {
                Spares& spares = of_this_thread();
                spares.room = 0;
                while (spares.first != nullptr) delete std::exchange(spares.first, spares.first->next_spare);
            }
        };
        static thread_local const Closer closer;
        room = most_lists;
        was_opened = true;
    }

    Node* first = nullptr;
    std::size_t room = 0;
    bool was_opened = false;
};

SharedItems SharedItems::empty_list() {
    Spares& spares = Spares::of_this_thread();
    SharedItems made;
    if (spares.first == nullptr) {
        if (!spares.was_opened) spares.open();
        made.node_ = new Node{};
    } else {
        made.node_ = std::exchange(spares.first, spares.first->next_spare);
        ++spares.room;
    }
    made.node_->owners.store(1, std::memory_order_relaxed);
    return made;
}

void SharedItems::release(Node* node) noexcept {
    // The only owner can skip the costly atomic step.
    if (node->owners.load(std::memory_order_acquire) > 1 &&
        node->owners.fetch_sub(1, std::memory_order_acq_rel) > 1)
        return;
    node->items.clear();
    Spares& spares = Spares::of_this_thread();
    if (spares.room == 0 || node->items.capacity() > Spares::longest) {
        delete node;
        return;
    }
    node->next_spare = std::exchange(spares.first, node);
    --spares.room;
}

Value Value::list(std::vector<Value> items) {
    Value value = empty_list();
    *value.items = std::move(items);
    return value;
}

std::vector<Value>& Value::own_items() {
    if (is_range || items.is_shared()) {
        require_list_size(size());
        Value copy = empty_list();
        copy.items->reserve(size());
        for (std::uint64_t index = 0; index < size(); ++index) copy.items->push_back(at(index));
        *this = std::move(copy);
    }
    return *items;
}

bool operator==(const Value& left, const Value& right) {
    if (!left.is_list()) return left.number == right.number;
    if (left.size() != right.size()) return false;
    if (left.items && right.items) return *left.items == *right.items;
    if (left.is_range && right.is_range) return left.size() == 0 || left.number == right.number;
    for (std::uint64_t index = 0; index < left.size(); ++index) {
        if (!(left.at(index) == right.at(index))) return false;
    }
    return true;
}

bool comes_before(const Value& left, const Value& right) {
    if (!left.is_list()) return compare(Operator::less, left.number, right.number);
    for (std::uint64_t index = 0; index < std::min(left.size(), right.size()); ++index) {
        if (!(left.at(index) == right.at(index))) return comes_before(left.at(index), right.at(index));
    }
    return left.size() < right.size();
}

Fraction calculate(Operator operation, Fraction left, Fraction right) {
    // Both over the same denominator.
    const Wide first = Wide{left.numerator} * right.denominator;
    const Wide second = Wide{right.numerator} * left.denominator;
    const Wide denominator = Wide{left.denominator} * right.denominator;
    switch (operation) {
        case Operator::add: return reduced(first + second, denominator);
        case Operator::subtract: return reduced(first - second, denominator);
        case Operator::multiply: return reduced(Wide{left.numerator} * right.numerator, denominator);
        case Operator::divide: return reduced(first, second);
        case Operator::floor_divide: return {narrow(whole_quotient(first, second))};
        case Operator::modulo: return reduced(first - whole_quotient(first, second) * second, denominator);
        case Operator::power:
            return {whole_power(left.numerator, right.numerator),
                    whole_power(left.denominator, right.numerator)};
        case Operator::bit_or: return {left.numerator | right.numerator};
        case Operator::bit_xor: return {left.numerator ^ right.numerator};
        case Operator::bit_and: return {left.numerator & right.numerator};
        case Operator::shift_left: return {shift(left.numerator, right.numerator, true)};
        case Operator::shift_right: return {shift(left.numerator, right.numerator, false)};
        default: return {compare(operation, left, right) ? 1 : 0};
    }
}

bool compare_fractions(Operator relation, Fraction left, Fraction right) {
    return compare_wholes(relation, Wide{left.numerator} * right.denominator,
                          Wide{right.numerator} * left.denominator);
}

Fraction greatest_common_divisor(Fraction left, Fraction right) {
    return {narrow(common_divisor(left.numerator, right.numerator))};
}

void require_list_size(std::uint64_t size) {
    if (size <= most_items) return;
    throw Fault{fmt::format("this list has more than the limit of {} items", with_commas(most_items)),
                "loop over a range instead of building a list", ErrorCode::limit};
}

}  // namespace whowins::rules

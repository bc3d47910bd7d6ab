// A move generator as a list of operations on columns, one lane a position. Each node knows the range
// of its values, which folds constants, picks the narrowest lanes, and rules out most overflows.
// Arithmetic wraps; `overflows` tells where that happens.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

namespace whowins::rules::batch {

using Node = std::int32_t;
constexpr Node no_node = -1;

enum class Op : std::uint8_t {
    // Inputs
    constant,
    key_word,
    live,
    no_move,
    // Kernels
    convert,
    add,
    subtract,
    multiply,
    divide,
    bit_and,
    bit_or,
    bit_xor,
    shift_left,
    shift_right,
    shift_left_by,
    shift_right_by,
    least,
    greatest,
    equal,
    less,
    select,
    lookup,
    add_overflows,
    subtract_overflows,
    multiply_overflows,
    // Effects and control
    fail,
    emit,
    end_move,
    begin_region,
    end_region,
    begin_loop,
    end_loop,
};

struct Operation {
    Op op = Op::constant;
    int width = 1;  ///< Bytes a lane.
    std::array<Node, 3> operands{no_node, no_node, no_node};
    std::int64_t detail = 0;  ///< The word, shift, table or outcome, as the operation needs.
    std::int64_t low = 0;
    std::int64_t high = 0;

    friend bool operator==(const Operation&, const Operation&) = default;
};

struct Ratio {
    Node numerator = no_node;
    Node denominator = no_node;  ///< Positive.

    friend auto operator<=>(const Ratio&, const Ratio&) = default;
};

/// The columns of one outcome.
struct Emission {
    bool ends = false;
    Node sort = no_node;  ///< An ending's kind + 8 × its player; otherwise flips + 2 × the advance in rank.
    Ratio probability{};  ///< No nodes when it is 1.
    std::vector<Ratio> earnings{};
    std::vector<Node> next{};

    /// Calls `visit` with a reference to each node.
    template <class Self, class Visit>
    static void for_each_node(Self& self, const Visit& visit) {
        visit(self.sort);
        if (self.probability.numerator != no_node) {
            visit(self.probability.numerator);
            visit(self.probability.denominator);
        }
        for (auto& amount : self.earnings) {
            visit(amount.numerator);
            visit(amount.denominator);
        }
        for (auto& word : self.next) visit(word);
    }
};

/// Thrown when rules unroll to more than is worth running.
struct TooLarge {};

class Circuit {
public:
    Circuit();

    static constexpr Node zero = 0;
    static constexpr Node one = 1;

    [[nodiscard]] std::int64_t low(Node node) const { return operations[node].low; }
    [[nodiscard]] std::int64_t high(Node node) const { return operations[node].high; }
    [[nodiscard]] bool is_constant(Node node) const { return low(node) == high(node); }

    Node constant(std::int64_t value);
    Node input(Op op, std::int64_t high, std::int64_t detail = 0);
    /// The same values, trusted to lie in a range. Lanes where they do not must go unused.
    Node assume(Node node, std::int64_t low, std::int64_t high);

    Node add(Node left, Node right);
    Node subtract(Node left, Node right);
    Node multiply(Node left, Node right);
    Node overflows(Op op, Node left, Node right);
    Node divide(Node left, Node right);  ///< Both round down.
    Node modulo(Node left, Node right);
    Node bitwise(Op op, Node left, Node right);
    Node power_of_two(Node exponent);          ///< For 0 to 62.
    Node shift_right(Node left, Node places);  ///< By 0 to 63.
    Node least(Node left, Node right);
    Node greatest(Node left, Node right);
    Node equal(Node left, Node right);
    Node less(Node left, Node right);
    Node select(Node condition, Node chosen, Node otherwise);
    Node lookup(const std::vector<std::int64_t>& table, Node index);

    Node both(Node left, Node right) { return bitwise(Op::bit_and, left, right); }
    Node either(Node left, Node right) { return bitwise(Op::bit_or, left, right); }
    Node negation(Node truth) { return bitwise(Op::bit_xor, truth, one); }
    Node truth(Node number) {
        return low(number) >= 0 && high(number) <= 1 ? number : negation(equal(number, zero));
    }

    /// Leaves these lanes to the plain evaluator.
    void fail(Node lanes);
    void emit(Node lanes, Emission emission);
    void end_move(Node lanes, bool stuck);
    /// A region is skipped when none of its lanes is set; what it computed is then arbitrary.
    void begin_region(Node lanes);
    void end_region();
    /// Repeats the region that follows until it is skipped. Gives the count of turns so far.
    Node begin_loop(std::int64_t most_turns);
    void end_loop();

    /// Counts work against a budget, and throws `TooLarge` past it.
    void charge(std::size_t work);

    std::vector<Operation> operations;
    std::vector<Emission> emissions;
    std::vector<std::vector<std::int64_t>> tables;

private:
    using Wide = __int128;
    struct Range {
        Wide low;
        Wide high;
    };
    struct Hash {
        std::size_t operator()(const Operation& operation) const;
    };

    Node intern(const Operation& operation);
    Node append(const Operation& operation);
    Node at_width(Node node, int width);
    Node make(Op op, Range range, int width, Node left, Node right, std::int64_t detail = 0);
    [[nodiscard]] Range range_of(Op op, Node left, Node right) const;
    [[nodiscard]] int width_of(Node node) const;
    /// A node as another plus a constant.
    [[nodiscard]] std::pair<Node, std::int64_t> split_offset(Node node) const;
    [[nodiscard]] Node unconverted(Node node) const;
    void forget_scope();

    std::unordered_map<Operation, Node, Hash> known_;
    std::map<std::vector<std::int64_t>, std::int64_t> known_tables_;
    std::vector<Node> scopes_;  ///< The first node of each open region.
    std::vector<Node> scoped_;
    std::size_t work_ = 0;
};

}  // namespace whowins::rules::batch

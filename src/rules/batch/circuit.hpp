// A move generator as a list of operations on columns, one lane a position. Each node knows the range
// of its values, which folds constants, picks the narrowest lanes, and rules out most overflows.
// Arithmetic wraps; `overflows` tells where that happens. Only effects and control keep their order: a
// `Schedule` decides where everything else is computed.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <unordered_map>
#include <vector>

namespace whowins::rules::batch {

using Node = std::int32_t;
constexpr Node no_node = -1;

enum class Op : std::uint8_t {
    // Inputs
    constant,
    key_word,
    variable,  ///< Of the loop `detail`; it starts as its operand.
    // Kernels
    convert,
    extract,  ///< The bytes of a word from the bit `detail` up.
    deposit,  ///< A word, plus a narrower number shifted up by `detail`.
    ratio,    ///< A quotient as a double.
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
    // Two operations on bytes at once, which only `fuse` makes
    xor_and,  ///< The first operand is taken `xor detail`, as in `not a and b`.
    and_and,
    and_or,
    or_or,
    // Effects and control
    no_move,
    copy,
    fail,
    emit,
    end_move,
    recall,
    begin_region,
    end_region,
    begin_loop,
    end_loop,
};

inline bool keeps_its_place(Op op) { return op >= Op::no_move; }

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
    struct Amount {
        Ratio fraction{};
        Node real = no_node;  ///< None for a constant.
    };

    bool ends = false;
    bool stuck = false;
    bool is_certain = false;
    Node sort = no_node;  ///< An ending's kind + 8 × its player; otherwise flips + 2 × the advance in rank.
    std::vector<Amount> amounts{};  ///< The probability, then any earnings.
    std::vector<Node> next{};
};

struct Loop {
    /// How many steps of the plain evaluator a turn may stand for; 0 if each turn makes another outcome.
    std::size_t steps = 0;
    std::vector<std::pair<Node, Node>> carries{};  ///< Each variable, and what it is in the next turn.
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
    Node key_word(std::size_t word);
    /// The lanes that have had no move so far.
    Node no_move();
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
    Node extract(Node word, int shift, int width);
    Node deposit(Node word, Node part, int shift);
    Node ratio(Ratio fraction);
    /// Whether one truth was made by adding conditions to another.
    [[nodiscard]] bool implies(Node narrow, Node wide) const;
    /// The same values in the lanes where `truth` holds, with the bounds that it puts on them.
    Node narrowed(Node node, Node truth);
    /// The `limit` of a truth that was made as `less(constant, limit)`, or no node.
    [[nodiscard]] Node limit_of(Node truth) const;

    Node both(Node left, Node right) { return bitwise(Op::bit_and, left, right); }
    Node either(Node left, Node right) { return bitwise(Op::bit_or, left, right); }
    Node negation(Node truth) { return bitwise(Op::bit_xor, truth, one); }
    Node truth(Node number) {
        return low(number) >= 0 && high(number) <= 1 ? number : negation(equal(number, zero));
    }

    /// Gives up on these lanes. With `is_guess`, the rules may be right and only need more room.
    void fail(Node lanes, bool is_guess = false);
    void emit(Node lanes, Emission emission);
    void end_move(Node lanes);
    /// Makes a rule's moves from memory; see `Recall`.
    void recall(std::size_t rule);
    /// A region is skipped when none of its lanes is set. Nothing but effects comes out of it.
    void begin_region(Node lanes);
    void end_region();
    /// A loop takes its first turn if one of `lanes` is set, and another while one of `going` is.
    Node begin_loop(Node lanes);
    Node variable(Node loop, Node first, std::int64_t low, std::int64_t high);
    void end_loop(Node going, Loop loop);
    /// The node as it is at this point, which for a variable after its loop is its last value.
    Node copy(Node node);

    /// Takes back everything from this node on.
    void roll_back(Node first);
    [[nodiscard]] Node size() const { return static_cast<Node>(operations.size()); }
    /// Counts work, and throws `TooLarge` once it passes `most_work`.
    void charge(std::size_t more);

    std::vector<Operation> operations;
    std::vector<Emission> emissions;
    std::vector<Loop> loops;
    std::vector<std::vector<std::int64_t>> tables;
    std::vector<std::uint32_t> origins;  ///< For each node, where in the text of the rules it arose.
    std::uint32_t origin = 0;            ///< That of the next nodes.
    bool has_doubts = false;             ///< Some lanes may be given up though the rules are right there.
    std::size_t work = 0;
    std::size_t most_work = ~std::size_t{0};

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
    [[nodiscard]] std::set<Node> conditions_of(Node truth) const;
    /// A node as another plus a constant.
    [[nodiscard]] std::pair<Node, std::int64_t> split_offset(Node node) const;
    [[nodiscard]] Node unconverted(Node node) const;

    std::unordered_map<Operation, Node, Hash> known_;
    std::map<std::vector<std::int64_t>, std::int64_t> known_tables_;
};

}  // namespace whowins::rules::batch

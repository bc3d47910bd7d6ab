// The tree of a rules file. The parser builds it from the kinds marked "as written"; the checker
// makes a typed copy in which every name is resolved.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/source.hpp"
#include "rules/value.hpp"

namespace whowins::rules {

struct Type {
    /// `unknown` fits anywhere: the items of `[]`, or a parameter of a `def` that is not yet called.
    enum class Base : std::uint8_t { unknown, nothing, boolean, whole, fraction, player, enumeration };
    Base base = Base::unknown;
    int enumeration = 0;
    int depth = 0;  ///< 1 for a list or range, 2 for a list of lists.

    [[nodiscard]] bool is_unknown() const { return base == Base::unknown && depth == 0; }
    [[nodiscard]] bool is(Base other) const { return depth == 0 && base == other; }
    [[nodiscard]] bool is_whole() const { return is_unknown() || is(Base::boolean) || is(Base::whole); }
    [[nodiscard]] bool is_number() const { return is_whole() || is(Base::fraction); }
    [[nodiscard]] Type item() const { return {base, enumeration, depth > 0 ? depth - 1 : 0}; }
    [[nodiscard]] Type list() const { return {base, enumeration, depth + 1}; }
    friend auto operator<=>(const Type&, const Type&) = default;
};

enum class Builtin : std::uint8_t {
    any,
    all,
    sum,
    first_place,  ///< `min`, for the places at which a list's `index` finds its item.
    min,
    max,
    len,
    abs,
    gcd,
    lcm,
    not_negative,  ///< Its argument, which is a slice's bound.
    isqrt,
    popcount,
    comb,
    sorted,
    reversed,
    transposed,
    rotated,
    random,
    weighted,
    chance,
    dice,
    win,
    lose,
    draw,
    earn,
    end,
    again,
    next,
    discount,
    reveal,
};

/// What running a piece of the rules may do, as a set of bits.
enum Effect : std::uint8_t {
    reads_position = 1,
    changes_position = 2,  ///< Or earns, discounts, reveals, or sets who moves next.
    draws_chance = 4,
    ends_game = 8,
    acts = changes_position | draws_chance | ends_game,
};

/// The one or more names that a `for` binds.
struct Targets {
    std::vector<Span> names;
    int first_slot = 0;  ///< Their local slots follow one another.
};

struct Expression {
    enum class Kind : std::uint8_t {
        name,      ///< As written.
        call,      ///< As written: `word` and the arguments.
        constant,  ///< `value`.
        local,     ///< The slot `index`.
        state,     ///< The variable `index`, and as many subscripts as are given.
        me,
        other,
        function,   ///< The function `index` and the arguments.
        builtin,    ///< The built-in `index` and the arguments.
        subscript,  ///< A list and an index.
        negate,     ///< As written.
        slice,      ///< As written: a list and two bounds.
        method,     ///< As written: `word`, a list and an item.
        logical_not,
        logical_and,  ///< Two or more operands; chains are flat so that a long one is not deep.
        logical_or,
        arithmetic,  ///< Left to right, with `operators` between the operands.
        comparison,  ///< Likewise.
        choice,      ///< The condition, then the two values.
        range,
        list,
        comprehension,  ///< `for` and `if` clauses, then the item.
        generator,      ///< The same without square brackets: `any` and `all` stop it early.
        for_clause,     ///< `targets` over the operand.
    };

    Kind kind = Kind::constant;
    std::uint8_t effects = 0;
    int index = 0;
    Span span{};
    Span word{};
    Type type{};
    Value value{};
    std::vector<Expression> operands{};
    std::vector<Operator> operators{};
    Targets targets{};
    Value sorted{};  ///< For a long constant list after `in`, its items in order.
};

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
    enum class Kind : std::uint8_t {
        let,         ///< `targets` and one value, which is unpacked if they are several.
        assign,      ///< `places`, and likewise.
        update,      ///< One place, `operation` and one value.
        branch,      ///< A block for each condition, and one more for `else`.
        for_loop,    ///< `targets`, the list and the block.
        while_loop,  ///< The condition and the block.
        break_loop,
        continue_loop,
        give_back,  ///< `return`, with or without a value.
        evaluate,
        pass,
    };

    Kind kind = Kind::pass;
    Operator operation = Operator::add;
    Span span{};
    Targets targets{};
    std::vector<Expression> places{};
    std::vector<Expression> values{};
    std::vector<Block> blocks{};
    std::uint8_t effects = 0;
    std::vector<int> changed_slots{};  ///< The locals that it may set, and that outlive it.
};

struct Declaration {
    enum class Kind : std::uint8_t {
        players,
        zero_sum,
        param,
        constant,
        enumeration,
        require,
        state,
        def,
        setup,
        move,
        stuck,
        prefer,
        at_least,
        symmetry,
    };

    Kind kind = Kind::players;
    Span name{};                        ///< Or the keyword, where there is no name.
    std::vector<Span> names{};          ///< Players, enum values, parameters, or a requirement's message.
    std::vector<Expression> heading{};  ///< A move's `for` clauses; a variable's sizes, then its type.
    std::optional<Expression> value{};  ///< A value, a requirement, a guard or a hint.
    Block body{};
    bool is_secret = false;
    bool is_together = false;
    std::vector<Expression> seen_by{};
};

}  // namespace whowins::rules

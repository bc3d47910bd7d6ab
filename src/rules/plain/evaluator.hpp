// The plain evaluator: a walk over the typed tree, one position at a time. It defines what rules
// mean, and writes every run-time error.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/watch.hpp"
#include "rules/plain/chance.hpp"
#include "rules/plain/merging.hpp"
#include "rules/program.hpp"

namespace whowins::rules {

constexpr std::uint64_t most_steps = 100'000'000;

class Evaluator {
public:
    Evaluator(const Program& program, Watch& watch)
        : last_assigned(program.variables.size()), program_(program), watch_(watch), locals_(program.slots) {}

    [[gnu::always_inline]] Value value(const Expression& expression) {
        return expression.type.depth == 0 ? Value(number(expression)) : list_value(expression);
    }

    /// Calls `visit` with the arguments of each legal move of this rule, in written order.
    void for_each_move(const MoveRule& rule, const std::function<void(const std::vector<Value>&)>& visit);
    /// Gives a rule's arguments their values before its body runs. Those of a `together` move are its
    /// `choices`.
    void bind(const MoveRule& rule, const std::vector<Value>& arguments);
    /// The value of an expression that stands alone, as a hint does.
    Value lone_value(const Expression& expression, Chance* chance = nullptr);
    /// Runs a body along the current path of `chance`, changing the members below.
    void run_body(const Block& body, Chance& chance);

    std::vector<std::uint64_t> places;  ///< While a move is visited, where each argument is in its list.
    std::vector<std::int64_t> cells;
    int me = 0;
    int next = 0;
    Ending ending;
    std::vector<Rational> earnings;  ///< Each counted by the discount at its time.
    Rational discount = 1;
    std::vector<Reveal> reveals;       ///< None unless the game has secrets.
    std::vector<Span> last_assigned;   ///< For each variable, so that a range error can point there.
    MergingBudget* merging = nullptr;  ///< If set, paths of chance are merged as they run.

private:
    struct GameOver {};  ///< Leaves an expression in which a function ended the game.

    /// Cells of a variable, once `level` subscripts are known.
    struct Cells {
        std::size_t first;
        std::size_t level;
    };

    /// A loop over the items of a list.
    struct Walk {
        const Expression& list;
        Span span;
        bool merges;
        std::span<const int> changed_slots{};
        Value* total = nullptr;  ///< What the caller gathers from turn to turn.
        bool in_any_order = false;
    };

    // Expressions. Most of a run goes on calls, so the commonest kinds are told apart in the caller.
    [[gnu::always_inline]] Fraction number(const Expression& expression) {
        using Kind = Expression::Kind;
        if (expression.kind == Kind::constant) return expression.value.number;
        if (expression.kind == Kind::local) return locals_[expression.index].number;
        if (expression.kind == Kind::arithmetic) return arithmetic(expression);
        if (expression.kind == Kind::state) return {cell(expression)};
        return other_number(expression);
    }
    [[gnu::always_inline]] std::int64_t whole(const Expression& expression) {
        return number(expression).numerator;
    }
    [[gnu::always_inline]] bool truth(const Expression& expression) {
        return expression.kind == Expression::Kind::comparison ? comparison(expression)
                                                               : whole(expression) != 0;
    }
    /// Like `value`, but without copying what is already stored.
    [[gnu::always_inline]] const Value& peek(const Expression& expression, Value& scratch) {
        if (expression.kind == Expression::Kind::local) return locals_[expression.index];
        if (expression.kind == Expression::Kind::constant) return expression.value;
        return expression.kind == Expression::Kind::subscript ? peek_item(expression, scratch)
                                                              : scratch = value(expression);
    }
    Fraction other_number(const Expression& expression);
    Value list_value(const Expression& expression);
    const Value& peek_item(const Expression& item, Value& scratch);
    std::int64_t cell(const Expression& state);
    [[gnu::always_inline]] Cells locate(const Expression& state) {
        const Variable& variable = program_.variables[state.index];
        std::size_t offset = 0;
        std::size_t level = 0;
        for (const Expression& subscript : state.operands) {
            const std::size_t size = variable.sizes[level++];
            offset = offset * size + index_within(subscript, whole(subscript), size);
        }
        if (state.type.depth > 0 && level > 0) offset *= variable.stride(level - 1);
        return {variable.first_cell + offset, level};
    }
    [[nodiscard]] std::uint64_t index_within(const Expression& subscript, std::int64_t index,
                                             std::uint64_t size) const {
        if (index < 0 || static_cast<std::uint64_t>(index) >= size) fail_index(subscript, index, size);
        return index;
    }
    [[noreturn]] void fail_index(const Expression& subscript, std::int64_t index, std::uint64_t size) const;
    [[nodiscard, gnu::always_inline]] Fraction operate(Operator operation, Fraction left, Fraction right,
                                                       Span span) const {
        if (left.denominator == 1 && right.denominator == 1) {
            // The usual cases, which need no wider numbers.
            const std::int64_t first = left.numerator;
            const std::int64_t second = right.numerator;
            std::int64_t result = 0;
            if (operation == Operator::add && !__builtin_add_overflow(first, second, &result))
                return {result};
            if (operation == Operator::subtract && !__builtin_sub_overflow(first, second, &result))
                return {result};
            if (operation == Operator::multiply && !__builtin_mul_overflow(first, second, &result))
                return {result};
            if (operation == Operator::modulo && first >= 0 && second > 0) return {first % second};
            if (operation == Operator::floor_divide && first >= 0 && second > 0) return {first / second};
        }
        return operate_in_full(operation, left, right, span);
    }
    [[nodiscard]] Fraction operate_in_full(Operator operation, Fraction left, Fraction right,
                                           Span span) const;
    [[gnu::always_inline]] Fraction operate_on(const Expression& chain, std::size_t index, Fraction left) {
        const Expression& operand = chain.operands[index + 1];
        return operate(chain.operators[index], left, number(operand), {chain.span.begin, operand.span.end});
    }
    Fraction arithmetic(const Expression& chain);
    Fraction long_arithmetic(const Expression& chain);
    Value list_arithmetic(const Expression& chain);
    void extend(Value& list, const Value& added, std::uint64_t times, Span span);
    bool comparison(const Expression& chain);
    bool any_comparison(const Expression& chain);
    Value call_for_value(const Expression& call);
    Flow call(const Expression& call);

    // Built-in functions
    Value builtin(const Expression& call);
    Fraction aggregate(const Expression& call);
    Value transposed(const Value& rows, Span span);
    Ending prize_for(const Expression& call);
    void apply_discount(const Expression& call);
    Flow act(const Expression& call);
    int player(const Expression& call, std::size_t arguments_when_named);
    template <class Visit>
    Flow for_each_item(const Expression& list, Value& total, bool in_any_order, const Visit& visit);
    template <class Visit>
    Flow run_clauses(const Expression& comprehension, std::size_t clause, Value& total, const Visit& visit);
    Value build_list(const Expression& list);

    // Statements
    Flow run(std::span<const Statement> block);
    [[gnu::always_inline]] inline Flow run(const Statement& statement);
    Flow run_for(const Statement& loop);
    Flow run_while(const Statement& loop);
    void assign(const Statement& statement);
    void assign(const Expression& place, Value assigned, Span span);
    void update(const Statement& statement);
    Value& local_place(const Expression& place);
    void store(const Expression& place, const Value& stored, std::size_t level, std::size_t& cell);
    [[gnu::always_inline]] void bind(const Targets& targets, Value&& item) {
        if (targets.names.size() > 1) return unpack(targets, item);
        locals_[targets.first_slot] = std::move(item);
    }
    void unpack(const Targets& targets, const Value& item);
    void enumerate(const MoveRule& rule, std::vector<Value>& arguments,
                   const std::function<void(const std::vector<Value>&)>& visit);

    // Merging; see merging.hpp
    [[nodiscard]] bool merges(std::uint8_t effects) const {
        return merging != nullptr && (effects & draws_chance) != 0;
    }
    Flow merge(std::uint64_t rounds, const std::vector<Value*>& variables,
               const std::function<Flow(std::uint64_t)>& round);
    Flow merge_walk(const Walk& walk, const std::function<Flow(Value&&)>& turn);
    Flow merge_block(std::span<const Statement> block);
    Fraction merge_chain(const Expression& chain);
    std::vector<Branch> find_branches(std::uint64_t rounds, const std::vector<Value*>& variables,
                                      const std::function<Flow(std::uint64_t)>& round);
    std::vector<Value*> locals_at(std::span<const int> slots);
    [[nodiscard]] Branch save(const std::vector<Value*>& variables, Flow flow) const;
    void restore(const Branch& branch, const std::vector<Value*>& variables);

    /// Calls `turn` with each item for as long as it gives `Flow::onward`, and gives what it gave last.
    template <class Turn>
    Flow for_each(const Walk& walk, const Turn& turn) {
        if (walk.merges) return merge_walk(walk, turn);
        // A turn that may assign to the list needs a copy of it.
        Value scratch;
        const Value& list =
            walk.changed_slots.empty() ? peek(walk.list, scratch) : scratch = value(walk.list);
        for (std::uint64_t index = 0, size = list.size(); index < size; ++index) {
            step(walk.span);
            if (const Flow flow = turn(list.at(index)); flow != Flow::onward) return flow;
        }
        return Flow::onward;
    }

    void step(Span loop, std::uint64_t steps = 1) {
        if ((steps_ += steps) >= next_look_) look_at_limits(loop);
    }
    void look_at_limits(Span loop);
    void restart_steps();
    [[noreturn]] void fail(Span span, const Fault& fault) const;

    const Program& program_;
    Watch& watch_;
    std::vector<Value> locals_;
    std::vector<Value> arguments_;  ///< Of the calls that have begun.
    Chance* chance_ = nullptr;
    Value returned_;
    bool has_returned_ = false;
    std::uint64_t steps_ = 0;
    std::uint64_t next_look_ = 0;
    std::uint64_t candidates_ = 0;
};

}  // namespace whowins::rules

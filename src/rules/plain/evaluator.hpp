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

    Value value(const Expression& expression);

    /// Calls `visit` with the arguments of each legal move of this rule, in written order.
    void for_each_move(const MoveRule& rule, const std::function<void(const std::vector<Value>&)>& visit);
    /// Gives a rule's arguments their values before its body runs.
    void bind(const MoveRule& rule, const std::vector<Value>& arguments);
    /// Runs a body along the current path of `chance`, changing the members below.
    void run_body(const Block& body, Chance& chance);

    std::vector<std::int64_t> cells;
    int me = 0;
    int next = 0;
    Ending ending;
    std::vector<Rational> earnings;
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

    // Expressions
    /// Most operands are leaves, which are read here without a call.
    Fraction number(const Expression& expression) {
        if (expression.kind == Expression::Kind::constant) return expression.value.number;
        if (expression.kind == Expression::Kind::local) return locals_[expression.index].number;
        return compute(expression);
    }
    Fraction compute(const Expression& expression);
    std::int64_t whole(const Expression& expression) { return number(expression).numerator; }
    bool truth(const Expression& expression) { return whole(expression) != 0; }
    const Value& peek(const Expression& expression, Value& scratch);
    Cells locate(const Expression& state);
    [[nodiscard]] std::uint64_t index_within(const Expression& subscript, std::int64_t index,
                                             std::uint64_t size) const {
        if (index < 0 || static_cast<std::uint64_t>(index) >= size) fail_index(subscript, index, size);
        return index;
    }
    [[noreturn]] void fail_index(const Expression& subscript, std::int64_t index, std::uint64_t size) const;
    [[nodiscard]] Fraction operate(Operator operation, Fraction left, Fraction right, Span span) const;
    [[nodiscard]] Fraction operate_in_full(Operator operation, Fraction left, Fraction right,
                                           Span span) const;
    Fraction operate_on(const Expression& chain, std::size_t index, Fraction left);
    Fraction arithmetic(const Expression& chain);
    Value list_arithmetic(const Expression& chain);
    void extend(Value& list, const Value& added, std::uint64_t times, Span span);
    bool comparison(const Expression& chain);
    bool list_comparison(const Expression& chain);
    Value call_for_value(const Expression& call);
    Flow call(const Expression& call);

    // Built-in functions
    Value builtin(const Expression& call);
    Fraction aggregate(const Expression& call);
    Flow act(const Expression& call);
    int player(const Expression& call, std::size_t arguments_when_named);
    template <class Visit>
    Flow for_each_item(const Expression& list, Value& total, bool in_any_order, const Visit& visit);
    template <class Visit>
    Flow run_clauses(const Expression& comprehension, std::size_t clause, Value& total, const Visit& visit);
    Value build_list(const Expression& list);

    // Statements
    Flow run(const Block& block);
    Flow run(const Statement& statement);
    Flow run_for(const Statement& loop);
    Flow run_while(const Statement& loop);
    void assign(const Statement& statement);
    void assign(const Expression& place, Value assigned, Span span);
    void update(const Statement& statement);
    Value& local_place(const Expression& place);
    void store(const Expression& place, const Value& stored, std::size_t level, std::size_t& cell);
    void bind(const Targets& targets, Value item);
    void enumerate(const MoveRule& rule, std::vector<Value>& arguments,
                   const std::function<void(const std::vector<Value>&)>& visit);

    // Merging; see merging.hpp
    [[nodiscard]] bool merges(std::uint8_t effects) const {
        return merging != nullptr && (effects & draws_chance) != 0;
    }
    Flow merge(std::uint64_t rounds, const std::vector<Value*>& variables,
               const std::function<Flow(std::uint64_t)>& round);
    Flow merge_walk(const Walk& walk, const std::function<Flow(const Value&)>& turn);
    Flow merge_block(const Block& block);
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

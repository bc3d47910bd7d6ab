// The plain evaluator: a walk over the typed tree, one position at a time. It defines what rules
// mean, and writes every run-time error.
#pragma once

#include <functional>
#include <vector>

#include "base/watch.hpp"
#include "rules/plain/chance.hpp"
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
    void run_body(const Block& body);

    std::vector<std::int64_t> cells;
    int me = 0;
    int next = 0;
    Ending ending;
    std::vector<Rational> earnings;
    Chance chance;
    std::vector<Span> last_assigned;  ///< For each variable, so that a range error can point there.

private:
    enum class Flow : std::uint8_t { onward, broke, continued, returned, ended };
    struct GameOver {};  ///< Leaves an expression in which a function ended the game.

    /// Cells of a variable, once `level` subscripts are known.
    struct Cells {
        std::size_t first;
        std::size_t level;
    };

    Fraction number(const Expression& expression);
    std::int64_t whole(const Expression& expression) { return number(expression).numerator; }
    bool truth(const Expression& expression) { return whole(expression) != 0; }
    const Value& peek(const Expression& expression, Value& scratch);
    Cells locate(const Expression& state);
    std::uint64_t index_within(const Expression& subscript, std::int64_t index, std::uint64_t size) const;
    Fraction arithmetic(const Expression& chain);
    Value list_arithmetic(const Expression& chain);
    bool comparison(const Expression& chain);
    Value call_for_value(const Expression& call);
    Flow call(const Expression& call);

    Value builtin(const Expression& call);
    Value aggregate(const Expression& call);
    Flow act(const Expression& call);
    int player(const Expression& call, std::size_t arguments_when_named);
    /// Each returns false if `visit` did, which stops the walk.
    template <class Visit>
    bool for_each_item(const Expression& list, const Visit& visit);
    template <class Visit>
    bool run_clauses(const Expression& comprehension, std::size_t clause, const Visit& visit);
    Value build_list(const Expression& list);

    Flow run(const Block& block);
    Flow run(const Statement& statement);
    Flow run_loop(const Statement& loop);
    void assign(const Statement& statement);
    void assign(const Expression& place, Value assigned, const Statement& statement);
    Value& local_place(const Expression& place);
    void store(const Expression& place, const Value& stored, std::size_t level, std::size_t& cell);
    void bind(const Targets& targets, Value item);
    void enumerate(const MoveRule& rule, std::vector<Value>& arguments,
                   const std::function<void(const std::vector<Value>&)>& visit);

    void step(Span loop, std::uint64_t steps = 1) {
        if ((steps_ += steps) >= next_look_) look_at_limits(loop);
    }
    void look_at_limits(Span loop);
    void restart_steps();
    [[noreturn]] void fail(Span span, const Fault& fault) const;

    const Program& program_;
    Watch& watch_;
    std::vector<Value> locals_;
    Value returned_;
    bool has_returned_ = false;
    std::uint64_t steps_ = 0;
    std::uint64_t next_look_ = 0;
    std::uint64_t candidates_ = 0;
};

}  // namespace whowins::rules

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <limits>

#include "rules/plain/evaluator.hpp"

namespace whowins::rules {
namespace {

using Kind = Expression::Kind;
using Sort = Statement::Kind;

constexpr std::uint64_t steps_between_looks = 1 << 16;

Flow after_turn(Flow flow) { return flow == Flow::continued ? Flow::onward : flow; }
Flow after_loop(Flow flow) { return flow == Flow::broke ? Flow::onward : flow; }

/// Finds that a loop has come back to the same values, by Brent's method: they are compared with a copy that
/// is renewed whenever the number of looks has doubled.
class RepeatFinder {
public:
    /// Looking at every turn would slow long loops down. A repeat shows among these turns too.
    static constexpr std::uint64_t turns_between_looks = 32;

    /// The steps since the values were last the same, or 0.
    std::uint64_t look(const std::vector<std::int64_t>& cells, const std::vector<Value>& locals,
                       std::span<const int> slots, std::size_t draws, std::uint64_t steps) {
        const auto is_kept = [&](int slot, const Value& kept) { return locals[slot] == kept; };
        if (looks_ > 0 && draws == draws_ && std::ranges::equal(slots, locals_, is_kept) && cells == cells_)
            return steps - steps_;
        if (!std::has_single_bit(++looks_)) return 0;
        cells_ = cells;
        locals_.clear();
        for (const int slot : slots) locals_.push_back(locals[slot]);
        draws_ = draws;
        steps_ = steps;
        return 0;
    }

private:
    std::uint64_t looks_ = 0;
    std::vector<std::int64_t> cells_;
    std::vector<Value> locals_;
    std::size_t draws_ = 0;
    std::uint64_t steps_ = 0;
};

/// Whether this is `list = list + more`, which is also what `list += more` becomes.
bool appends(const Statement& assignment) {
    const Expression& place = assignment.places[0];
    const Expression& sum = assignment.values[0];
    return place.kind == Kind::local && sum.kind == Kind::arithmetic && sum.type.depth > 0 &&
           assignment.places.size() == 1 && sum.operators.size() == 1 && sum.operators[0] == Operator::add &&
           sum.operands[0].kind == Kind::local && sum.operands[0].index == place.index;
}

}  // namespace

void Evaluator::restart_steps() {
    steps_ = 0;
    next_look_ = steps_between_looks;
}

void Evaluator::look_at_limits(Span loop) {
    if (steps_ > most_steps) {
        fail(loop, {fmt::format("this loop has not stopped after {} steps", with_commas(most_steps)),
                    "check that each turn of the loop brings it nearer its end"});
    }
    next_look_ = std::min(steps_ + steps_between_looks, most_steps + 1);
    watch_.advance();
}

void Evaluator::for_each_move(const MoveRule& rule,
                              const std::function<void(const std::vector<Value>&)>& visit) {
    std::vector<Value> arguments;
    chance_ = nullptr;
    candidates_ = 0;
    places.resize(rule.arguments.size());
    enumerate(rule, arguments, visit);
}

void Evaluator::enumerate(const MoveRule& rule, std::vector<Value>& arguments,
                          const std::function<void(const std::vector<Value>&)>& visit) {
    restart_steps();
    if (arguments.size() == rule.arguments.size()) {
        if (!rule.guard || truth(*rule.guard)) visit(arguments);
        return;
    }
    const Expression& clause = rule.arguments[arguments.size()];
    const Value list = value(clause.operands[0]);
    if (list.size() > most_steps || (candidates_ += list.size()) > most_steps) {
        fail(clause.span,
             {fmt::format(
                  "this move has more than the limit of {} arguments to try; a position may have {} moves",
                  with_commas(most_steps), with_commas(most_items)),
              "narrow the range, as in: k in 1..stones", ErrorCode::limit});
    }
    for (std::uint64_t index = 0; index < list.size(); ++index) {
        places[arguments.size()] = index;
        arguments.push_back(list.at(index));
        bind(clause.targets, Value(arguments.back()));
        enumerate(rule, arguments, visit);
        arguments.pop_back();
    }
}

void Evaluator::bind(const MoveRule& rule, const std::vector<Value>& arguments) {
    if (rule.is_together) {
        std::ranges::copy(arguments, locals_.begin() + rule.choices.first_slot);
        return;
    }
    for (std::size_t i = 0; i < arguments.size(); ++i) bind(rule.arguments[i].targets, Value(arguments[i]));
}

Value Evaluator::lone_value(const Expression& expression, Chance* chance) {
    chance_ = chance;
    restart_steps();
    return value(expression);
}

void Evaluator::unpack(const Targets& targets, const Value& item) {
    if (item.size() != targets.names.size()) {
        fail({targets.names.front().begin, targets.names.back().end},
             {fmt::format("cannot unpack {} into {} names", counted(item.size(), "item"),
                          targets.names.size()),
              "give one name for each item"});
    }
    for (std::size_t i = 0; i < targets.names.size(); ++i) locals_[targets.first_slot + i] = item.at(i);
}

void Evaluator::run_body(const Block& body, Chance& chance) {
    chance_ = &chance;
    arguments_.clear();
    restart_steps();
    ending = {};
    earnings.clear();
    discount = 1;
    reveals.clear();
    try {
        run(body);
    } catch (const GameOver&) {
        return;
    }
}

Flow Evaluator::run(const Statement& statement) {
    const std::vector<Expression>& values = statement.values;
    switch (statement.kind) {
        case Sort::let: bind(statement.targets, value(values[0])); break;
        case Sort::assign: assign(statement); break;
        case Sort::update: update(statement); break;
        case Sort::branch:
            for (std::size_t i = 0; i < statement.blocks.size(); ++i) {
                if (i == values.size() || truth(values[i])) return run(statement.blocks[i]);
            }
            break;
        case Sort::for_loop: return run_for(statement);
        case Sort::while_loop: return run_while(statement);
        case Sort::break_loop: return Flow::broke;
        case Sort::continue_loop: return Flow::continued;
        case Sort::give_back:
            if (!values.empty()) returned_ = value(values[0]);
            has_returned_ = !values.empty();
            return Flow::returned;
        case Sort::evaluate:
            if (values[0].kind == Kind::function) return call(values[0]);
            if (values[0].kind == Kind::builtin) return act(values[0]);
            value(values[0]);
            break;
        case Sort::pass: break;
    }
    return Flow::onward;
}

Flow Evaluator::run(std::span<const Statement> block) {
    const auto draws = [&](const Statement& statement) { return merges(statement.effects); };
    if (merging != nullptr && std::ranges::count_if(block, draws) >= fewest_merged_draws)
        return merge_block(block);
    for (const Statement& statement : block) {
        if (const Flow flow = run(statement); flow != Flow::onward) return flow;
    }
    return Flow::onward;
}

Flow Evaluator::run_for(const Statement& loop) {
    return after_loop(
        for_each({loop.values[0], loop.span, merges(loop.effects), loop.changed_slots}, [&](Value&& item) {
            bind(loop.targets, std::move(item));
            return after_turn(run(loop.blocks[0]));
        }));
}

Flow Evaluator::run_while(const Statement& loop) {
    const auto turn = [&](std::uint64_t /*number*/) {
        if (!truth(loop.values[0])) return Flow::broke;
        step(loop.span);
        return after_turn(run(loop.blocks[0]));
    };
    if (merges(loop.effects))
        return after_loop(
            merge(std::numeric_limits<std::uint64_t>::max(), locals_at(loop.changed_slots), turn));
    RepeatFinder finder;
    for (std::uint64_t number = 1;; ++number) {
        if (const Flow flow = turn(number); flow != Flow::onward) return after_loop(flow);
        if (number % RepeatFinder::turns_between_looks != 0) continue;
        const std::size_t draws = chance_ != nullptr ? chance_->draws() : 0;
        // The loop will go round until it meets the limit on steps, so skip to its last time round.
        if (const std::uint64_t period = finder.look(cells, locals_, loop.changed_slots, draws, steps_);
            period > 0)
            steps_ += (most_steps - steps_) / period * period;
    }
}

void Evaluator::assign(const Statement& statement) {
    const std::vector<Expression>& places = statement.places;
    const Expression& right = statement.values[0];
    if (places.size() == 1 && places[0].kind == Kind::local && right.type.is(Type::Base::whole)) {
        locals_[places[0].index].number = number(right);
        return;
    }
    if (appends(statement)) return extend(locals_[places[0].index], value(right.operands[1]), 1, right.span);
    Value assigned = value(right);
    if (places.size() == 1) return assign(places[0], std::move(assigned), statement.span);
    if (assigned.size() != places.size()) {
        fail(statement.span,
             {fmt::format("cannot unpack {} into {} places", counted(assigned.size(), "item"), places.size()),
              "give one place for each item"});
    }
    for (std::size_t i = 0; i < places.size(); ++i) assign(places[i], assigned.at(i), statement.span);
}

void Evaluator::assign(const Expression& place, Value assigned, Span span) {
    if (place.kind != Kind::state) {
        local_place(place) = std::move(assigned);
        return;
    }
    Cells found = locate(place);
    store(place, assigned, found.level, found.first);
    last_assigned[place.index] = span;
}

// As in Python, an update finds and reads its place once, before its right side runs.
void Evaluator::update(const Statement& statement) {
    const Expression& place = statement.places[0];
    if (place.kind != Kind::state) {
        Fraction& local = (place.kind == Kind::local ? locals_[place.index] : local_place(place)).number;
        local = operate(statement.operation, local, number(statement.values[0]), statement.span);
        return;
    }
    const std::size_t cell = locate(place).first;
    const Fraction old{cells[cell]};
    const std::int64_t result =
        operate(statement.operation, old, number(statement.values[0]), statement.span).numerator;
    cells[cell] = result;
    last_assigned[place.index] = statement.span;
}

Value& Evaluator::local_place(const Expression& place) {
    if (place.kind == Kind::local) return locals_[place.index];
    Value& list = local_place(place.operands[0]);
    const Expression& subscript = place.operands[1];
    const std::uint64_t index = index_within(subscript, whole(subscript), list.size());
    try {
        return list.own_items()[index];
    } catch (const Fault& fault) {
        fail(place.span, fault);
    }
}

void Evaluator::store(const Expression& place, const Value& stored, std::size_t level, std::size_t& cell) {
    const Variable& variable = program_.variables[place.index];
    if (level == variable.sizes.size()) {
        cells[cell++] = stored.number.numerator;
        return;
    }
    if (stored.size() != variable.sizes[level]) {
        fail(place.span, {fmt::format("a list of {} is assigned to {}", counted(stored.size(), "item"),
                                      counted(variable.sizes[level], "cell")),
                          "give one item for each cell"});
    }
    for (std::uint64_t index = 0; index < stored.size(); ++index)
        store(place, stored.at(index), level + 1, cell);
}

}  // namespace whowins::rules

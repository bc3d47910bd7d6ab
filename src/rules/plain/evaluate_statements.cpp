#include <fmt/format.h>

#include "rules/plain/evaluator.hpp"

namespace whowins::rules {
namespace {

using Kind = Expression::Kind;
using Step = Statement::Kind;

constexpr std::uint64_t steps_between_looks = 1 << 16;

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
    candidates_ = 0;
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
        arguments.push_back(list.at(index));
        bind(clause.targets, arguments.back());
        enumerate(rule, arguments, visit);
        arguments.pop_back();
    }
}

void Evaluator::bind(const MoveRule& rule, const std::vector<Value>& arguments) {
    for (std::size_t i = 0; i < arguments.size(); ++i) bind(rule.arguments[i].targets, arguments[i]);
}

void Evaluator::bind(const Targets& targets, Value item) {
    if (targets.names.size() == 1) {
        locals_[targets.first_slot] = std::move(item);
        return;
    }
    if (item.size() != targets.names.size()) {
        fail({targets.names.front().begin, targets.names.back().end},
             {fmt::format("cannot unpack {} into {} names", counted(item.size(), "item"),
                          targets.names.size()),
              "give one name for each item"});
    }
    for (std::size_t i = 0; i < targets.names.size(); ++i) locals_[targets.first_slot + i] = item.at(i);
}

void Evaluator::run_body(const Block& body) {
    restart_steps();
    ending = {};
    earnings.clear();
    try {
        run(body);
    } catch (const GameOver&) {
        return;
    }
}

Evaluator::Flow Evaluator::run(const Block& block) {
    for (const Statement& statement : block) {
        if (const Flow flow = run(statement); flow != Flow::onward) return flow;
    }
    return Flow::onward;
}

Evaluator::Flow Evaluator::run(const Statement& statement) {
    const std::vector<Expression>& values = statement.values;
    switch (statement.kind) {
        case Step::let: bind(statement.targets, value(values[0])); break;
        case Step::assign: assign(statement); break;
        case Step::update: assign(statement.places[0], {}, statement); break;
        case Step::branch:
            for (std::size_t i = 0; i < statement.blocks.size(); ++i) {
                if (i == values.size() || truth(values[i])) return run(statement.blocks[i]);
            }
            break;
        case Step::for_loop:
        case Step::while_loop: return run_loop(statement);
        case Step::break_loop: return Flow::broke;
        case Step::continue_loop: return Flow::continued;
        case Step::give_back:
            if (!values.empty()) returned_ = value(values[0]);
            has_returned_ = !values.empty();
            return Flow::returned;
        case Step::evaluate:
            if (values[0].kind == Kind::function) return call(values[0]);
            if (values[0].kind == Kind::builtin) return act(values[0]);
            value(values[0]);
            break;
        case Step::pass: break;
    }
    return Flow::onward;
}

Evaluator::Flow Evaluator::run_loop(const Statement& loop) {
    const bool is_for = loop.kind == Step::for_loop;
    const Value list = is_for ? value(loop.values[0]) : Value();
    for (std::uint64_t index = 0; is_for ? index < list.size() : truth(loop.values[0]); ++index) {
        step(loop.span);
        if (is_for) bind(loop.targets, list.at(index));
        const Flow flow = run(loop.blocks[0]);
        if (flow == Flow::broke) break;
        if (flow == Flow::returned || flow == Flow::ended) return flow;
    }
    return Flow::onward;
}

void Evaluator::assign(const Statement& statement) {
    Value assigned = value(statement.values[0]);
    const std::vector<Expression>& places = statement.places;
    if (places.size() == 1) return assign(places[0], std::move(assigned), statement);
    if (assigned.size() != places.size()) {
        fail(statement.span,
             {fmt::format("cannot unpack {} into {} places", counted(assigned.size(), "item"), places.size()),
              "give one place for each item"});
    }
    for (std::size_t i = 0; i < places.size(); ++i) assign(places[i], assigned.at(i), statement);
}

// As in Python, an update finds and reads its place once, before its right side runs.
void Evaluator::assign(const Expression& place, Value assigned, const Statement& statement) {
    const auto updated = [&](Fraction old) {
        const Fraction change = number(statement.values[0]);
        try {
            return calculate(statement.operation, old, change);
        } catch (const Fault& fault) {
            fail(statement.span, fault);
        }
    };
    if (place.kind == Kind::state) {
        Cells found = locate(place);
        if (statement.kind == Step::update) assigned = updated({cells[found.first]});
        store(place, assigned, found.level, found.first);
        last_assigned[place.index] = statement.span;
        return;
    }
    Value& local = local_place(place);
    local = statement.kind == Step::update ? Value(updated(local.number)) : std::move(assigned);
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

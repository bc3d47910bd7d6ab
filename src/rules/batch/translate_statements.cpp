#include <algorithm>

#include "model/payoffs.hpp"
#include "rules/batch/translator.hpp"

namespace whowins::rules::batch {

using Sort = Statement::Kind;

Translator::World Translator::joined(Node condition, World chosen, World otherwise) {
    if (chosen.reach == zero) return otherwise;
    if (otherwise.reach == zero) return chosen;
    circuit_.charge(chosen.cells.size() / 8 + chosen.locals.size() / 2);
    for (std::size_t i = 0; i < chosen.cells.size(); ++i)
        chosen.cells[i] = circuit_.select(condition, chosen.cells[i], otherwise.cells[i]);
    for (std::size_t i = 0; i < chosen.locals.size(); ++i)
        chosen.locals[i] = select(condition, chosen.locals[i], otherwise.locals[i]);
    for (std::size_t i = 0; i < chosen.earnings.size(); ++i)
        chosen.earnings[i] = select(condition, chosen.earnings[i], otherwise.earnings[i]);
    chosen.discount = select(condition, chosen.discount, otherwise.discount);
    chosen.result = select(condition, chosen.result, otherwise.result);
    chosen.next = circuit_.select(condition, chosen.next, otherwise.next);
    chosen.ending = circuit_.select(condition, chosen.ending, otherwise.ending);
    chosen.probability = select(condition, chosen.probability, otherwise.probability);
    chosen.late_choices = circuit_.select(condition, chosen.late_choices, otherwise.late_choices);
    chosen.paths = std::max(chosen.paths, otherwise.paths);
    chosen.reach = circuit_.either(chosen.reach, otherwise.reach);
    return chosen;
}

void Translator::leave(Exit exit) {
    const Node lanes = world_.reach;
    exits_[exit] = joined(lanes, world_, std::move(exits_[exit]));
    world_.reach = zero;
}

void Translator::rejoin(Exit exit, World outer) {
    World waiting = std::exchange(exits_[exit], std::move(outer));
    const Node lanes = waiting.reach;
    if (lanes != zero) world_ = joined(lanes, std::move(waiting), std::move(world_));
}

Symbol Translator::give_up(bool is_guess) {
    fail_if(one, is_guess);
    world_.reach = zero;
    ++departures_;
    return {};
}

void Translator::fork(Node condition, const std::function<void()>& chosen,
                      const std::function<void()>& otherwise) {
    if (circuit_.is_constant(condition)) return condition == one ? chosen() : otherwise();
    const Node reach = world_.reach;
    const Node chosen_lanes = circuit_.both(reach, condition);
    const Node other_lanes = circuit_.both(reach, circuit_.negation(condition));
    circuit_.charge(world_.cells.size() / 8 + world_.locals.size() / 2);
    World first = world_;
    world_.reach = chosen_lanes;
    chosen();
    std::swap(first, world_);
    world_.reach = other_lanes;
    otherwise();
    const bool all_arrive = first.reach == chosen_lanes && world_.reach == other_lanes;
    world_ = joined(condition, std::move(first), std::move(world_));
    if (all_arrive) world_.reach = reach;
}

void Translator::under(Node lanes, std::uint8_t effects, const std::function<void()>& work) {
    if (lanes == zero || world_.reach == zero) return;
    if ((effects & acts) != 0) return fork(lanes, work, [] {});
    const Node reach = std::exchange(world_.reach, circuit_.both(world_.reach, lanes));
    work();
    world_.reach = reach;
}

void Translator::run(const Block& block) {
    for (const Statement& statement : block) {
        if (world_.reach != zero) run(statement);
    }
    // Out of scope, they need not be joined any more.
    for (const Statement& statement : block) {
        std::fill_n(world_.locals.begin() + statement.targets.first_slot, statement.targets.names.size(),
                    Symbol{});
    }
}

void Translator::run(const Statement& statement) {
    circuit_.charge(1);
    circuit_.origin = statement.span.begin;
    const std::vector<Expression>& values = statement.values;
    switch (statement.kind) {
        case Sort::let: bind(statement.targets, value(values[0])); break;
        case Sort::assign: {
            const Symbol assigned = value(values[0]);
            const std::vector<Expression>& places = statement.places;
            if (places.size() == 1) return assign(places[0], assigned, statement);
            fail_if(
                circuit_.negation(circuit_.equal(length(assigned), circuit_.constant(std::ssize(places)))));
            for (std::int64_t i = 0; i < std::ssize(places); ++i)
                assign(places[i], item(assigned, circuit_.constant(i)), statement);
            break;
        }
        case Sort::update: assign(statement.places[0], {}, statement); break;
        case Sort::branch: branch(statement); break;
        case Sort::for_loop:
        case Sort::while_loop: loop(statement); break;
        case Sort::break_loop: leave(broke); break;
        case Sort::continue_loop: leave(continued); break;
        case Sort::give_back: {
            const Symbol result = values.empty() ? Symbol{} : value(values[0]);
            world_.result = result;
            // A caller that wants a value must hear from the plain evaluator that there is none.
            if (values.empty() && wants_value_) give_up();
            leave(returned);
            break;
        }
        case Sort::evaluate:
            if (values[0].kind == Kind::function) {
                call(values[0], false);
            } else if (values[0].type.is(Type::Base::nothing)) {
                act(values[0]);
            } else {
                value(values[0]);
            }
            break;
        case Sort::pass: break;
    }
}

// The arms are joined last to first, so that a long chain of `elif` needs no recursion.
void Translator::branch(const Statement& statement) {
    const Node entering = world_.reach;
    bool all_arrive = true;
    std::vector<std::pair<Node, World>> taken;
    for (std::size_t arm = 0; arm < statement.blocks.size() && world_.reach != zero; ++arm) {
        const Node asking = world_.reach;
        const Node condition = arm < statement.values.size() ? truth(statement.values[arm]) : one;
        all_arrive = all_arrive && world_.reach == asking;
        if (condition == zero) continue;
        circuit_.charge(world_.cells.size() / 8 + world_.locals.size() / 2);
        World others = world_;
        others.reach = circuit_.both(world_.reach, circuit_.negation(condition));
        const Node lanes = world_.reach = circuit_.both(world_.reach, condition);
        run(statement.blocks[arm]);
        all_arrive = all_arrive && world_.reach == lanes;
        taken.emplace_back(condition, std::exchange(world_, std::move(others)));
    }
    for (; !taken.empty(); taken.pop_back())
        world_ = joined(taken.back().first, std::move(taken.back().second), std::move(world_));
    if (all_arrive) world_.reach = entering;
}

void Translator::bind(const Targets& targets, const Symbol& bound) {
    const std::int64_t names = std::ssize(targets.names);
    if (names > 1) fail_if(circuit_.negation(circuit_.equal(length(bound), circuit_.constant(names))));
    for (std::int64_t i = 0; i < names; ++i) {
        const Symbol part = names == 1 ? bound : item(bound, circuit_.constant(i));
        world_.locals[targets.first_slot + i] = part;
    }
}

void Translator::assign(const Expression& place, Symbol assigned, const Statement& statement) {
    const auto update = [&](const Symbol& old) {
        assigned = {calculate(statement.operation, number(old), number(statement.values[0]))};
    };
    if (place.kind == Kind::state) {
        const Variable& variable = program_.variables[place.index];
        const std::vector<Node> indexes = subscripts(place);
        if (statement.kind == Sort::update) update(read(variable, indexes, 0, variable.first_cell));
        return store(variable, indexes, assigned, 0, variable.first_cell, one);
    }
    std::vector<const Expression*> path;
    const Expression* root = &place;
    for (; root->kind == Kind::subscript; root = &root->operands[0])
        path.insert(path.begin(), &root->operands[1]);
    std::vector<Node> indexes;
    Symbol old = world_.locals[root->index];
    for (const Expression* subscript : path) old = item(old, indexes.emplace_back(whole(*subscript)));
    if (statement.kind == Sort::update) update(old);
    assigned = replaced(world_.locals[root->index], indexes, assigned);
    world_.locals[root->index] = assigned;
}

Symbol Translator::replaced(const Symbol& old, std::span<const Node> indexes, const Symbol& assigned) {
    if (indexes.empty()) return assigned;
    Items changed = *packed(old);
    circuit_.charge(changed.size());
    for (std::int64_t at = 0; at < std::ssize(changed); ++at) {
        const Node hit = circuit_.equal(indexes[0], circuit_.constant(at));
        Symbol& entry = changed[at].value;
        if (hit != zero) entry = select(hit, replaced(entry, indexes.subspan(1), assigned), entry);
    }
    return list(std::move(changed));
}

void Translator::store(const Variable& variable, const std::vector<Node>& indexes, const Symbol& stored,
                       std::size_t level, std::size_t cell, Node lanes) {
    if (lanes == zero) return;
    if (level == variable.sizes.size()) {
        if (!layout_.fields[cell].is_fixed)
            world_.cells[cell] = circuit_.select(lanes, number(stored).numerator, world_.cells[cell]);
        return;
    }
    const auto size = static_cast<std::int64_t>(variable.sizes[level]);
    const bool is_given = level < indexes.size();
    if (!is_given) fail_if(circuit_.negation(circuit_.equal(length(stored), circuit_.constant(size))));
    const std::int64_t last = is_given ? std::min(size - 1, circuit_.high(indexes[level])) : size - 1;
    for (std::int64_t i = is_given ? std::max<std::int64_t>(0, circuit_.low(indexes[level])) : 0; i <= last;
         ++i) {
        const Node index = circuit_.constant(i);
        store(variable, indexes, is_given ? stored : item(stored, index), level + 1,
              cell + i * variable.stride(level),
              is_given ? circuit_.both(lanes, circuit_.equal(indexes[level], index)) : lanes);
    }
}

Symbol Translator::call(const Expression& call, bool for_value) {
    std::vector<Symbol> arguments;
    for (const Expression& argument : call.operands) arguments.push_back(value(argument));
    const Function& function = program_.functions[call.index];
    for (const Call& known : calls_) {
        if (known.function == call.index && known.arguments == arguments && known.cells == world_.cells &&
            circuit_.implies(world_.reach, known.lanes))
            return known.result;
    }
    const std::size_t loops = circuit_.loops.size();
    std::copy(arguments.begin(), arguments.end(), world_.locals.begin() + function.first_slot);
    const Node entering = world_.reach;
    const std::size_t departures = departures_;
    World outer = std::exchange(exits_[returned], {});
    const std::uint32_t origin = circuit_.origin;
    const bool outer_wants_value = std::exchange(wants_value_, for_value);
    run(function.body);
    if (for_value && world_.reach != zero) give_up();
    wants_value_ = outer_wants_value;
    circuit_.origin = origin;
    rejoin(returned, std::move(outer));
    if (departures == departures_) world_.reach = entering;
    std::fill_n(world_.locals.begin() + function.first_slot, arguments.size(), Symbol{});
    if (for_value && (function.effects & acts) == 0 && circuit_.loops.size() > loops)
        calls_.push_back(
            {call.index, std::move(arguments), world_.cells, entering, world_.result, circuit_.size()});
    return std::exchange(world_.result, {});
}

// Each set of winners gets the ending that `shared_by` gives it.
void Translator::share_prize(bool wins, const Symbol& named) {
    if (world_.reach == zero) return;
    const int players = program_.player_count();
    const int everyone = (1 << players) - 1;
    const auto code_of = [&](Ending ending) {
        return circuit_.constant(8 * ending.player + static_cast<int>(ending.kind));
    };
    const std::shared_ptr<const Items> all = items(named);
    for (const Item& entry : *all)
        fail_if(circuit_.both(entry.present, circuit_.less(number(entry.value).numerator, zero)));
    Node winners = zero;
    for (int player = 0; player < players; ++player) {
        // With one value, an ending names the mover 0 and the other player 1.
        const Node meant = !one_value_   ? circuit_.constant(player)
                           : player == 0 ? me_
                                         : circuit_.negation(me_);
        Node is_named = zero;
        for (const Item& entry : *all)
            is_named = circuit_.either(
                is_named, circuit_.both(entry.present, circuit_.equal(number(entry.value).numerator, meant)));
        circuit_.charge(all->size());
        winners = circuit_.add(winners, circuit_.multiply(wins ? is_named : circuit_.negation(is_named),
                                                          circuit_.constant(1 << player)));
    }
    fail_if(circuit_.equal(winners, zero));
    Node ending = players < 4 ? code_of(shared_by(everyone, players))
                              : circuit_.add(circuit_.multiply(winners, circuit_.constant(8)),
                                             code_of({Ending::Kind::share, 0}));
    for (int player = 0; player < players; ++player) {
        for (const int set : {everyone, everyone ^ 1 << player, 1 << player}) {
            if (set != 0)
                ending = circuit_.select(circuit_.equal(winners, circuit_.constant(set)),
                                         code_of(shared_by(set, players)), ending);
        }
    }
    world_.ending = ending;
    leave(ended);
    ++departures_;
}

void Translator::act(const Expression& call) {
    const auto which = static_cast<Builtin>(call.index);
    Node player = me_;
    if (which == Builtin::discount) {
        const auto [kept, whole] = number(call.operands[0]);
        fail_if(circuit_.either(circuit_.less(kept, zero), circuit_.less(whole, kept)));
        world_.discount = calculate(Operator::multiply, world_.discount,
                                    {circuit_.assume(kept, 0, circuit_.high(whole)), whole});
        return;
    }
    if (which <= Builtin::lose && !call.operands.empty() && call.operands[0].type.depth > 0)
        return share_prize(which == Builtin::win, value(call.operands[0]));
    if (call.operands.size() > (which == Builtin::earn || which == Builtin::reveal ? 1 : 0)) {
        player = whole(call.operands[0]);
        fail_if(circuit_.less(player, zero));
        player = circuit_.assume(player, 0, program_.player_count() - 1);
    }
    if (which == Builtin::reveal) return void(value(call.operands.back()));
    if (which == Builtin::again || which == Builtin::next) {
        world_.next = player;
        return;
    }
    if (one_value_) player = circuit_.negation(circuit_.equal(player, me_));
    if (which == Builtin::earn) {
        Ratio amount = number(call.operands.back());
        amount = calculate(Operator::multiply, amount, world_.discount);
        for (std::size_t earner = 0; earner < world_.earnings.size(); ++earner) {
            const Node earns = circuit_.equal(player, circuit_.constant(static_cast<std::int64_t>(earner)));
            const Node otherwise = program_.scoring == Scoring::zero_sum && earns != one
                                       ? checked(Op::subtract, zero, amount.numerator)
                                       : zero;
            world_.earnings[earner] =
                calculate(Operator::add, world_.earnings[earner],
                          {circuit_.select(earns, amount.numerator, otherwise), amount.denominator});
        }
        return;
    }
    const Ending::Kind kind = which == Builtin::win    ? Ending::Kind::win
                              : which == Builtin::lose ? Ending::Kind::lose
                              : which == Builtin::draw ? Ending::Kind::draw
                                                       : Ending::Kind::end;
    world_.ending =
        circuit_.add(circuit_.multiply(which <= Builtin::lose ? player : zero, circuit_.constant(8)),
                     circuit_.constant(static_cast<std::int64_t>(kind)));
    leave(ended);
    ++departures_;
}

}  // namespace whowins::rules::batch

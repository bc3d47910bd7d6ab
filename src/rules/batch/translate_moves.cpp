// Each rule is translated in the first style that keeps it small, or else left to `Recall`; so one hard rule
// never slows the others. Work is counted, not timed, and so the choice depends on the rules alone.
#include <algorithm>
#include <bit>
#include <tuple>

#include "rules/batch/translator.hpp"
#include "rules/footprint.hpp"

namespace whowins::rules::batch {
namespace {

/// For one rule: about 100,000 nodes, which take some 50 ms to make and 4 µs a position to run.
constexpr std::size_t work_for_a_rule = 1'500'000;
constexpr std::size_t work_for_formulas = 4 * work_for_a_rule;
/// Constant arguments fold much of a body away, so many are worth unrolling.
constexpr std::int64_t most_unrolled_arguments = 400;
/// The plain evaluator is quick to refuse a range with too many arguments.
constexpr std::int64_t most_looped_arguments = 1 << 20;
/// A footprint is worth remembering if it leaves at least this many bits of the key to vary.
constexpr std::size_t least_bits_untouched = 6;
/// It must also have few values. Counts of dice, and of parts of them, use their bits sparsely.
constexpr std::size_t most_bits_remembered = 14;
constexpr std::size_t most_sparse_bits_remembered = 28;

bool reads_local(const Expression& expression, int slot) {
    return (expression.kind == Expression::Kind::local && expression.index == slot) ||
           std::ranges::any_of(expression.operands,
                               [&](const Expression& operand) { return reads_local(operand, slot); });
}

}  // namespace

Circuit translate(const Rules& rules, const BatchPlan& plan, const Job& job, int room) {
    return Translator(rules, plan, job, room).run();
}

// A list in a loop most often holds cells of a board, each once.
Translator::Translator(const Rules& rules, const BatchPlan& plan, const Job& job, int room)
    : rules_(rules),
      program_(rules.program),
      layout_(rules.layout),
      plan_(plan),
      job_(job),
      room_(room),
      capacity_(std::clamp<std::int64_t>(std::ssize(layout_.fields), 12, 48) << 2 * room),
      one_value_(job.kind == Job::Kind::moves && has_one_value(program_.players.size(), program_.scoring)) {}

Circuit Translator::run() {
    unpack_position();
    if (job_.kind == Job::Kind::moves || makes_formulas()) {
        all_moves();
        return std::move(circuit_);
    }
    const Node mover = me_;
    const auto work = [&] {
        become(mover);
        job_.kind == Job::Kind::choice ? given_choices(*job_.rule) : hint(*job_.hint);
    };
    if (!attempt(Style::unrolled, work) && !attempt(Style::odometer, work) && !attempt(Style::compact, work))
        give_up();
    return std::move(circuit_);
}

void Translator::all_moves() {
    if (program_.has_joint_moves()) return void(give_up());
    const World start = world_;
    for (std::size_t index = 0; index < program_.moves.size(); ++index) {
        move(index);
        world_ = start;
        rules_.watch.advance();
    }
    circuit_.origin = program_.stuck && !program_.stuck->empty() ? program_.stuck->front().span.begin : 0;
    world_.reach = circuit_.no_move();
    const auto stuck = [&] { body(*program_.stuck, true); };
    if (!program_.stuck) return fail_if(one);
    if (!attempt(Style::unrolled, stuck) && !attempt(Style::compact, stuck)) doubt_if(one);
}

// Lanes run the arguments and rolls of all the others, so where their number varies much, most work is
// wasted.
void Translator::move(std::size_t index) {
    const MoveRule& rule = program_.moves[index];
    const Footprint footprint(program_, rule);
    std::size_t touched = 0;
    std::size_t untouched = 0;
    for (const Layout::Field& field : layout_.fields)
        (footprint.variables[field.variable] ? touched : untouched) += field.bits;
    const auto is_narrow = [&](std::size_t bits) {
        return untouched >= least_bits_untouched && touched <= bits;
    };
    const bool has_nested_ranges = footprint.varying_arguments > 2;
    const auto moves = [&] { arguments(rule, 0); };
    const auto translates = [&] {
        if ((has_nested_ranges || footprint.varying_rolls > 0) && is_narrow(most_sparse_bits_remembered))
            return false;
        if (!has_nested_ranges && attempt(Style::unrolled, moves)) return true;
        if (is_narrow(most_bits_remembered) && plan_.skipped_styles == 0) return false;
        return (footprint.draws && !has_nested_ranges && attempt(Style::odometer, moves)) ||
               attempt(Style::compact, moves);
    };
    if (makes_formulas() ? !attempt(Style::unrolled, moves) : !translates()) circuit_.recall(index);
}

bool Translator::attempt(Style style, const std::function<void()>& work) {
    style_ = style;
    trail_.clear();
    calls_.clear();
    earlier_loops_ = circuit_.loops.size();
    return static_cast<int>(style) >= plan_.skipped_styles &&
           attempt(makes_formulas() ? work_for_formulas : work_for_a_rule, work);
}

bool Translator::attempt(std::size_t allowance, const std::function<void()>& work) {
    const Node first = circuit_.size();
    auto before = std::tuple(world_, exits_, departures_, wants_value_, assumed_, circuit_.origin);
    const std::size_t outer =
        std::exchange(circuit_.most_work, std::min(circuit_.most_work, circuit_.work + allowance));
    bool fits = true;
    try {
        work();
    } catch (const TooLarge&) {
        fits = false;
        roll_back(first);
        std::tie(world_, exits_, departures_, wants_value_, assumed_, circuit_.origin) = std::move(before);
    }
    circuit_.most_work = outer;
    return fits;
}

void Translator::roll_back(Node first) {
    circuit_.roll_back(first);
    while (!calls_.empty() && calls_.back().after > first) calls_.pop_back();
    std::erase_if(made_lists_, [&](const auto& entry) { return entry.second.after > first; });
}

void Translator::arguments(const MoveRule& rule, std::size_t given) {
    if (world_.reach == zero) return;
    circuit_.origin = rule.span.begin;
    if (given == rule.arguments.size()) {
        const Node legal = rule.guard ? truth(*rule.guard) : one;
        world_.reach = circuit_.both(world_.reach, legal);
        return body(rule.body, false);
    }
    const Expression& clause = rule.arguments[given];
    const Symbol choices = value(clause.operands[0]);
    const Node count = length(choices);
    const World before = world_;
    const auto choose = [&](const Symbol& argument, Node present) {
        circuit_.charge(1 + before.cells.size() / 8 + before.locals.size());
        world_ = before;
        world_.reach = circuit_.both(before.reach, present);
        calls_.clear();
        bind(clause.targets, argument);
        arguments(rule, given + 1);
    };
    const bool is_short = circuit_.is_constant(count) && circuit_.high(count) <= most_unrolled_arguments;
    if (style_ == Style::compact ? circuit_.high(count) <= 1 : is_short || !stays_a_loop(choices, true)) {
        const std::shared_ptr<const Items> all = items(choices);
        for (const Item& choice : *all) choose(choice.value, choice.present);
        return;
    }
    fail_if(circuit_.less(circuit_.constant(most_looped_arguments), count));
    const std::int64_t most = std::min(most_looped_arguments, circuit_.high(count));
    Node starts = circuit_.less(zero, count);
    // The leading conditions of a guard that do not need the argument can spare the whole loop.
    if (rule.guard && given + 1 == rule.arguments.size() && clause.targets.names.size() == 1) {
        const bool is_chain = rule.guard->kind == Kind::logical_and;
        for (const Expression& condition :
             is_chain ? std::span(rule.guard->operands) : std::span(&*rule.guard, 1)) {
            if (reads_local(condition, clause.targets.first_slot)) break;
            under(starts, 0, [&] { starts = circuit_.both(starts, truth(condition)); });
        }
    }
    const Node loop = circuit_.begin_loop(circuit_.both(before.reach, starts));
    const Node turn = circuit_.variable(loop, zero, 0, most - 1);
    choose(pick(choices, turn), circuit_.both(starts, circuit_.less(turn, count)));
    const Node following = circuit_.add(turn, one);
    circuit_.end_loop(circuit_.both(circuit_.both(before.reach, starts), circuit_.less(following, count)),
                      {.carries = {{turn, following}}});
}

void Translator::body(const Block& block, bool stuck) {
    if (world_.reach == zero) return;
    circuit_.begin_region(world_.reach);
    if (makes_formulas()) assumed_ = std::exchange(world_.reach, one);
    const World before = world_;
    std::vector<Result> results;
    bool is_certain = true;
    if (style_ == Style::unrolled) {
        do {
            world_ = before;
            run_path(block, results);
            is_certain = is_certain && trail_.empty();
        } while (next_path());
        is_certain = !turn_discounts_into_chance(results) && is_certain;
        merge(results, false);
        merge(results, true);
        for (Result& result : results) emit(std::move(result), stuck, is_certain);
    } else {
        wheels_.clear();
        widest_draw_ = 1;
        odometer_ = circuit_.begin_loop(before.reach);
        const Node going = circuit_.variable(odometer_, before.reach, 0, 1);
        world_.reach = circuit_.both(before.reach, going);
        run_path(block, results);
        is_certain = !turn_discounts_into_chance(results) && wheels_.empty();
        for (Result& result : results) emit(std::move(result), stuck, is_certain);
        turn_wheels(going);
    }
    if (!is_certain) circuit_.end_move(before.reach);
    circuit_.end_region();
    assumed_ = one;
}

void Translator::run_path(const Block& block, std::vector<Result>& results) {
    const std::uint32_t origin = circuit_.origin;
    circuit_.charge(1 + world_.cells.size() / 8);
    draws_ = 0;
    run(block);
    rejoin(returned, {});
    circuit_.origin = origin;
    collect(std::move(world_), false, results);
    collect(std::exchange(exits_[ended], {}), true, results);
}

void Translator::collect(World world, bool ends, std::vector<Result>& results) {
    if (world.reach == zero) return;
    world_ = std::move(world);
    // A lane that skipped one of this path's draws belongs to the path that takes that draw's first choice.
    const auto late =
        std::count_if(trail_.begin(), trail_.end(), [](const Draw& made) { return made.choice > 0; });
    world_.reach = circuit_.both(world_.reach, circuit_.equal(world_.late_choices, circuit_.constant(late)));
    if (world_.reach == zero) return;

    Result result{world_.reach, world_.probability, ends, world_.ending};
    const auto is_zero = [](Ratio amount) { return amount.numerator == zero; };
    if (!std::all_of(world_.earnings.begin(), world_.earnings.end(), is_zero))
        result.earnings = world_.earnings;
    if (job_.kind != Job::Kind::moves) {
        result.earnings = world_.earnings;
        result.earnings.push_back(ends ? Ratio{one, one} : world_.discount);
    } else if (!ends && !plan_.final_keys) {
        result.discount = world_.discount;
    }
    if (!ends || plan_.final_keys) {
        circuit_.charge(world_.cells.size() / 4);
        Node strays = zero;
        for (std::size_t cell = 0; cell < world_.cells.size(); ++cell) {
            if (world_.cells[cell] == cells_before_[cell]) continue;
            const Layout::Field& field = layout_.fields[cell];
            strays = circuit_.either(
                strays, circuit_.either(circuit_.less(world_.cells[cell], circuit_.constant(field.low)),
                                        circuit_.less(circuit_.constant(field.high), world_.cells[cell])));
        }
        fail_if(strays);
        if (makes_formulas()) {
            result.next = world_.cells;
            result.sort = world_.next;
            return results.push_back(std::move(result));
        }
        const Node flips = one_value_ ? circuit_.negation(circuit_.equal(world_.next, me_)) : zero;
        const Node mirrors = plan_.mirrored ? flips : zero;
        result.next = pack(mirrors == one);
        if (!circuit_.is_constant(mirrors)) {
            const std::vector<Node> image = pack(true);
            for (std::size_t word = 0; word < image.size(); ++word)
                result.next[word] = circuit_.select(mirrors, image[word], result.next[word]);
        }
        if (!ends) result.sort = circuit_.add(circuit_.multiply(advance(), circuit_.constant(2)), flips);
    }
    results.push_back(std::move(result));
}

// As for `whowins::turn_discounts_into_chance`.
bool Translator::turn_discounts_into_chance(std::vector<Result>& results) {
    const std::size_t count = results.size();
    for (std::size_t index = 0; index < count; ++index) {
        Result& onward = results[index];
        const auto [kept, whole] = onward.discount;
        if (kept == whole) continue;
        world_.reach = onward.lanes;
        Result stop{
            circuit_.both(onward.lanes, circuit_.less(kept, whole)),
            calculate(Operator::multiply, onward.probability, {circuit_.subtract(whole, kept), whole}), true,
            circuit_.constant(static_cast<std::int64_t>(Ending::Kind::end)), onward.earnings};
        onward.probability = calculate(Operator::multiply, onward.probability, onward.discount);
        results.push_back(std::move(stop));
    }
    return results.size() > count;
}

// Paths of the same lanes are merged first, since their probabilities often add up to a constant.
void Translator::merge(std::vector<Result>& results, bool across_lanes) {
    std::map<std::tuple<Node, Node, bool, Node, std::vector<Ratio>, std::vector<Node>>, std::size_t> places;
    std::vector<Result> merged;
    for (Result& result : results) {
        const auto [entry, is_new] =
            places.try_emplace({across_lanes ? zero : result.lanes, result.probability.denominator,
                                result.ends, result.sort, result.earnings, result.next},
                               merged.size());
        if (is_new) {
            merged.push_back(std::move(result));
            continue;
        }
        Result& known = merged[entry->second];
        const auto share = [&](const Result& part) {
            return known.lanes == result.lanes
                       ? part.probability.numerator
                       : circuit_.select(part.lanes, part.probability.numerator, zero);
        };
        known.probability.numerator = circuit_.add(share(known), share(result));
        known.lanes = circuit_.either(known.lanes, result.lanes);
    }
    results = std::move(merged);
}

// In a region of its own, an outcome that no lane has is not even packed. Amounts are made in every form, and
// the schedule picks one: checks that passed in one pass may be dropped from the next only if its circuit is
// the same.
void Translator::emit(Result result, bool stuck, bool is_certain) {
    Emission emission{result.ends, stuck, is_certain, result.sort, {}, std::move(result.next)};
    result.earnings.insert(result.earnings.begin(), result.probability);
    for (const Ratio amount : result.earnings)
        emission.amounts.push_back({amount, is_constant({amount}) ? no_node : circuit_.ratio(amount)});
    circuit_.begin_region(result.lanes);
    circuit_.emit(result.lanes, std::move(emission));
    circuit_.end_region();
}

}  // namespace whowins::rules::batch

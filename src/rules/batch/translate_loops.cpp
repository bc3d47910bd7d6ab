// A short loop is unrolled, so that its counters fold away. Any other stays a loop, in which a lane that has
// finished keeps its values while the others go on. What a turn changes, and how large that grows, is found
// by translating the turn again until the answer holds still. What would grow without end gets a guess, and
// the lanes that pass the guess fail, to be run again with more room.
#include <algorithm>
#include <limits>

#include "rules/batch/translator.hpp"

namespace whowins::rules::batch {
namespace {

constexpr std::int64_t most_unrolled_turns = 128;
/// Every lane pays for all the unrolled turns, so where their number varies, fewer are worth it.
constexpr std::int64_t most_unrolled_varying_turns = 16;
/// A loop proves nothing, so formulas unroll all that they can.
constexpr std::int64_t most_turns_in_formulas = 1024;
constexpr std::int64_t most_compact_turns = 8;
/// Unrolled arguments and paths would each copy a long loop, and gain little by it.
constexpr std::size_t most_copied_loops = 24;
constexpr std::size_t work_for_unrolling = 100'000;
/// How often something may grow before it is taken to grow at every turn.
constexpr int patience = 2;

bool draws(const Block& block);

bool draws(const Statement& statement) {
    const auto draws_here = [](const Expression& expression) {
        return (expression.effects & draws_chance) != 0;
    };
    return std::any_of(statement.places.begin(), statement.places.end(), draws_here) ||
           std::any_of(statement.values.begin(), statement.values.end(), draws_here) ||
           std::any_of(statement.blocks.begin(), statement.blocks.end(),
                       [](const Block& block) { return draws(block); });
}

bool draws(const Block& block) {
    return std::any_of(block.begin(), block.end(),
                       [](const Statement& statement) { return draws(statement); });
}

}  // namespace

/// Carries symbols from one turn to the next in the loop's variables.
class Translator::Carrier {
public:
    Carrier(Translator& translator, std::vector<Symbol> before, std::int64_t likely_turns)
        : translator_(translator),
          circuit_(translator.circuit_),
          before_(std::move(before)),
          shapes_(before_.size()),
          likely_turns_(likely_turns) {}

    /// The symbols as a turn of this loop finds them.
    std::vector<Symbol> open(Node loop) {
        return build([&](Slot& slot, Node first) {
            return slot.variable = circuit_.variable(loop, first, slot.low, slot.high);
        });
    }

    /// Notes what the turn made of them. False if that did not fit, so that the turn must be translated
    /// again.
    bool close(const std::vector<Symbol>& held, const std::vector<Symbol>& next, Loop& loop) {
        fits_ = true;
        loop_ = &loop;
        for (std::size_t index = 0; index < shapes_.size(); ++index)
            carry(shapes_[index], held[index], next[index]);
        return fits_;
    }

    /// The symbols after the loop.
    std::vector<Symbol> settle() {
        return build([&](Slot& slot, Node /*first*/) { return circuit_.copy(slot.variable); });
    }

private:
    struct Slot {
        bool varies = false;
        std::int64_t low = 0;
        std::int64_t high = 0;
        int falls = 0;
        int rises = 0;
        Node variable = no_node;
    };
    struct Shape {
        enum class Kind : std::uint8_t { unchanged, number, list };
        Kind kind = Kind::unchanged;
        Slot first{};  ///< The numerator, or the length.
        Slot second{};
        std::vector<Shape> items{};
        std::int64_t first_size = 0;
    };
    using Make = std::function<Node(Slot&, Node)>;

    std::vector<Symbol> build(const Make& make) {
        std::vector<Symbol> symbols;
        for (std::size_t index = 0; index < shapes_.size(); ++index)
            symbols.push_back(build(shapes_[index], before_[index], make));
        return symbols;
    }

    Symbol build(Shape& shape, const Symbol& before, const Make& make) {
        circuit_.charge(1);
        const auto part = [&](Slot& slot, Node first) { return slot.varies ? make(slot, first) : first; };
        if (shape.kind == Shape::Kind::unchanged) return before;
        if (shape.kind == Shape::Kind::number)
            return {{part(shape.first, number(before).numerator),
                     part(shape.second, number(before).denominator)}};
        const std::shared_ptr<const Items> all = translator_.packed(before);
        std::vector<Symbol> values;
        for (Shape& of_item : shape.items)
            values.push_back(
                build(of_item, values.size() < all->size() ? (*all)[values.size()].value : Symbol{}, make));
        return translator_.list(std::move(values), part(shape.first, translator_.length(before)));
    }

    void carry(Shape& shape, const Symbol& held, const Symbol& next) {
        if (next == held || next.is_unset()) return;
        fits_ = fits_ && shape.kind != Shape::Kind::unchanged;
        shape.kind = next.is_list() ? Shape::Kind::list : Shape::Kind::number;
        if (!next.is_list()) {
            carry(shape.first, number(held).numerator, next.number.numerator);
            carry(shape.second, number(held).denominator, next.number.denominator);
            return;
        }
        const std::shared_ptr<const Items> old = translator_.packed(held);
        const std::shared_ptr<const Items> all = translator_.packed(next);
        const Node length = translator_.length(next);
        Slot& size = shape.first;
        std::int64_t room = std::ssize(shape.items);
        if (std::max(std::ssize(*all), std::ssize(*old)) > room && size.rises < patience) {
            if (size.rises == 0) shape.first_size = std::ssize(*old);
            room = ++size.rises < patience ? std::max(std::ssize(*all), std::ssize(*old))
                                           : shape.first_size + likely_growth();
            shape.items.resize(room, shape.items.empty() ? Shape{} : shape.items.back());
            fits_ = false;
        }
        if (!size.varies && length != translator_.length(held)) {
            size.varies = true;
            fits_ = false;
        }
        size.high = std::max<std::int64_t>(room, 1);
        if (size.varies) pass_on(size, length);
        for (std::size_t at = 0; at < std::min(shape.items.size(), all->size()); ++at)
            carry(shape.items[at], at < old->size() ? (*old)[at].value : Symbol{}, (*all)[at].value);
    }

    void carry(Slot& slot, Node held, Node next) {
        if (next == held) return;
        const std::int64_t low = std::min(circuit_.low(held), circuit_.low(next));
        const std::int64_t high = std::max(circuit_.high(held), circuit_.high(next));
        if (!slot.varies) {
            slot = {true, low, high};
            fits_ = false;
        } else {
            const std::int64_t far = guess(slot, low, high);
            const auto widen = [&](std::int64_t& end, std::int64_t to, int& times, std::int64_t guessed) {
                if (times == patience) return;
                end = ++times == patience ? guessed : to;
                fits_ = false;
            };
            if (low < slot.low) widen(slot.low, low, slot.falls, std::min(low, -far));
            if (high > slot.high) widen(slot.high, high, slot.rises, std::max(high, far));
        }
        pass_on(slot, next);
    }

    // Nearly all of the narrowest lane that would hold the growth so far, kept up; what is left of the lane
    // lets a counter take a step without a wider one.
    [[nodiscard]] std::int64_t guess(const Slot& slot, std::int64_t low, std::int64_t high) const {
        const auto real = [](std::int64_t whole) { return static_cast<double>(whole); };
        const double growth = std::max(real(slot.low) - real(low), real(high) - real(slot.high));
        const double size = std::max(-real(low), real(high));
        // A leap is most often that of another variable, which this one copies.
        const double likely = size + (growth > 64 && 2 * growth > size ? 0 : growth * real(likely_turns_));
        if (translator_.room_ == 0 && likely <= INT8_MAX) return 120;
        if (translator_.room_ == 0 && likely <= INT16_MAX) return 30'000;
        if (translator_.room_ <= 1 && likely <= INT32_MAX) return 2'000'000'000;
        return std::numeric_limits<std::int64_t>::max();
    }

    // Each turn pays for every place in a list, and most lists, as of a flood fill, stay short in most lanes.
    [[nodiscard]] std::int64_t likely_growth() const {
        return translator_.room_ == 0 ? 5 : translator_.capacity_ / (translator_.room_ == 1 ? 3 : 1);
    }

    void pass_on(const Slot& slot, Node next) {
        if (!fits_) return;
        translator_.fail_if(circuit_.either(circuit_.less(next, circuit_.constant(slot.low)),
                                            circuit_.less(circuit_.constant(slot.high), next)),
                            true);
        loop_->carries.emplace_back(slot.variable, next);
    }

    Translator& translator_;
    Circuit& circuit_;
    std::vector<Symbol> before_;
    std::vector<Shape> shapes_;
    std::int64_t likely_turns_;
    bool fits_ = true;
    Loop* loop_ = nullptr;
};

void Translator::repeat(Node starts, std::optional<std::int64_t> most_turns, const std::vector<Symbol*>& kept,
                        const std::function<Node(Node)>& turn) {
    const World before = world_;
    const Node entering = circuit_.both(before.reach, starts);
    if (entering == zero) return;
    if (style_ != Style::compact && circuit_.loops.size() > earlier_loops_ + most_copied_loops)
        throw TooLarge{};
    // Locals that are unset here belong to the loop's own blocks, and do not outlive a turn.
    const auto each_symbol = [&](World& world, auto visit) {
        const auto ratio = [&](Ratio& held) {
            Symbol symbol{held};
            visit(symbol);
            held = symbol.number;
        };
        const auto node = [&](Node& held) {
            Ratio whole{held, one};
            ratio(whole);
            held = whole.numerator;
        };
        std::for_each(world.cells.begin(), world.cells.end(), node);
        std::for_each(world.earnings.begin(), world.earnings.end(), ratio);
        ratio(world.discount);
        node(world.next);
        node(world.ending);
        visit(world.result);
        for (std::size_t slot = 0; slot < world.locals.size(); ++slot) {
            if (!before.locals[slot].is_unset()) visit(world.locals[slot]);
        }
        for (Symbol* symbol : kept) visit(*symbol);
    };
    const auto symbols = [&] {
        std::vector<Symbol> all;
        each_symbol(world_, [&](const Symbol& symbol) { all.push_back(symbol); });
        return all;
    };
    const auto adopt = [&](const std::vector<Symbol>& all, Node reach) {
        world_ = before;
        world_.reach = reach;
        each_symbol(world_, [at = all.begin()](Symbol& symbol) mutable { symbol = *at++; });
    };

    Exits outer = std::exchange(exits_, {});
    Carrier carrier(*this, symbols(), most_turns.value_or(most_unrolled_varying_turns));
    const Node first = circuit_.size();
    std::array<Node, 4> left{};  // By each exit: the variable that tells the lanes that took it.
    for (;; roll_back(first)) {
        const std::size_t work = circuit_.work;
        world_.reach = entering;
        const Node begin = circuit_.begin_loop(entering);
        const Node going = circuit_.variable(begin, entering, 0, 1);
        const Node turns =
            circuit_.variable(begin, zero, 0, std::max<std::int64_t>(1, most_turns.value_or(1) - 1));
        const std::vector<Symbol> held = carrier.open(begin);
        adopt(held, going);
        World after = world_;
        const Node again = turn(turns);
        const Node goes_on = circuit_.both(world_.reach, again);
        Loop loop{.carries = {{going, goes_on}, {turns, circuit_.add(turns, one)}}};
        exits_[continued] = std::move(world_);
        for (const Exit exit : {broke, continued, returned, ended}) {
            const Node lanes = exits_[exit].reach;
            after = joined(lanes, std::exchange(exits_[exit], {}), std::move(after));
            left[exit] = exit < returned || lanes == zero ? zero : circuit_.variable(begin, zero, 0, 1);
            if (left[exit] != zero) loop.carries.emplace_back(left[exit], circuit_.either(left[exit], lanes));
        }
        for (std::size_t index = 0; index < kept.size(); ++index)
            *kept[index] = select(going, *kept[index], held[held.size() - kept.size() + index]);
        world_ = std::move(after);
        world_.reach = going;
        if (!carrier.close(held, symbols(), loop)) {
            // A try that is taken back costs time but no room, so most of it is forgiven.
            circuit_.work -= (circuit_.work - work) * 3 / 4;
            continue;
        }
        loop.steps = circuit_.work - work;
        circuit_.end_loop(goes_on, std::move(loop));
        break;
    }
    world_.reach = entering;
    adopt(carrier.settle(), before.reach);
    exits_ = std::move(outer);
    for (const Exit exit : {returned, ended}) {
        if (left[exit] == zero) continue;
        fork(
            circuit_.copy(left[exit]), [&] { leave(exit); }, [] {});
    }
}

bool Translator::stays_a_loop(const Symbol& of_list, bool has_long_body) {
    const Node count = length(of_list);
    const std::int64_t most = makes_formulas()              ? most_turns_in_formulas
                              : style_ == Style::compact    ? most_compact_turns
                              : circuit_.is_constant(count) ? most_unrolled_turns
                                                            : most_unrolled_varying_turns;
    // Picking an item that is no constant costs as much as a short turn for each.
    return circuit_.high(count) > most &&
           (of_list.is_range || (has_long_body && style_ == Style::compact) ||
            std::all_of(of_list.items->begin(), of_list.items->end(),
                        [&](const Item& entry) { return is_constant(entry.value) && entry.present == one; }));
}

// Each draw needs a place of its own in the circuit, so a loop that draws is always unrolled.
void Translator::loop(const Statement& statement) {
    const bool is_for = statement.kind == Statement::Kind::for_loop;
    const Symbol list = is_for ? value(statement.values[0]) : Symbol{};
    if (world_.reach == zero) return;
    if (is_for ? draws(statement.blocks[0]) || !stays_a_loop(list, true) : draws(statement)) {
        unroll(statement, list, is_for ? ~std::size_t{0} : capacity_);
        return;
    }
    const auto unrolled = [&] {
        if (!unroll(statement, list,
                    style_ == Style::compact ? most_compact_turns : most_unrolled_varying_turns))
            throw TooLarge{};
    };
    if (!is_for && !long_loops_.contains(&statement) && attempt(work_for_unrolling, unrolled)) return;
    long_loops_.insert(&statement);
    const Node count = is_for ? length(list) : no_node;
    const Node starts = is_for ? circuit_.less(zero, count) : truth(statement.values[0]);
    repeat(starts, is_for ? std::optional(circuit_.high(count)) : std::nullopt, {}, [&](Node turns) {
        if (is_for) bind(statement.targets, pick(list, turns));
        run(statement.blocks[0]);
        rejoin(continued, {});
        circuit_.origin = statement.span.begin;
        return is_for ? circuit_.less(circuit_.add(turns, one), count) : truth(statement.values[0]);
    });
}

bool Translator::unroll(const Statement& statement, const Symbol& list, std::size_t most_turns) {
    const bool is_for = statement.kind == Statement::Kind::for_loop;
    const std::shared_ptr<const Items> all = items(list);
    const Node entering = world_.reach;
    const std::size_t departures = departures_;
    const Node returning = exits_[returned].reach;
    World outer_broke = std::exchange(exits_[broke], {});
    World outer_continued = std::exchange(exits_[continued], {});
    const auto take_turn = [&](std::size_t turn) {
        if (is_for) bind(statement.targets, (*all)[turn].value);
        run(statement.blocks[0]);
        rejoin(continued, {});
    };
    bool finishes = true;
    for (std::size_t turn = 0, varying = 0; world_.reach != zero && (!is_for || turn < all->size()); ++turn) {
        circuit_.charge(1);
        circuit_.origin = statement.span.begin;
        if (is_for) {
            fork((*all)[turn].present, [&] { take_turn(turn); }, [] {});
            continue;
        }
        fork(
            truth(statement.values[0]), [] {}, [&] { leave(broke); });
        varying += world_.reach != entering ? 1 : 0;
        if (world_.reach != zero &&
            (varying > most_turns || turn >= std::max<std::size_t>(most_turns, most_unrolled_turns))) {
            give_up(true);
            finishes = false;
        }
        take_turn(turn);
    }
    rejoin(broke, std::move(outer_broke));
    exits_[continued] = std::move(outer_continued);
    if (departures == departures_ && returning == exits_[returned].reach) world_.reach = entering;
    return finishes;
}

void Translator::walk(const Symbol& of_list, Node present, Gathering& gathering,
                      const std::function<void(const Item&)>& visit) {
    const auto going = [&] { return gathering.going.number.numerator; };
    Node count = zero;
    std::shared_ptr<const Items> all;
    under(circuit_.both(present, going()), 0, [&] {
        count = length(of_list);
        if (!gathering.may_loop || !stays_a_loop(of_list, false)) all = items(of_list);
    });
    if (all) {
        for (const Item& entry : *all) visit({entry.value, circuit_.both(present, entry.present)});
        return;
    }
    repeat(circuit_.both(circuit_.both(present, going()), circuit_.less(zero, count)), circuit_.high(count),
           {&gathering.going, &gathering.total, &gathering.seen}, [&](Node turns) {
               visit({pick(of_list, turns)});
               return circuit_.both(going(), circuit_.less(circuit_.add(turns, one), count));
           });
}

void Translator::clauses(const Expression& comprehension, std::size_t clause, Node present,
                         Gathering& gathering) {
    const auto working = [&](Node lanes) { return circuit_.both(lanes, gathering.going.number.numerator); };
    if (working(present) == zero) return;
    const Expression& part = comprehension.operands[clause];
    const bool is_for = part.kind == Kind::for_clause;
    Symbol result;
    under(working(present), part.effects, [&] { result = value(is_for ? part.operands[0] : part); });
    if (clause + 1 == comprehension.operands.size()) return gathering.take({result, present});
    if (!is_for)
        return clauses(comprehension, clause + 1,
                       circuit_.both(present, circuit_.truth(number(result).numerator)), gathering);
    walk(result, present, gathering, [&](const Item& entry) {
        under(working(entry.present), 0, [&] { bind(part.targets, entry.value); });
        clauses(comprehension, clause + 1, entry.present, gathering);
    });
    std::fill_n(world_.locals.begin() + part.targets.first_slot, part.targets.names.size(), Symbol{});
}

}  // namespace whowins::rules::batch

#include <algorithm>
#include <limits>

#include "rules/batch/translator.hpp"

namespace whowins::rules::batch {

std::optional<Circuit> translate(const Program& program, const Layout& layout, const BatchPlan& plan) {
    const auto too_wide = [](const Layout::Field& field) { return field.bits > 62; };
    if (std::any_of(layout.fields.begin(), layout.fields.end(), too_wide)) return std::nullopt;
    for (const Translator::Unrolling unrolling : {Translator::Unrolling{96, 256}, {20, 8}, {5, 0}}) {
        try {
            return Translator(program, layout, plan, unrolling).run();
        } catch (const TooLarge&) {
            continue;
        }
    }
    return std::nullopt;
}

Translator::Translator(const Program& program, const Layout& layout, const BatchPlan& plan,
                       Unrolling unrolling)
    : program_(program),
      layout_(layout),
      plan_(plan),
      unrolling_(unrolling),
      one_value_(has_one_value(program.players.size(), program.scoring)) {}

Circuit Translator::run() {
    unpack_position();
    // Packed here, outside every region, so that each move repacks only what it changed.
    pack(cells_before_, other_, false);
    if (plan_.mirrored) pack(cells_before_, zero, true);
    const World start = world_;
    for (const MoveRule& rule : program_.moves) {
        arguments(rule, 0);
        world_ = start;
    }
    world_.reach = circuit_.both(start.reach, circuit_.input(Op::no_move, 1));
    if (program_.stuck) {
        body(*program_.stuck, true);
    } else {
        give_up();
    }
    for (Operation& operation : circuit_.operations) {
        if (operation.op == Op::fail && !plan_.checks) operation = {};
    }
    return std::move(circuit_);
}

void Translator::unpack_position() {
    const auto bits = [&](std::size_t word, int shift, int count, std::int64_t most) {
        const Node key = circuit_.input(Op::key_word, std::numeric_limits<std::int64_t>::max(),
                                        static_cast<std::int64_t>(word));
        const Node shifted = circuit_.shift_right(key, circuit_.constant(shift));
        return circuit_.assume(circuit_.both(shifted, circuit_.constant((std::int64_t{1} << count) - 1)), 0,
                               most);
    };
    for (const Layout::Field& field : layout_.fields) {
        cells_before_.push_back(circuit_.add(
            bits(field.word, field.shift, field.bits, field.high - field.low), circuit_.constant(field.low)));
    }
    const int players = program_.player_count();
    me_ = plan_.mirrored ? zero : bits(0, 0, layout_.mover_bits, players - 1);
    other_ = circuit_.assume(
        circuit_.select(circuit_.equal(me_, circuit_.constant(players - 1)), zero, circuit_.add(me_, one)), 0,
        players - 1);
    world_ = {.reach = circuit_.input(Op::live, 1),
              .cells = cells_before_,
              .locals = std::vector<Symbol>(program_.slots),
              .next = other_};
    if (program_.scoring != Scoring::prize) world_.earnings.assign(one_value_ ? 1 : players, {zero, one});
}

void Translator::arguments(const MoveRule& rule, std::size_t given) {
    if (world_.reach == zero) return;
    if (given == rule.arguments.size()) {
        const Node legal = rule.guard ? truth(*rule.guard) : one;
        world_.reach = circuit_.both(world_.reach, legal);
        return body(rule.body, false);
    }
    const Expression& clause = rule.arguments[given];
    const Symbol choices = value(clause.operands[0]);
    const World before = world_;
    const auto choose = [&](const Symbol& argument, Node lanes) {
        circuit_.charge(before.cells.size() / 8 + before.locals.size());
        world_ = before;
        world_.reach = lanes;
        bind(clause.targets, argument);
        arguments(rule, given + 1);
    };
    const Node count = length(choices);
    if (!choices.is_range || circuit_.high(count) <= unrolling_.arguments) {
        const std::shared_ptr<const Items> all = items(choices, unrolling_.arguments);
        for (const Item& choice : *all) choose(choice.value, circuit_.both(before.reach, choice.present));
        return;
    }
    constexpr std::int64_t most_turns = 1 << 20;
    fail_if(circuit_.less(circuit_.constant(most_turns), count));
    const auto [low, high] = choices.number;
    const Node turn = circuit_.begin_loop(std::min(most_turns, circuit_.high(count)));
    const Node lanes = circuit_.both(before.reach, circuit_.less(turn, count));
    circuit_.begin_region(lanes);
    choose(of(circuit_.assume(circuit_.add(low, turn), circuit_.low(low), circuit_.high(high))), lanes);
    circuit_.end_loop();
}

void Translator::body(const Block& block, bool stuck) {
    if (world_.reach == zero) return;
    const World before = world_;
    circuit_.begin_region(before.reach);
    std::vector<std::pair<Node, Emission>> outcomes;
    do {
        world_ = before;
        draws_ = 0;
        run(block);
        rejoin(returned, {});
        collect(std::move(world_), false, outcomes);
        collect(std::exchange(exits_[ended], {}), true, outcomes);
        while (!trail_.empty() && ++trail_.back().choice == trail_.back().choices) trail_.pop_back();
    } while (!trail_.empty());
    for (auto& [lanes, emission] : outcomes) {
        if (!plan_.probabilities || emission.probability == Ratio{one, one}) emission.probability = {};
        circuit_.emit(lanes, std::move(emission));
    }
    circuit_.end_move(before.reach, stuck);
    circuit_.end_region();
}

void Translator::collect(World world, bool ends, std::vector<std::pair<Node, Emission>>& outcomes) {
    if (world.reach == zero) return;
    world_ = std::move(world);
    // A lane that skipped one of this path's draws belongs to the path that takes that draw's first choice.
    const auto late =
        std::count_if(trail_.begin(), trail_.end(), [](const Draw& made) { return made.choice > 0; });
    world_.reach = circuit_.both(world_.reach, circuit_.equal(world_.late_choices, circuit_.constant(late)));
    if (world_.reach == zero) return;

    Emission emission{.ends = ends, .sort = world_.ending, .probability = world_.probability};
    const auto is_zero = [](Ratio amount) { return amount.numerator == zero; };
    if (!std::all_of(world_.earnings.begin(), world_.earnings.end(), is_zero))
        emission.earnings = world_.earnings;
    if (!ends || plan_.final_keys) {
        circuit_.charge(world_.cells.size());
        for (std::size_t cell = 0; cell < world_.cells.size(); ++cell) {
            const Layout::Field& field = layout_.fields[cell];
            fail_if(circuit_.less(world_.cells[cell], circuit_.constant(field.low)));
            fail_if(circuit_.less(circuit_.constant(field.high), world_.cells[cell]));
        }
        const Node flips = one_value_ ? circuit_.negation(circuit_.equal(world_.next, me_)) : zero;
        emission.next = pack(world_.cells, plan_.mirrored ? zero : world_.next, false);
        if (plan_.mirrored) {
            const std::vector<Node> mirrored = pack(world_.cells, zero, true);
            for (std::size_t word = 0; word < mirrored.size(); ++word) {
                emission.next[word] = circuit_.select(flips, mirrored[word], emission.next[word]);
            }
        }
        if (!ends)
            emission.sort =
                circuit_.add(circuit_.multiply(advance(world_.cells), circuit_.constant(2)), flips);
    }

    circuit_.charge(outcomes.size() / 4);
    for (auto& [lanes, known] : outcomes) {
        if (known.ends != ends || known.sort != emission.sort || known.next != emission.next ||
            known.earnings != emission.earnings ||
            known.probability.denominator != emission.probability.denominator) {
            continue;
        }
        Node& part = known.probability.numerator;
        const bool same_lanes = lanes == world_.reach;
        part = circuit_.add(
            same_lanes ? part : circuit_.select(lanes, part, zero),
            circuit_.select(same_lanes ? one : world_.reach, emission.probability.numerator, zero));
        lanes = circuit_.either(lanes, world_.reach);
        return;
    }
    outcomes.emplace_back(world_.reach, std::move(emission));
}

std::vector<Node> Translator::pack(const std::vector<Node>& cells, Node mover, bool mirrored) {
    std::vector<Node> fields;
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        const Layout::Field& field = layout_.fields[cell];
        Node held = cells[mirrored ? field.mirror : cell];
        if (mirrored && field.holds_player)
            held = circuit_.select(circuit_.less(held, zero), held, circuit_.subtract(one, held));
        fields.push_back(circuit_.assume(circuit_.subtract(held, circuit_.constant(field.low)), 0,
                                         field.high - field.low));
    }
    std::vector<Node> words(layout_.words, zero);
    for (std::size_t first = 0, end = 0; first < fields.size(); first = end) {
        const Layout::Field& field = layout_.fields[first];
        while (end < fields.size() && layout_.fields[end].word == field.word) ++end;
        words[field.word] = circuit_.multiply(pack_fields(fields, first, end),
                                              circuit_.power_of_two(circuit_.constant(field.shift)));
    }
    words[0] = circuit_.either(words[0], mover);
    return words;
}

// Halves are joined as a tree, so that most of the work is done in narrow lanes.
Node Translator::pack_fields(const std::vector<Node>& fields, std::size_t first, std::size_t end) {
    if (end - first == 1) return fields[first];
    const std::size_t middle = (first + end) / 2;
    const Node factor =
        circuit_.power_of_two(circuit_.constant(layout_.fields[middle].shift - layout_.fields[first].shift));
    const Node low = pack_fields(fields, first, middle);
    return circuit_.either(low, circuit_.multiply(pack_fields(fields, middle, end), factor));
}

Node Translator::advance(const std::vector<Node>& cells) {
    Node total = zero;
    for (std::size_t index = 0; index < plan_.rank_weights.size(); ++index) {
        if (plan_.rank_weights[index] == 0) continue;
        const Layout::Measure& measure = layout_.measures[index];
        const Variable& variable = program_.variables[measure.variable];
        const auto count = [&](Node cell) {
            return measure.is_sum ? cell
                                  : circuit_.negation(circuit_.equal(cell, circuit_.constant(measure.blank)));
        };
        for (std::size_t cell = variable.first_cell; cell < variable.first_cell + variable.cells; ++cell) {
            if (cells[cell] == cells_before_[cell]) continue;
            const Node change = circuit_.subtract(count(cells[cell]), count(cells_before_[cell]));
            total =
                circuit_.add(total, circuit_.multiply(change, circuit_.constant(plan_.rank_weights[index])));
        }
    }
    return total;
}

}  // namespace whowins::rules::batch

#include "rules/rules_game.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "base/hash.hpp"
#include "rules/batch/machine.hpp"
#include "rules/batch/translator.hpp"
#include "rules/plain/evaluator.hpp"

namespace whowins::rules {
namespace {

/// Adds up the paths of chance that come to the same thing.
class OutcomeList {
public:
    void add(Outcome<Key> outcome) {
        if (Outcome<Key>* same = find(outcome)) {
            same->probability += outcome.probability;
            return;
        }
        outcomes.push_back(std::move(outcome));
        if (outcomes.size() <= searched_in_order) return;
        while (index_.size() < outcomes.size()) index_.emplace(hash(outcomes[index_.size()]), index_.size());
    }

    std::vector<Outcome<Key>> outcomes;

private:
    static constexpr std::size_t searched_in_order = 12;

    static std::uint64_t hash(const Outcome<Key>& outcome) {
        std::uint64_t mixed = mix(hash_words(outcome.next), outcome.ending.player);
        for (const Rational& amount : outcome.earnings) mixed = mix(mixed, amount.hash());
        return mixed;
    }

    Outcome<Key>* find(const Outcome<Key>& wanted) {
        const auto matches = [&](const Outcome<Key>& known) {
            return known.next == wanted.next && known.ending == wanted.ending &&
                   known.earnings == wanted.earnings;
        };
        if (index_.empty()) {
            const auto found = std::find_if(outcomes.begin(), outcomes.end(), matches);
            return found == outcomes.end() ? nullptr : &*found;
        }
        for (auto [entry, end] = index_.equal_range(hash(wanted)); entry != end; ++entry) {
            if (matches(outcomes[entry->second])) return &outcomes[entry->second];
        }
        return nullptr;
    }

    std::unordered_multimap<std::uint64_t, std::size_t> index_;
};

}  // namespace

std::vector<Outcome<Key>> RulesGame::start() const {
    if (start_) return {{.next = start_->position}};
    Evaluator evaluator(program_, watch_);
    return outcomes(evaluator, program_.first_cells, program_.setup, nullptr);
}

Turn RulesGame::turn(KeyView position, bool named) const {
    Evaluator evaluator(program_, watch_);
    layout_.unpack(position, evaluator.cells);
    const std::vector<std::int64_t> cells = evaluator.cells;
    evaluator.me = mover(position);
    Turn turn;
    const std::vector<Choice> choices = legal_moves(evaluator);
    turn.moves.reserve(choices.size());
    for (const Choice& choice : choices) {
        try {
            turn.moves.push_back(
                {named ? name(choice) : "", outcomes(evaluator, cells, choice.rule->body, &choice)});
        } catch (Error& error) {
            if (error.place.line != 0) error.notes.push_back("in the move: " + name(choice));
            throw;
        }
        if (turn.moves.size() % 1024 == 0) watch_.advance();
    }
    if (!turn.moves.empty()) return turn;
    if (!program_.stuck) {
        program_.source->fail(
            program_.moves.empty() ? Span{} : program_.moves[0].span,
            program_.players[evaluator.me] + " is stuck: no move is legal, and there is no 'stuck' rule",
            "say what happens then, as in 'stuck: lose', or end the game inside a move");
    }
    turn.stuck = true;
    turn.moves.push_back({"pass", outcomes(evaluator, cells, *program_.stuck, nullptr)});
    return turn;
}

std::vector<RulesGame::Choice> RulesGame::legal_moves(Evaluator& evaluator) const {
    std::vector<Choice> choices;
    for (const MoveRule& rule : program_.moves) {
        evaluator.for_each_move(rule, [&](const std::vector<Value>& arguments) {
            choices.push_back({&rule, arguments});
            // Counting is cheap, so a hopeless position is refused before its moves fill memory.
            if (choices.size() == 1 << 16) require_few_moves(evaluator);
            if (choices.size() % 4096 == 0) watch_.advance();
        });
    }
    return choices;
}

void RulesGame::require_few_moves(const Evaluator& at) const {
    Evaluator evaluator = at;
    std::uint64_t moves = 0;
    for (const MoveRule& rule : program_.moves) {
        evaluator.for_each_move(rule, [&](const std::vector<Value>& /*arguments*/) {
            if (++moves <= most_items) return;
            program_.source->fail(
                rule.span,
                fmt::format("this position has more than the limit of {} moves", with_commas(most_items)),
                "split the choice into several moves, with 'again'", ErrorCode::limit);
        });
    }
}

std::string RulesGame::name(const Choice& choice) const {
    Strings arguments;
    for (std::size_t i = 0; i < choice.arguments.size(); ++i) {
        const Expression& clause = choice.rule->arguments[i];
        const std::string shown = program_.show(choice.arguments[i], clause.operands[0].type.item());
        const bool unpacked = clause.targets.names.size() > 1 && shown[0] == '[';
        arguments.push_back(unpacked ? shown.substr(1, shown.size() - 2) : shown);
    }
    return arguments.empty() ? choice.rule->name : fmt::format("{}({})", choice.rule->name, join(arguments));
}

std::vector<Outcome<Key>> RulesGame::outcomes(Evaluator& evaluator, const std::vector<std::int64_t>& cells,
                                              const Block& body, const Choice* choice) const {
    OutcomeList list;
    std::uint64_t paths = 0;
    const auto run = [&](Evaluator& runner) {
        runner.cells = cells;
        runner.next = &body == &program_.setup ? 0 : (runner.me + 1) % program_.player_count();
        if (choice != nullptr) runner.bind(*choice->rule, choice->arguments);
        runner.run_body(body);
    };
    do {
        // Counting to the limit on outcomes would take a minute; 64 probes in a row err with a chance of
        // 2^-64.
        for (std::uint64_t probe = 1; paths == 10'000 && probe <= 64; ++probe) {
            Evaluator prober = evaluator;
            prober.chance = Chance(probe, probe == 64);
            run(prober);
            if (!prober.chance.looks_too_wide()) break;
        }
        run(evaluator);
        std::vector<Rational>& earnings = evaluator.earnings;
        if (std::all_of(earnings.begin(), earnings.end(), [](const Rational& amount) { return amount == 0; }))
            earnings.clear();
        list.add({evaluator.chance.probability(), next_position(evaluator), evaluator.ending,
                  std::move(earnings)});
        if (++paths % 1024 == 0) watch_.advance();
    } while (evaluator.chance.next_path());
    return std::move(list.outcomes);
}

Key RulesGame::next_position(const Evaluator& evaluator) const {
    const std::vector<std::int64_t>& cells = evaluator.cells;
    const std::size_t stray = layout_.first_stray(cells);
    if (stray == cells.size()) return layout_.pack(cells, evaluator.next);
    if (evaluator.ending) {
        // A final position may overshoot its ranges. It then gets a longer key: a packed one's room, then
        // each cell.
        Key key(layout_.words);
        key[0] = evaluator.next;
        key.insert(key.end(), cells.begin(), cells.end());
        return key;
    }
    const std::size_t index = layout_.fields[stray].variable;
    const Variable& variable = program_.variables[index];
    program_.source->fail(
        evaluator.last_assigned[index],
        fmt::format("{}'{}' becomes {}, outside its range {}..{}", variable.sizes.empty() ? "" : "a cell of ",
                    variable.name, cells[stray], variable.low, variable.high),
        "widen the range, guard the move, or end the game here");
}

std::string RulesGame::describe(KeyView position) const { return program_.show_cells(cells(position)); }

std::vector<std::int64_t> RulesGame::cells(KeyView position) const {
    std::vector<std::int64_t> cells(position.begin() + layout_.words, position.end());
    if (cells.empty()) layout_.unpack(position, cells);
    return cells;
}

Strings RulesGame::show_variables(KeyView position) const {
    std::vector<std::int64_t> cells;
    layout_.unpack(position, cells);
    Strings shown;
    for (const Variable& variable : program_.variables)
        shown.push_back(
            program_.show(Program::gather(variable, 0, cells.data() + variable.first_cell), variable.type));
    return shown;
}

void RulesGame::mirror(Key& position) const {
    std::vector<std::int64_t> cells;
    layout_.unpack(position, cells);
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        const Layout::Field& field = layout_.fields[cell];
        if (field.mirror > cell) std::swap(cells[cell], cells[field.mirror]);
        if (field.holds_player && cells[cell] != nobody) cells[cell] = 1 - cells[cell];
    }
    position = layout_.pack(cells, 1 - mover(position));
}

std::vector<std::int64_t> RulesGame::measures(KeyView position) const {
    std::vector<std::int64_t> cells;
    layout_.unpack(position, cells);
    std::vector<std::int64_t> totals;
    for (const Layout::Measure& measure : layout_.measures) {
        const Variable& variable = program_.variables[measure.variable];
        std::int64_t& total = totals.emplace_back();
        for (const std::int64_t cell : std::span(cells).subspan(variable.first_cell, variable.cells)) {
            total += measure.is_sum ? cell : cell != measure.blank ? 1 : 0;
        }
    }
    return totals;
}

std::unique_ptr<BatchProgram> RulesGame::compile(const BatchPlan& plan) const {
    std::optional<batch::Circuit> circuit = batch::translate(program_, layout_, plan);
    return circuit ? batch::assemble(std::move(*circuit), layout_.words) : nullptr;
}

}  // namespace whowins::rules

#include "rules/plain/merging.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/hash.hpp"
#include "rules/plain/evaluator.hpp"

namespace whowins::rules {
namespace {

// Paths that have not merged into fewer than this are unlikely to, and each branch holds a whole position.
constexpr std::size_t most_branches = 1 << 16;

// Adds to `size` how many values there are.
std::uint64_t hash_of(const Value& value, std::uint64_t& size) {
    std::uint64_t hash = mix(value.number.numerator, value.number.denominator);
    ++size;
    if (!value.items) return hash;
    for (const Value& item : *value.items) hash = mix(hash, hash_of(item, size));
    return hash;
}

// Unlike `==`, this may compare a list with a number, as a variable that is not yet set requires.
bool are_identical(const Value& left, const Value& right) {
    if (left.items && right.items) return std::ranges::equal(*left.items, *right.items, are_identical);
    return !left.items && !right.items && left.is_range == right.is_range && left.number == right.number;
}

// In `a[0] += f(a)`, the cell is found before `f` runs, and is then changed whoever shares it.
Value unshared(Value value) {
    if (!value.items) return value;
    for (Value& item : value.own_items()) item = unshared(item);
    return value;
}

bool go_on_alike(const Branch& left, const Branch& right) {
    return left.flow == right.flow && left.next == right.next && left.ending == right.ending &&
           left.thrown == right.thrown && left.cells == right.cells && left.earnings == right.earnings &&
           left.discount == right.discount && left.reveals == right.reveals &&
           std::ranges::equal(left.values, right.values, are_identical);
}

bool is_running(const Branch& branch) { return branch.flow == Flow::onward && !branch.thrown; }

// A long fraction costs more to multiply and add than a short run does.
std::uint64_t work_of(const Rational& probability) {
    return probability.is_small() ? 0 : mpz_sizeinbase(probability.denominator().get_mpz_t(), 2) / 512;
}

class BranchList {
public:
    explicit BranchList(MergingBudget& budget) : budget_(budget) {}

    void add(Branch branch, std::uint64_t work) {
        std::uint64_t size = branch.cells.size();
        std::uint64_t hash = mix(static_cast<std::uint64_t>(branch.flow), branch.next);
        for (const Value& value : branch.values) hash = mix(hash, hash_of(value, size));
        for (const std::int64_t cell : branch.cells) hash = mix(hash, cell);
        for (const Rational& amount : branch.earnings) hash = mix(hash, amount.hash());
        for (const Reveal& reveal : branch.reveals) hash = mix(hash, std::hash<std::string>()(reveal.value));
        constexpr std::uint64_t values_per_unit = 32;
        budget_.spend(1 + work + size / values_per_unit, branches.size());
        for (auto [entry, end] = index_.equal_range(hash); entry != end; ++entry) {
            Branch& known = branches[entry->second];
            if (!go_on_alike(known, branch)) continue;
            known.probability += branch.probability;
            known.steps = std::max(known.steps, branch.steps);
            return;
        }
        index_.emplace(hash, branches.size());
        branches.push_back(std::move(branch));
    }

    std::vector<Branch> branches;

private:
    MergingBudget& budget_;
    std::unordered_multimap<std::uint64_t, std::size_t> index_;
};

}  // namespace

void MergingBudget::spend(std::uint64_t work, std::size_t branches) {
    if (work > left_ || branches > most_branches) throw Spent{};
    left_ -= work;
    if (++calls_ % 1024 == 0) watch_.advance();
}

Branch Evaluator::save(const std::vector<Value*>& variables, Flow flow) const {
    Branch branch{flow, {}, cells, next, ending, earnings, discount, reveals};
    for (const Value* variable : variables) branch.values.push_back(unshared(*variable));
    if (flow == Flow::returned && has_returned_) branch.values.push_back(unshared(returned_));
    branch.steps = steps_;
    branch.last_assigned = last_assigned;
    return branch;
}

void Evaluator::restore(const Branch& branch, const std::vector<Value*>& variables) {
    for (std::size_t index = 0; index < variables.size(); ++index) *variables[index] = branch.values[index];
    has_returned_ = branch.values.size() > variables.size();
    if (has_returned_) returned_ = branch.values.back();
    cells = branch.cells;
    next = branch.next;
    ending = branch.ending;
    earnings = branch.earnings;
    discount = branch.discount;
    reveals = branch.reveals;
    last_assigned = branch.last_assigned;
    steps_ = branch.steps;
}

std::vector<Branch> Evaluator::find_branches(std::uint64_t rounds, const std::vector<Value*>& variables,
                                             const std::function<Flow(std::uint64_t)>& round) {
    Chance* const outer = chance_;
    const std::size_t outer_arguments = arguments_.size();
    const auto run_from = [&](const Branch& branch, std::uint64_t number, Chance& chance) {
        restore(branch, variables);
        chance_ = &chance;
        Flow flow = Flow::ended;
        std::exception_ptr thrown;
        try {
            flow = round(number);
        } catch (const GameOver&) {
            flow = Flow::ended;
        } catch (const Fault&) {
            thrown = std::current_exception();
        } catch (const Error& error) {
            if (error.cause != Cause::in_rules) throw;
            thrown = std::current_exception();
        }
        chance_ = outer;
        arguments_.resize(outer_arguments);
        Branch reached = save(variables, flow);
        reached.thrown = thrown;
        reached.probability = branch.probability * (thrown ? 1 : chance.probability());
        return reached;
    };

    std::vector<Branch> branches{save(variables, Flow::onward)};
    for (std::uint64_t number = 0; number < rounds && std::ranges::any_of(branches, is_running); ++number) {
        BranchList list(*merging);
        // Nothing that comes after an error is ever reached.
        const auto has_failed = [&] { return !list.branches.empty() && list.branches.back().thrown; };
        for (auto branch = branches.begin(); branch != branches.end() && !has_failed(); ++branch) {
            if (!is_running(*branch)) {
                list.add(std::move(*branch), 0);
                continue;
            }
            const std::uint64_t work = work_of(branch->probability);
            Chance chance;
            do {
                list.add(run_from(*branch, number, chance), work);
            } while (!has_failed() && chance.next_path());
        }
        branches = std::move(list.branches);
    }
    return branches;
}

// Runs `round` with 0, 1, 2... for as long as it gives `Flow::onward`. Of the values that outlive a round, it
// may change only the position and `variables`.
Flow Evaluator::merge(std::uint64_t rounds, const std::vector<Value*>& variables,
                      const std::function<Flow(std::uint64_t)>& round) {
    const Branch& branch = chance_->among([&] { return find_branches(rounds, variables, round); });
    if (branch.thrown) std::rethrow_exception(branch.thrown);
    restore(branch, variables);
    if (branch.flow == Flow::ended) throw GameOver{};
    return branch.flow;
}

std::vector<Value*> Evaluator::locals_at(std::span<const int> slots) {
    std::vector<Value*> variables;
    for (const int slot : slots) variables.push_back(&locals_[slot]);
    return variables;
}

Flow Evaluator::merge_block(std::span<const Statement> block) {
    std::vector<int> slots;
    for (const Statement& statement : block)
        slots.insert(slots.end(), statement.changed_slots.begin(), statement.changed_slots.end());
    return merge(block.size(), locals_at(slots),
                 [&](std::uint64_t line) { return run(block.subspan(line, 1)); });
}

Fraction Evaluator::merge_chain(const Expression& chain) {
    Value result = number(chain.operands[0]);
    merge(chain.operators.size(), {&result}, [&](std::uint64_t index) {
        result.number = operate_on(chain, index, result.number);
        return Flow::onward;
    });
    return result.number;
}

Flow Evaluator::merge_walk(const Walk& walk, const std::function<Flow(Value&&)>& turn) {
    std::vector<Value*> variables = locals_at(walk.changed_slots);
    if (walk.total != nullptr) variables.push_back(walk.total);
    const auto take = [&](Value item) {
        step(walk.span);
        return turn(std::move(item));
    };
    if (walk.list.kind != Expression::Kind::builtin ||
        static_cast<Builtin>(walk.list.index) != Builtin::dice) {
        const Value list = value(walk.list);
        return merge(list.size(), variables, [&](std::uint64_t index) { return take(list.at(index)); });
    }

    // Dice that go straight into a loop need not all be rolled first.
    const std::int64_t count = whole(walk.list.operands[0]);
    const std::int64_t sides = whole(walk.list.operands[1]);
    try {
        require_dice(count, sides);
    } catch (const Fault& fault) {
        fail(walk.list.span, fault);
    }
    if (walk.in_any_order) {
        const Value faces = Value::range(1, sides);
        return merge(count, variables, [&](std::uint64_t /*die*/) { return take(chance_->random(faces)); });
    }
    Value unseen = Fraction{count};
    variables.push_back(&unseen);
    return merge(sides, variables, [&](std::uint64_t lower_faces) {
        const auto face = static_cast<std::int64_t>(lower_faces) + 1;
        const std::int64_t showing = chance_->lowest_faces(unseen.number.numerator, sides - face + 1);
        unseen.number.numerator -= showing;
        Flow flow = Flow::onward;
        for (std::int64_t die = 0; die < showing && flow == Flow::onward; ++die) flow = take(Fraction{face});
        return flow;
    });
}

}  // namespace whowins::rules

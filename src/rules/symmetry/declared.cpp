#include "rules/symmetry/declared.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "rules/symmetry/proof.hpp"
#include "rules/symmetry/trial.hpp"

namespace whowins::rules {
namespace {

/// These cells, and all that they can become.
std::vector<std::size_t> with_orbits(std::vector<std::size_t> cells,
                                     const std::vector<const Rearrangement*>& generators) {
    std::set<std::size_t> seen(cells.begin(), cells.end());
    for (std::size_t done = 0; done < cells.size(); ++done) {
        for (const Rearrangement* generator : generators) {
            const std::size_t origin = generator->origins[cells[done]].cell;
            if (seen.insert(origin).second) cells.push_back(origin);
        }
    }
    return cells;
}

/// Whether a cell of an image adds to the measure just what its origin did.
bool counts_alike(const Layout& layout, const Measures::Measure& measure, const Rearrangement& generator,
                  std::size_t cell) {
    const Layout::Field& from = layout.fields[generator.origins[cell].cell];
    if (generator.origins[cell].map.is_identity() && from.low == layout.fields[cell].low) return true;
    return measure.kind == Measures::Measure::Kind::others && from.low <= measure.mark &&
           measure.mark <= from.high && generator.value(layout, cell, measure.mark) == measure.mark;
}

}  // namespace

// A proof covers every position, so what is proved needs no test.
RulesSymmetries::RulesSymmetries(batch::Memory& memory, Symmetry asked, bool is_proved_already,
                                 const std::vector<Outcome<Key>>& start)
    : memory_(memory) {
    if (asked == Symmetry::off) return;
    const batch::Rules& rules = memory.rules;
    declarations_ = read_symmetries(rules.program, rules.layout, rules.watch);
    for (Declared& declared : declarations_) declared.is_proved = is_proved_already;
    if (!is_proved_already) prove_symmetries(rules, declarations_);
    proved_count_ =
        std::stable_partition(declarations_.begin(), declarations_.end(), std::mem_fn(&Declared::is_proved)) -
        declarations_.begin();
    all_.emplace(rules.program, rules.layout, declarations_, rules.watch);
    status_ = unproved().empty()         ? Status::proved
              : asked == Symmetry::trust ? Status::trusted
                                         : Status::unproved;
    if (status_ != Status::proved) try_from(memory, unproved(), start);
    if (status_ == Status::unproved && proved_count_ > 0)
        proved_.emplace(rules.program, rules.layout, std::span(declarations_).first(proved_count_),
                        rules.watch);
}

void RulesSymmetries::adapt(Measures& measures) const {
    const Layout& layout = memory_.rules.layout;
    std::vector<const Rearrangement*> generators;
    for (const Declared& declared :
         std::span(declarations_).first(is_all_used() ? declarations_.size() : proved_count_)) {
        for (const Rearrangement& generator : declared.generators) generators.push_back(&generator);
    }
    for (Measures::Measure& measure : measures.all) {
        measure.cells = with_orbits(std::move(measure.cells), generators);
        const auto keeps_it = [&](const Rearrangement* generator) {
            return std::ranges::all_of(measure.cells, [&](std::size_t cell) {
                return counts_alike(layout, measure, *generator, cell);
            });
        };
        if (!std::ranges::all_of(generators, keeps_it)) measure.cells.clear();
    }
}

bool RulesSymmetries::moves_use_chance() const {
    const Program& program = memory_.rules.program;
    const auto draws = [](const Statement& statement) { return (statement.effects & draws_chance) != 0; };
    return (program.stuck && std::ranges::any_of(*program.stuck, draws)) ||
           std::ranges::any_of(program.moves,
                               [&](const MoveRule& rule) { return std::ranges::any_of(rule.body, draws); });
}

void RulesSymmetries::test_at(std::span<const std::uint64_t> keys) const {
    if (!unproved().empty()) try_at(memory_, unproved(), keys);
}

void RulesSymmetries::test_plainly_at(KeyView position) const {
    if (!declarations_.empty()) try_plainly(memory_.rules, declarations_, position);
}

}  // namespace whowins::rules

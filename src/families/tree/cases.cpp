// The tree is solved at some amounts of its symbols. That answer holds wherever no player gains by changing
// a single action, which is a region; what lies outside it is then covered in the same way.
#include "families/tree/cases.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "check/failure.hpp"
#include "check/tree_equilibrium.hpp"
#include "families/tree/regions.hpp"
#include "numbers/show.hpp"

namespace whowins::tree {
namespace {

constexpr std::size_t most_cases = 200;
constexpr std::size_t most_regions = 50 * most_cases;

// `fixed` is the tree with the amounts in place of its symbols.
Case solve_at(const Tree& tree, const Tree& fixed, const Number::Terms& amounts, bool every_pure,
              Watch& watch) {
    Case found;
    std::vector<Equilibrium> equilibria;
    if (every_pure) {
        equilibria = find_pure_equilibria(fixed, watch);
    } else {
        equilibria.push_back(find_equilibrium(fixed, !amounts.empty(), watch));
    }
    for (Equilibrium& equilibrium : equilibria) {
        const std::vector<Rational> value = check::confirm_equilibrium(fixed, equilibrium.behaviour, watch);
        Valuation valuation(tree, equilibrium.behaviour, amounts, watch);
        for (std::size_t player = 0; player < value.size(); ++player) {
            if (evaluate(valuation.at(0)[player], amounts) != value[player])
                check::fail(tree.players[player] + "'s payoff is not what the strategies give");
        }
        found.equilibria.push_back({std::move(equilibrium), std::move(valuation)});
    }
    return found;
}

// By how much each action that is played beats each other one, where that depends on the symbols.
Region margins_of(const Tree& tree, const Case& found) {
    Region margins;
    for (const ValuedEquilibrium& equilibrium : found.equilibria) {
        for (Index set = 0; set < tree.sets.size(); ++set) {
            const Valuation::Choice& choice = equilibrium.valuation.choice(set);
            if (!choice.matters) continue;
            const std::vector<Rational>& played = equilibrium.behaviour[set];
            const auto& chosen = choice.values[std::find(played.begin(), played.end(), 1) - played.begin()];
            for (const std::vector<Number>& other : choice.values) {
                Number margin = chosen[tree.sets[set].player] - other[tree.sets[set].player];
                if (!margin.terms().empty()) margins.push_back(std::move(margin));
            }
        }
    }
    return margins;
}

bool holds(const Region& region, const Number::Terms& amounts) {
    return std::all_of(region.begin(), region.end(),
                       [&](const Number& condition) { return evaluate(condition, amounts) > 0; });
}

[[noreturn]] void fail_for_too_many() {
    throw Error(ErrorCode::limit,
                fmt::format("the best choices depend on the symbols in too many ways; the limit is {} cases",
                            most_cases),
                "give some of the symbols amounts, as in x=5");
}

}  // namespace

std::vector<Case> find_cases(const Tree& tree, bool every_pure, Watch& watch) {
    std::vector<Case> cases;
    if (tree.symbols.empty()) {
        cases.push_back(solve_at(tree, tree, {}, every_pure, watch));
        return cases;
    }
    std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the answer depends on the input alone.
    std::vector<Region> uncovered(1);
    for (std::size_t tried = 0; !uncovered.empty(); ++tried) {
        if (tried == most_regions) fail_for_too_many();
        Region region = std::move(uncovered.back());
        uncovered.pop_back();
        const std::optional<Number::Terms> amounts = find_amounts(region, tree.symbols, random, watch);
        if (!amounts) continue;
        auto covering = std::find_if(cases.begin(), cases.end(),
                                     [&](const Case& known) { return holds(known.conditions, *amounts); });
        if (covering == cases.end()) {
            Case found = solve_at(tree, with_amounts(tree, *amounts), *amounts, every_pure, watch);
            const Region margins = margins_of(tree, found);
            if (!holds(margins, *amounts)) {  // They fell on a border.
                uncovered.push_back(std::move(region));
                continue;
            }
            if (cases.size() == most_cases) fail_for_too_many();
            found.conditions = simplify(margins, tree.symbols, watch);
            if (found.conditions.empty()) cases.clear();  // One answer for all amounts needs no others.
            cases.push_back(std::move(found));
            covering = cases.end() - 1;
        }
        for (const Number& condition : covering->conditions) {
            uncovered.push_back(region);
            uncovered.back().push_back(-condition);
            region.push_back(condition);
        }
    }
    return cases;
}

std::string conditions_in_words(const std::vector<Number>& conditions, bool for_programs) {
    const auto write = [&](const Number& side) { return for_programs ? side.text() : show(side); };
    Strings parts;
    for (const Number& condition : conditions) {
        Number larger = std::max(condition.constant(), Rational());
        for (const auto& [symbol, coefficient] : condition.terms()) {
            if (coefficient > 0) larger += coefficient * Number::symbol(symbol);
        }
        const Number smaller = larger - condition;
        parts.push_back(larger.terms().empty() ? write(smaller) + " < " + write(larger)
                                               : write(larger) + " > " + write(smaller));
    }
    return join(parts, " and ");
}

}  // namespace whowins::tree

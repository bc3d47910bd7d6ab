// The tree is solved at some amounts of its symbols. That answer holds wherever no player gains by changing
// a single action, which is a region; what lies outside it is then covered in the same way.
#include "families/tree/cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <random>

#include "base/text.hpp"
#include "check/failure.hpp"
#include "check/tree_equilibrium.hpp"

namespace whowins::tree {
namespace {

/// More would tell a reader nothing, and their number can grow exponentially with the symbols.
constexpr std::size_t most_cases = 200;
/// Most regions that are tried turn out empty, or covered by a case that is known.
constexpr std::size_t most_regions = 50 * most_cases;

using lp::Region;

// Some amounts inside the region, unlikely to lie on any given line; nothing if it is empty.
std::optional<Number::Terms> find_amounts(const Region& region, const Strings& symbols, std::mt19937& random,
                                          Watch& watch) {
    const std::vector<Rational> point = lp::widest_point(region, symbols, watch);
    if (point.back() == 0) return std::nullopt;
    Rational steepest = 1;
    for (const Number& condition : region) {
        Rational slope = 1;
        for (const auto& term : condition.terms()) slope += term.second * term.second.sign();
        steepest = std::max(steepest, slope);
    }
    constexpr std::int64_t steps = 1 << 20;
    Number::Terms amounts;
    for (std::size_t at = 0; at < symbols.size(); ++at) {
        const Rational nudge = Rational(static_cast<std::int64_t>(random() % steps), steps) / steepest;
        amounts.emplace_back(symbols[at], (point[at] + nudge) / point[symbols.size()]);
    }
    return amounts;
}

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
            found.conditions = lp::simplify(margins, tree.symbols, watch);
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

}  // namespace whowins::tree

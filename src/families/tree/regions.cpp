#include "families/tree/regions.hpp"

#include <algorithm>
#include <set>

#include "lp/program.hpp"
#include "numbers/scaled.hpp"

namespace whowins::tree {
namespace {

// Amounts, then the scale of the constants, then the margin by which all of them and every condition are
// positive. The margin is 1 unless the region is empty.
std::vector<Rational> widest_point(const Region& region, const Strings& symbols, Watch& watch) {
    const auto scale = static_cast<lp::Index>(symbols.size());
    const lp::Index margin = scale + 1;
    lp::Program program;
    for (lp::Index variable = 0; variable < margin; ++variable)
        program.rows.push_back({{variable, -1}, {margin, 1}});
    for (const Number& condition : region) {
        SparseRow& row = program.rows.emplace_back();
        for (lp::Index variable = 0; variable < scale; ++variable) {
            for (const auto& [symbol, coefficient] : condition.terms()) {
                if (symbol == symbols[variable]) row.emplace_back(variable, -coefficient);
            }
        }
        if (condition.constant() != 0) row.emplace_back(scale, -condition.constant());
        row.emplace_back(margin, 1);
    }
    program.rows.push_back({{margin, 1}});
    program.bounds.resize(program.rows.size());
    program.objective.resize(margin + 1);
    program.bounds.back() = program.objective.back() = 1;
    return lp::optimise(program, {}, watch).primal;
}

bool implies(Region region, const Number& condition, const Strings& symbols, Watch& watch) {
    region.push_back(-condition);
    return widest_point(region, symbols, watch).back() == 0;
}

Number in_wholes(const Number& condition) {
    std::vector<Rational> parts{condition.constant()};
    for (const auto& term : condition.terms()) parts.push_back(term.second);
    const Scaled scaled(parts);
    mpz_class divisor = 0;
    for (const mpz_class& numerator : scaled.numerators) divisor = gcd(divisor, numerator);
    return Rational(scaled.denominator, divisor) * condition;
}

}  // namespace

std::optional<Number::Terms> find_amounts(const Region& region, const Strings& symbols, std::mt19937& random,
                                          Watch& watch) {
    const std::vector<Rational> point = widest_point(region, symbols, watch);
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

Region simplify(const Region& region, const Strings& symbols, Watch& watch) {
    Region kept;
    std::set<std::string> seen;
    for (const Number& written : region) {
        Number condition = in_wholes(written);
        if (!seen.insert(condition.text()).second || implies(kept, condition, symbols, watch)) continue;
        kept.push_back(std::move(condition));
        for (auto earlier = static_cast<std::ptrdiff_t>(kept.size()) - 1; earlier-- > 0;) {
            Region others = kept;
            others.erase(others.begin() + earlier);
            if (implies(others, kept[earlier], symbols, watch)) kept = std::move(others);
        }
    }
    return kept;
}

}  // namespace whowins::tree

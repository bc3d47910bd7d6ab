#include "lp/regions.hpp"

#include <algorithm>
#include <cassert>
#include <set>

#include "lp/program.hpp"
#include "numbers/scaled.hpp"
#include "numbers/show.hpp"

namespace whowins::lp {
namespace {

bool implies(Region region, const Number& condition, const Strings& symbols, Watch& watch, Borders borders) {
    if (borders == Borders::in) return widest_point({-condition}, symbols, watch, region).back() == 0;
    region.push_back(-condition);
    return widest_point(region, symbols, watch).back() == 0;
}

}  // namespace

std::vector<Rational> widest_point(const Region& region, const Strings& symbols, Watch& watch,
                                   const Region& loose) {
    const auto scale = static_cast<Index>(symbols.size());
    const Index margin = scale + 1;
    Program program;
    for (Index variable = 0; variable < margin; ++variable)
        program.rows.push_back({{variable, -1}, {margin, 1}});
    for (const Region* conditions : {&region, &loose}) {
        for (const Number& condition : *conditions) {
            SparseRow& row = program.rows.emplace_back();
            for (Index variable = 0; variable < scale; ++variable) {
                for (const auto& [symbol, coefficient] : condition.terms()) {
                    if (symbol == symbols[variable]) row.emplace_back(variable, -coefficient);
                }
            }
            if (condition.constant() != 0) row.emplace_back(scale, -condition.constant());
            if (conditions == &region) row.emplace_back(margin, 1);
        }
    }
    program.rows.push_back({{margin, 1}});
    program.bounds.resize(program.rows.size());
    program.objective.resize(margin + 1);
    program.bounds.back() = program.objective.back() = 1;
    Optimum optimum = optimise(program, {}, watch);
    assert(optimum.status == Status::optimal);  // All zeros are feasible, and the margin is capped.
    return std::move(optimum.primal);
}

Rational factor_to_wholes(const std::vector<Number>& numbers) {
    std::vector<Rational> parts;
    for (const Number& number : numbers) {
        parts.push_back(number.constant());
        for (const auto& term : number.terms()) parts.push_back(term.second);
    }
    const Scaled scaled(parts);
    mpz_class divisor = 0;
    for (const mpz_class& numerator : scaled.numerators) divisor = gcd(divisor, numerator);
    return {scaled.denominator, divisor};
}

Region simplify(const Region& region, const Strings& symbols, Watch& watch, Borders borders) {
    Region kept;
    std::set<std::string> seen;
    for (const Number& written : region) {
        Number condition = factor_to_wholes({written}) * written;
        if (!seen.insert(condition.text()).second || implies(kept, condition, symbols, watch, borders))
            continue;
        kept.push_back(std::move(condition));
        for (auto earlier = static_cast<std::ptrdiff_t>(kept.size()) - 1; earlier-- > 0;) {
            Region others = kept;
            others.erase(others.begin() + earlier);
            if (implies(others, kept[earlier], symbols, watch, borders)) kept = std::move(others);
        }
    }
    return kept;
}

std::string conditions_in_words(const Region& region, bool for_programs, Borders borders) {
    const auto write = [&](const Number& side) { return for_programs ? side.text() : show(side); };
    const std::string or_equal = borders == Borders::in ? "= " : " ";
    Strings parts;
    for (const Number& condition : region) {
        Number larger = std::max(condition.constant(), Rational());
        for (const auto& [symbol, coefficient] : condition.terms()) {
            if (coefficient > 0) larger += coefficient * Number::symbol(symbol);
        }
        const Number smaller = larger - condition;
        parts.push_back(larger.terms().empty() ? write(smaller) + " <" + or_equal + write(larger)
                                               : write(larger) + " >" + or_equal + write(smaller));
    }
    return join(parts, " and ");
}

}  // namespace whowins::lp

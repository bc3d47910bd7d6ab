// By complementary slackness, the optima of a program are its points at which each row with a price is tight
// and each variable that would lose is 0. Keeping to those adds no long number to the program, as a row that
// held the objective at its optimum would.
#include "lp/in_turn.hpp"

#include <algorithm>
#include <cassert>

namespace whowins::lp {
namespace {

// Leaves the program with only its optima, and says whether that is surely a single point.
bool keep_optima(Program& program, const Optimum& optimum, std::vector<bool>& is_zero) {
    std::vector<Rational> gains = program.objective;
    program.senses.resize(program.rows.size(), Sense::at_most);
    std::ptrdiff_t priced = 0;
    for (std::size_t row = 0; row < program.rows.size(); ++row) {
        if (optimum.dual[row] == 0) continue;
        ++priced;
        program.senses[row] = Sense::equal;
        for (const auto& [variable, coefficient] : program.rows[row])
            gains[variable] -= optimum.dual[row] * coefficient;
    }
    for (std::size_t variable = 0; variable < gains.size(); ++variable) {
        if (gains[variable] != 0) is_zero[variable] = true;
    }
    for (SparseRow& row : program.rows)
        std::erase_if(row, [&](const auto& entry) { return is_zero[entry.first]; });
    // Rows with a price belong to the basis, and so are independent.
    return std::count(is_zero.begin(), is_zero.end(), false) == priced;
}

}  // namespace

Optimum optimise_scaled(const Program& program, Watch& watch) {
    // Dividing a row or the objective by a positive number changes no basis.
    const auto widen = [](Rational& scale, const Rational& number) {
        scale = std::max(scale, number.sign() * number);
    };
    Program scaled = program;
    for (std::size_t row = 0; row < scaled.rows.size(); ++row) {
        Rational scale;
        widen(scale, scaled.bounds[row]);
        for (const auto& entry : scaled.rows[row]) widen(scale, entry.second);
        if (scale == 0) continue;
        scaled.bounds[row] /= scale;
        for (auto& entry : scaled.rows[row]) entry.second /= scale;
    }
    Rational scale;
    for (const Rational& gain : scaled.objective) widen(scale, gain);
    for (Rational& gain : scaled.objective) gain = scale == 0 ? gain : gain / scale;
    return optimise(program, guess_sparse_basis(scaled, watch), watch);
}

Optimum optimise_in_turn(Program program, const std::vector<std::vector<Rational>>& further, Watch& watch) {
    Optimum first = optimise_scaled(program, watch);
    if (first.status != Status::optimal) return first;
    Optimum last = first;
    std::vector<bool> is_zero(program.objective.size());
    for (const std::vector<Rational>& objective : further) {
        if (keep_optima(program, last, is_zero)) break;
        for (std::size_t variable = 0; variable < is_zero.size(); ++variable)
            program.objective[variable] = is_zero[variable] ? 0 : objective[variable];
        last = optimise_scaled(program, watch);
        assert(last.status == Status::optimal);
    }
    first.primal = std::move(last.primal);
    return first;
}

}  // namespace whowins::lp

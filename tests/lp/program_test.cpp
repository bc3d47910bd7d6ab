#include "lp/program.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <set>

namespace whowins::lp {
namespace {

/// Coefficients of the variables and of the objective's value, whose sum is at most the last entry.
using Inequality = std::vector<Rational>;

std::set<Inequality> inequalities_of(const Program& program) {
    const std::size_t variables = program.objective.size();
    std::set<Inequality> all;
    const auto add = [&](const SparseRow& row, const Rational& bound, int sign) {
        Inequality inequality(variables + 2);
        for (const auto& [variable, coefficient] : row) inequality[variable] += sign * coefficient;
        inequality.back() = sign * bound;
        all.insert(inequality);
    };
    for (std::size_t row = 0; row < program.rows.size(); ++row) {
        if (program.sense(row) != Sense::at_least) add(program.rows[row], program.bounds[row], 1);
        if (program.sense(row) != Sense::at_most) add(program.rows[row], program.bounds[row], -1);
    }
    SparseRow value{{variables, 1}};
    for (Index variable = 0; variable < variables; ++variable) {
        if (std::count(program.free.begin(), program.free.end(), variable) == 0) add({{variable, 1}}, 0, -1);
        value.emplace_back(variable, -program.objective[variable]);
    }
    add(value, 0, 1);
    return all;
}

/// Fourier and Motzkin's elimination, which pivots nowhere: every upper limit of a variable meets every
/// lower.
Optimum by_elimination(const Program& program) {
    std::set<Inequality> all = inequalities_of(program);
    for (std::size_t variable = 0; variable < program.objective.size(); ++variable) {
        std::set<Inequality> next;
        for (const Inequality& upper : all) {
            if (upper[variable] == 0) next.insert(upper);
            for (const Inequality& lower : all) {
                if (upper[variable] <= 0 || lower[variable] >= 0) continue;
                Inequality sum;
                for (std::size_t at = 0; at < upper.size(); ++at)
                    sum.push_back(upper[at] / upper[variable] - lower[at] / lower[variable]);
                next.insert(sum);
            }
        }
        all = std::move(next);
    }
    std::set<Rational> limits;
    for (const Inequality& left : all) {
        const Rational& rate = left[left.size() - 2];
        if (rate == 0 && left.back() < 0) return {Status::infeasible, 0};
        if (rate != 0) limits.insert(left.back() / rate);
    }
    return limits.empty() ? Optimum{Status::unbounded, 0} : Optimum{Status::optimal, 0, *limits.begin()};
}

// Small numbers make ties, repeated rows and empty columns common.
Program random_program(std::mt19937& random, std::size_t variables, std::size_t rows) {
    const auto small = [&] { return Rational(static_cast<int>(random() % 5) - 2, 1 + random() % 4 / 3); };
    Program program;
    for (Index variable = 0; variable < variables; ++variable) {
        program.objective.push_back(small());
        if (random() % 3 == 0) program.free.push_back(variable);
    }
    while (program.rows.size() < rows) {
        SparseRow row;
        for (Index variable = 0; variable < variables; ++variable) row.emplace_back(variable, small());
        program.add(row, std::array{Sense::at_most, Sense::at_least, Sense::equal}[random() % 5 / 2],
                    small());
    }
    return program;
}

Basis random_basis(std::mt19937& random, const Program& program) {
    Basis basis{std::vector<Index>(program.objective.size()), std::vector<Index>(program.rows.size())};
    const std::size_t size = random() % (1 + std::min(basis.columns.size(), basis.rows.size()));
    for (std::vector<Index>* chosen : {&basis.columns, &basis.rows}) {
        std::iota(chosen->begin(), chosen->end(), 0);
        std::shuffle(chosen->begin(), chosen->end(), random);
        chosen->resize(size);
    }
    return basis;
}

// A feasible point and feasible prices of equal worth prove each other optimal.
void expect_proof(const Program& program, const Optimum& optimum) {
    std::vector<Rational> point = optimum.primal;
    point.push_back(optimum.value);
    for (const Inequality& inequality : inequalities_of(program))
        EXPECT_TRUE(std::inner_product(point.begin(), point.end(), inequality.begin(), Rational()) <=
                    inequality.back());
    std::vector<Rational> gains = program.objective;
    Rational worth;
    for (std::size_t row = 0; row < program.rows.size(); ++row) {
        const Rational& price = optimum.dual[row];
        EXPECT_TRUE(program.sense(row) != (price > 0 ? Sense::at_least : Sense::at_most) || price == 0);
        for (const auto& [variable, coefficient] : program.rows[row]) gains[variable] -= price * coefficient;
        worth += price * program.bounds[row];
    }
    for (const Rational& gain : gains) EXPECT_TRUE(gain <= 0);
    for (const Index variable : program.free) EXPECT_TRUE(gains[variable] == 0);
    EXPECT_EQ(worth.text(), optimum.value.text());
}

TEST(LinearPrograms, EveryStartAgreesWithElimination) {
    std::mt19937 random(1);
    Watch watch;
    std::map<Status, int> seen;
    for (int round = 0; round < 1500 && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        const Program program = random_program(random, round % 4, round / 4 % 5);
        const Optimum expected = by_elimination(program);
        ++seen[expected.status];
        for (const Basis& start :
             {Basis{}, random_basis(random, program), guess_sparse_basis(program, watch)}) {
            const Optimum found = optimise(program, start, watch);
            ASSERT_EQ(found.status, expected.status);
            EXPECT_EQ(found.value.text(), expected.value.text());
            if (found.status == Status::optimal) expect_proof(program, found);
        }
    }
    for (const Status status : {Status::optimal, Status::infeasible, Status::unbounded})
        EXPECT_GT(seen[status], 200);
}

TEST(LinearPrograms, TheGuessHeedsSensesAndFreeVariables) {
    std::mt19937 random(2);
    Watch watch;
    std::array<std::size_t, 2> pivots{};
    for (int round = 0; round < 100; ++round) {
        const Program program = random_program(random, 8, 10);
        const Optimum cold = optimise(program, {}, watch);
        const Optimum warm = optimise(program, guess_sparse_basis(program, watch), watch);
        ASSERT_EQ(cold.status, warm.status);
        if (cold.status != Status::optimal) continue;
        expect_proof(program, cold);
        expect_proof(program, warm);
        pivots[0] += cold.pivots;
        pivots[1] += warm.pivots;
    }
    EXPECT_GT(pivots[0], 100);
    EXPECT_LT(pivots[1], 5);
}

TEST(LinearPrograms, BealesProgramDoesNotCycle) {
    // Taking the largest gain comes back to the first basis after six pivots. The optimum is at (1, 0, 1, 0).
    const Program program{
        {{{0, {1, 4}}, {1, -8}, {2, -1}, {3, 9}}, {{0, {1, 2}}, {1, -12}, {2, {-1, 2}}, {3, 3}}, {{2, 1}}},
        {0, 0, 1},
        {{3, 4}, -20, {1, 2}, -6}};
    Watch watch;
    EXPECT_EQ(optimise(program, {}, watch).value.text(), "5/4");
}

}  // namespace
}  // namespace whowins::lp

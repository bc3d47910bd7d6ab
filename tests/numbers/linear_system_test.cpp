#include "numbers/linear_system.hpp"

#include <gtest/gtest.h>

#include <random>

#include "whowins/error.hpp"

namespace whowins {
namespace {

/// Plain elimination in GMP's fractions.
std::optional<std::vector<Rational>> by_gauss(const std::vector<SparseRow>& rows,
                                              const std::vector<Rational>& right) {
    const std::size_t size = rows.size();
    std::vector<std::vector<mpq_class>> cells(size, std::vector<mpq_class>(size + 1));
    for (std::size_t row = 0; row < size; ++row) {
        for (const auto& [column, coefficient] : rows[row])
            cells[row][column] += mpq_class(coefficient.text());
        cells[row][size] = mpq_class(right[row].text());
    }
    for (std::size_t at = 0; at < size; ++at) {
        for (std::size_t row = at + 1; row < size && cells[at][at] == 0; ++row) cells[at].swap(cells[row]);
        if (cells[at][at] == 0) return std::nullopt;
        for (std::size_t row = 0; row < size; ++row) {
            const mpq_class factor = cells[row][at] / cells[at][at];
            for (std::size_t column = at; row != at && column <= size; ++column)
                cells[row][column] -= factor * cells[at][column];
        }
    }
    std::vector<Rational> solution;
    for (std::size_t at = 0; at < size; ++at) {
        const mpq_class value = cells[at][size] / cells[at][at];
        solution.emplace_back(value.get_num(), value.get_den());
    }
    return solution;
}

TEST(Lifting, AgreesWithEliminationAtEveryWidth) {
    gmp_randclass random(gmp_randinit_default);
    Watch watch;
    int singular = 0;
    for (int round = 0; round < 700; ++round) {
        const int bits = std::array{1, 2, 20, 47, 60, 64, 400}[round % 7];
        const auto number = [&] {
            const mpz_class denominator =
                round % 3 == 0 ? mpz_class(1 + random.get_z_bits(bits / 2)) : mpz_class(1);
            return Rational(random.get_z_bits(bits) - random.get_z_bits(bits), denominator);
        };
        std::vector<SparseRow> rows(round / 7 % 6);
        std::vector<Rational> right;
        for (SparseRow& row : rows) {
            for (std::uint32_t column = 0; column < rows.size(); ++column) row.emplace_back(column, number());
            right.push_back(number());
        }
        if (rows.size() > 2 && round % 5 == 0) {
            rows[1] = rows[0];
            rows[1].insert(rows[1].end(), rows[2].begin(), rows[2].end());
        }
        const auto expected = by_gauss(rows, right);
        singular += expected ? 0 : 1;
        ASSERT_TRUE(solve_dense(rows, right, watch) == expected) << round;
    }
    EXPECT_GT(singular, 100);
}

TEST(Lifting, APrimeThatDividesTheDeterminantIsPassedOver) {
    mpz_class prime = mpz_class(1) << 59;
    Rational product = 1;
    Watch watch;
    for (int primes = 1; primes <= 3; ++primes) {
        mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t());
        product *= Rational(prime);
        EXPECT_TRUE(solve_dense({{{0, product}}}, {1}, watch) == std::vector{1 / product});
        EXPECT_TRUE(solve_dense({{{0, 1}, {1, 1}}, {{0, 1}, {1, product + 1}}}, {0, 1}, watch) ==
                    (std::vector{-1 / product, 1 / product}));
        EXPECT_FALSE(solve_dense({{{0, product}, {1, 1}}, {{0, 2 * product}, {1, 2}}}, {1, 2}, watch));
    }
}

TEST(Lifting, LongSumsOfProductsDoNotOverflow) {
    // The last row is all -1, and so is each unknown but the last: the largest remainders that there are.
    constexpr std::uint32_t size = 1100;
    std::vector<SparseRow> rows(size);
    for (std::uint32_t at = 0; at < size; ++at) {
        if (at + 1 < size) rows[at].emplace_back(at, 1);
        rows.back().emplace_back(at, -1);
    }
    std::vector<Rational> right(size, -1);
    Watch watch;
    EXPECT_EQ(solve_dense(rows, right, watch).value().back().text(), "1100");
}

TEST(Lifting, StopsOnRequest) {
    const std::atomic<bool> stop = true;
    Watch watch({.stop = &stop});
    EXPECT_THROW(solve_dense({{{0, 2}}}, {1}, watch), Error);
}

}  // namespace
}  // namespace whowins

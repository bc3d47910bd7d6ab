#include "numbers/linear_system.hpp"

// FLINT 2 defines `ulong` as a macro, so it comes after the standard headers.
#include <flint/fmpq_mat.h>

namespace whowins {
namespace {

struct FlintMatrix {
    FlintMatrix(std::size_t rows, std::size_t columns) {
        fmpq_mat_init(entries, static_cast<long>(rows), static_cast<long>(columns));
    }
    FlintMatrix(const FlintMatrix&) = delete;
    ~FlintMatrix() { fmpq_mat_clear(entries); }

    fmpq* at(std::size_t row, std::size_t column) {
        return fmpq_mat_entry(entries, static_cast<long>(row), static_cast<long>(column));
    }

    void add(std::size_t row, std::size_t column, const Rational& value) {
        fmpq_t term;
        fmpq_init(term);
        if (value.is_small()) {
            fmpq_set_si(term, value.small_parts().first, value.small_parts().second);
        } else {
            fmpz_set_mpz(fmpq_numref(term), value.numerator().get_mpz_t());
            fmpz_set_mpz(fmpq_denref(term), value.denominator().get_mpz_t());
        }
        fmpq_add(at(row, column), at(row, column), term);
        fmpq_clear(term);
    }

    Rational get(std::size_t row) {
        mpz_class numerator;
        mpz_class denominator;
        fmpz_get_mpz(numerator.get_mpz_t(), fmpq_numref(at(row, 0)));
        fmpz_get_mpz(denominator.get_mpz_t(), fmpq_denref(at(row, 0)));
        return {numerator, denominator};
    }

    fmpq_mat_t entries;
};

}  // namespace

std::optional<std::vector<Rational>> solve_dense(const std::vector<SparseRow>& rows,
                                                 const std::vector<Rational>& right, Watch& watch) {
    const std::size_t size = rows.size();
    std::vector<Rational> solution;
    if (size == 0) return solution;
    watch.expect(size * size * 80);
    FlintMatrix matrix(size, size);
    FlintMatrix constants(size, 1);
    FlintMatrix unknowns(size, 1);
    for (std::size_t row = 0; row < size; ++row) {
        for (const auto& [column, coefficient] : rows[row]) matrix.add(row, column, coefficient);
        constants.add(row, 0, right[row]);
    }
    if (fmpq_mat_solve_dixon(unknowns.entries, matrix.entries, constants.entries) == 0) return std::nullopt;
    for (std::size_t row = 0; row < size; ++row) solution.push_back(unknowns.get(row));
    return solution;
}

}  // namespace whowins

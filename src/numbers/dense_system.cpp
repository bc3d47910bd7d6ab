// Dixon's p-adic lifting (1982). The matrix is factored once modulo a prime. Each step then finds the next
// digit of the solution in that base, in machine words, and divides what is left to solve by the prime. A
// fraction is fixed by its remainder modulo anything over twice the square of its parts, so at growing
// intervals the digits are turned into fractions, which are tested exactly.
#include <algorithm>
#include <array>
#include <numeric>

#include "numbers/linear_system.hpp"
#include "numbers/scaled.hpp"
#include "numbers/words.hpp"

namespace whowins {
namespace {

using Word = std::uint64_t;
using Words = std::vector<Word>;
using Wholes = std::vector<mpz_class>;

/// The first above 2^59, so that 128 bits hold a sum of `most_products` products of remainders.
constexpr Word first_prime = (Word{1} << 59) + 131;
constexpr std::size_t most_products = 512;
/// A million coefficients below this, each times a digit, add up within 127 bits.
constexpr std::int64_t short_coefficient = std::int64_t{1} << 46;

/// A square matrix of whole numbers as lower and upper triangles, modulo a prime (Crout's order, in which all
/// the work is in dot products). It stops at the first column that depends on those before it.
class Factors {
public:
    Factors(const std::vector<SparseRow>& rows, Word prime, Watch& watch)
        : size_(rows.size()), prime_(prime), order_(size_) {
        watch.expect(size_ * size_ * sizeof(Word));
        cells_.resize(size_ * size_);
        std::iota(order_.begin(), order_.end(), 0);
        for (std::size_t row = 0; row < size_; ++row) {
            for (const auto& [column, coefficient] : rows[row]) cells(row)[column] = reduced(coefficient);
            watch.advance();
        }
        while (rank() < size_ && factor_column(rank())) watch.advance();
    }

    [[nodiscard]] Word prime() const { return prime_; }
    /// How many leading columns are independent. As many leading rows of `order` show it.
    [[nodiscard]] std::size_t rank() const { return inverses_.size(); }
    [[nodiscard]] const std::vector<std::size_t>& order() const { return order_; }

    [[nodiscard]] Words solve(const Wholes& right) const {
        assert(rank() == size_);
        Words x(size_);
        for (std::size_t row = 0; row < size_; ++row)
            x[row] = less_products(remainder_of(right[order_[row]], prime_), cells(row), x.data(), row);
        for (std::size_t row = size_, next = size_; row-- > 0; next = row)
            x[row] = times(less_products(x[row], cells(row) + next, x.data() + next, size_ - next),
                           inverses_[row]);
        return x;
    }

private:
    Word* cells(std::size_t row) { return &cells_[row * size_]; }
    [[nodiscard]] const Word* cells(std::size_t row) const { return &cells_[row * size_]; }

    [[nodiscard]] Word reduced(const Rational& whole) const {
        if (!whole.is_small()) return remainder_of(whole.numerator(), prime_);
        const std::int64_t rest = whole.small_parts().first % static_cast<std::int64_t>(prime_);
        return static_cast<Word>(rest) + (rest < 0 ? prime_ : 0);
    }

    [[nodiscard]] Word times(Word left, Word right) const {
        return static_cast<Word>(static_cast<unsigned __int128>(left) * right % prime_);
    }

    [[nodiscard]] Word less_products(Word from, const Word* left, const Word* right,
                                     std::size_t count) const {
        unsigned __int128 sum = 0;
        for (std::size_t at = 0; at < count; sum %= prime_) {
            for (const std::size_t end = std::min(count, at + most_products); at < end; ++at)
                sum += static_cast<unsigned __int128>(left[at]) * right[at];
        }
        return from - static_cast<Word>(sum) + (from < sum ? prime_ : 0);
    }

    bool factor_column(std::size_t at) {
        Words column(size_);
        for (std::size_t row = 0; row < size_; ++row)
            cells(row)[at] = column[row] =
                less_products(cells(row)[at], cells(row), column.data(), std::min(row, at));
        std::size_t pivot = at;
        while (pivot < size_ && column[pivot] == 0) ++pivot;
        if (pivot == size_) return false;
        if (pivot != at) std::swap_ranges(cells(at), cells(at) + size_, cells(pivot));
        std::swap(order_[at], order_[pivot]);
        mpz_class inverse = from_word(column[pivot]);
        mpz_invert(inverse.get_mpz_t(), inverse.get_mpz_t(), from_word(prime_).get_mpz_t());
        inverses_.push_back(to_word(inverse));
        for (std::size_t row = at + 1; row < size_; ++row)
            cells(row)[at] = times(cells(row)[at], inverses_[at]);
        return true;
    }

    std::size_t size_;
    Word prime_;
    Words cells_;
    std::vector<std::size_t> order_;
    Words inverses_;  ///< Of the pivots.
};

void subtract_row(mpz_class& rest, const SparseRow& row, const Words& digits) {
    __int128 sum = 0;
    for (const auto& [column, coefficient] : row) {
        if (coefficient.is_small() && std::abs(coefficient.small_parts().first) < short_coefficient) {
            sum += __int128{coefficient.small_parts().first} * static_cast<std::int64_t>(digits[column]);
        } else {
            add_product(rest, coefficient.numerator(), -static_cast<std::int64_t>(digits[column]));
        }
    }
    rest -= (from_word(static_cast<std::int64_t>(sum >> 64)) << 64) + from_word(static_cast<Word>(sum));
}

/// Euclid's algorithm on a modulus and a residue. Each remainder is its cofactor times the residue.
class Euclid {
public:
    Euclid(mpz_class modulus, mpz_class residue) : remainders_{std::move(modulus), std::move(residue)} {}

    /// The first cofactor whose remainder is within the bound: the denominator of the only small fraction
    /// that the residue can stand for (Wang).
    mpz_class denominator(const mpz_class& bound, Watch& watch) {
        while (remainders_[1] > bound) {
            // A leap shortens the remainders by less than a word, so it cannot pass the bound unseen.
            if (bits(remainders_[1]) < bits(bound) + 64 || !leap()) {
                const mpz_class quotient = remainders_[0] / remainders_[1];
                for (Pair* pair : {&remainders_, &cofactors_})
                    swap((*pair)[0] -= quotient * (*pair)[1], (*pair)[1]);
            }
            watch.advance();
        }
        return abs(cofactors_[1]);
    }

private:
    using Pair = std::array<mpz_class, 2>;

    static std::size_t bits(const mpz_class& whole) { return mpz_sizeinbase(whole.get_mpz_t(), 2); }

    // Takes at once all the steps that the leading words decide (Lehmer).
    bool leap() {
        const auto shift = static_cast<mp_bitcnt_t>(bits(remainders_[0]) - 62);
        auto high = to_word<std::int64_t>(remainders_[0] >> shift);
        auto low = to_word<std::int64_t>(remainders_[1] >> shift);
        std::array<std::int64_t, 2> upper{1, 0};
        std::array<std::int64_t, 2> lower{0, 1};
        while (low + lower[0] > 0 && low + lower[1] > 0) {
            const std::int64_t quotient = (high + upper[0]) / (low + lower[0]);
            if (quotient != (high + upper[1]) / (low + lower[1])) break;
            upper = std::exchange(lower, {upper[0] - quotient * lower[0], upper[1] - quotient * lower[1]});
            high = std::exchange(low, high - quotient * low);
        }
        if (upper[1] == 0) return false;
        for (Pair* pair : {&remainders_, &cofactors_}) {
            Pair next;
            for (const std::size_t at : {0, 1}) {
                add_product(next[0], (*pair)[at], upper[at]);
                add_product(next[1], (*pair)[at], lower[at]);
            }
            pair->swap(next);
        }
        return true;
    }

    Pair remainders_;
    Pair cofactors_{0, 1};
};

/// The small fractions that have these residues, if there are any. They mostly share one denominator, so
/// Euclid's algorithm has little to do after the first.
std::optional<Scaled> fractions_of(const Wholes& residues, const mpz_class& modulus, Watch& watch) {
    const mpz_class bound = sqrt(modulus / 2);
    const auto scaled = [&](const mpz_class& residue, const mpz_class& denominator) -> mpz_class {
        watch.advance();
        return (residue * denominator + bound) % modulus - bound;
    };
    Scaled x({});
    for (const mpz_class& residue : residues) {
        x.denominator *= Euclid(modulus, scaled(residue, x.denominator)).denominator(bound, watch);
        if (x.denominator > bound) return std::nullopt;
    }
    for (const mpz_class& residue : residues) x.numerators.push_back(scaled(residue, x.denominator));
    return x;
}

bool satisfies(const Scaled& x, const std::vector<SparseRow>& rows, const Wholes& right, Watch& watch) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
        ProductSum sum;
        for (const auto& [column, coefficient] : rows[row]) sum.add(coefficient, x.numerators[column]);
        if (sum.total() != Rational(mpz_class(right[row] * x.denominator))) return false;
        watch.advance();
    }
    return true;
}

Scaled lift(const std::vector<SparseRow>& rows, const Wholes& right, const Factors& factors, Watch& watch) {
    const mpz_class prime = from_word(factors.prime());
    Wholes rest = right;
    Wholes residues(rows.size());
    mpz_class modulus = 1;
    // Testing after each quarter more wastes about as much in tests as in needless digits.
    for (std::size_t digits = 0, next_test = 1;; next_test += next_test / 4 + 1) {
        for (; digits < next_test; ++digits, modulus *= prime) {
            const Words digit = factors.solve(rest);
            for (std::size_t row = 0; row < rows.size(); ++row) {
                add_product(residues[row], modulus, digit[row]);
                subtract_row(rest[row], rows[row], digit);
                assert(rest[row] % prime == 0);
                mpz_divexact(rest[row].get_mpz_t(), rest[row].get_mpz_t(), prime.get_mpz_t());
            }
            watch.advance();
        }
        std::optional<Scaled> x = fractions_of(residues, modulus, watch);
        if (x && satisfies(*x, rows, right, watch)) return std::move(*x);
    }
}

/// Whether the column at which factoring stopped is truly a combination of those before it. If it is not, the
/// prime happened to divide a determinant, as only finitely many do.
bool is_singular(const std::vector<SparseRow>& rows, const Factors& factors, Watch& watch) {
    std::vector<SparseRow> earlier;
    Wholes column;
    for (const std::size_t row : factors.order()) {
        earlier.emplace_back();
        column.emplace_back();
        for (const auto& entry : rows[row]) {
            if (entry.first < factors.rank()) earlier.back().push_back(entry);
            if (entry.first == factors.rank()) column.back() = entry.second.numerator();
        }
    }
    const auto rank = static_cast<std::ptrdiff_t>(factors.rank());
    const std::vector<SparseRow> square(earlier.begin(), earlier.begin() + rank);
    const Scaled weights =
        lift(square, {column.begin(), column.begin() + rank}, Factors(square, factors.prime(), watch), watch);
    return satisfies(weights, earlier, column, watch);
}

void clear_denominators(SparseRow& row, Rational& right) {
    mpz_class denominator = 1;
    for (const auto& entry : row) {
        if (!entry.second.is_whole()) denominator = lcm(denominator, entry.second.denominator());
    }
    if (denominator == 1) return;
    const Rational scale(denominator);
    for (auto& entry : row) entry.second *= scale;
    right *= scale;
}

}  // namespace

std::optional<std::vector<Rational>> solve_dense(std::vector<SparseRow> rows, std::vector<Rational> right,
                                                 Watch& watch) {
    assert(rows.size() == right.size());
    if (rows.empty()) return right;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        tidy(rows[row]);
        clear_denominators(rows[row], right[row]);
        watch.advance();
    }
    const Scaled constants(right);
    for (mpz_class prime = from_word(first_prime);; mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t())) {
        const Factors factors(rows, to_word(prime), watch);
        if (factors.rank() < rows.size()) {
            if (is_singular(rows, factors, watch)) return std::nullopt;
            continue;
        }
        const Scaled x = lift(rows, constants.numerators, factors, watch);
        const mpz_class denominator = x.denominator * constants.denominator;
        std::vector<Rational> solution;
        for (const mpz_class& numerator : x.numerators) {
            solution.emplace_back(numerator, denominator);
            watch.advance();
        }
        return solution;
    }
}

}  // namespace whowins

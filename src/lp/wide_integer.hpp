// The arithmetic of fraction-free pivoting, in which every entry is a determinant and every division is
// exact.
#pragma once

#include <gmpxx.h>

#include <array>
#include <cstdint>

namespace whowins::lp {

/// Thrown when a fixed width turns out too narrow.
struct TooNarrow {};

/// Whole numbers of any size.
struct LongArithmetic {
    using Integer = mpz_class;

    explicit LongArithmetic(std::size_t /*bits*/) {}

    static Integer from(const mpz_class& whole) { return whole; }
    static mpz_class exact(const Integer& whole) { return whole; }
    static Integer negated(const Integer& whole) { return -whole; }
    /// Keeps the sign; not finite where the size is beyond a double's products.
    static double rounded(const Integer& whole) {
        return mpz_sizeinbase(whole.get_mpz_t(), 2) < 500 ? whole.get_d() : sgn(whole) * __builtin_inf();
    }

    void divide_by(const Integer& divisor) { divisor_ = divisor; }
    static Integer prepare(const Integer& factor) { return factor; }
    void combine(Integer& result, const Integer& a, const Integer& first, const Integer& b,
                 const Integer& second) const {
        result = a * first;
        mpz_submul(result.get_mpz_t(), b.get_mpz_t(), second.get_mpz_t());
        mpz_divexact(result.get_mpz_t(), result.get_mpz_t(), divisor_.get_mpz_t());
    }

    Integer divisor_;
};

/// Two's complement in a few words. An exact quotient is found modulo 2^width, by multiplying with the
/// inverse of the divisor's odd part and shifting out its twos. So products may wrap, and only the results
/// must fit.
template <std::size_t words>
class FixedArithmetic {
public:
    using Integer = std::array<std::uint64_t, words>;

    /// No result has more than `bits` bits beside its sign.
    explicit FixedArithmetic(std::size_t bits)
        : spare_(static_cast<int>(64 * words) - 1 - static_cast<int>(bits)) {
        if (spare_ < 0) throw TooNarrow{};
    }

    static Integer from(const mpz_class& whole) {
        Integer size{};
        for (std::size_t word = 0; word < words; ++word)
            size[word] = mpz_getlimbn(whole.get_mpz_t(), static_cast<mp_size_t>(word));
        return whole < 0 ? negated(size) : size;
    }
    static mpz_class exact(const Integer& whole) {
        mpz_class size;
        mpz_import(size.get_mpz_t(), words, -1, 8, 0, 0,
                   (is_negative(whole) ? negated(whole) : whole).data());
        return is_negative(whole) ? -size : size;
    }
    static Integer negated(const Integer& whole) { return difference({}, whole); }
    static double rounded(const Integer& whole) {
        // Flipping the bits of a negative number gives its size less 1, without a branch.
        const std::uint64_t flip = is_negative(whole) ? ~std::uint64_t{0} : 0;
        double size = 0;
        for (std::size_t word = words; word-- > 0;) {
            const std::uint64_t bits = whole[word] ^ flip;
            size = size * 0x1p64 + (static_cast<double>(static_cast<std::int64_t>(bits >> 1)) * 2 +
                                    static_cast<double>(static_cast<int>(bits & 1)));
        }
        return (size + static_cast<double>(static_cast<int>(flip & 1))) *
               static_cast<double>(static_cast<std::int64_t>(flip | 1));
    }

    void divide_by(const Integer& divisor) {
        twos_ = divisor[0] == 0 ? 64 : __builtin_ctzll(divisor[0]);
        if (twos_ > spare_ || twos_ > 63) throw TooNarrow{};
        const Integer odd = shifted(divisor);
        inverse_ = odd;  // Right in its last three bits; each of Newton's steps doubles that.
        for (std::size_t bits = 3; bits < 64 * words; bits *= 2)
            inverse_ = product(inverse_, difference({2}, product(odd, inverse_)));
    }
    [[nodiscard]] Integer prepare(const Integer& factor) const { return product(factor, inverse_); }
    /// (a × first - b × second) / divisor, for prepared factors.
    void combine(Integer& result, const Integer& a, const Integer& first, const Integer& b,
                 const Integer& second) const {
        result = shifted(difference(product(a, first), product(b, second)));
    }

private:
    using Double = unsigned __int128;

    static bool is_negative(const Integer& whole) { return whole.back() >> 63 != 0; }

    static Integer difference(const Integer& left, const Integer& right) {
        Integer result;
        std::uint64_t borrow = 0;
        for (std::size_t word = 0; word < words; ++word) {
            const Double part = Double{left[word]} - right[word] - borrow;
            result[word] = static_cast<std::uint64_t>(part);
            borrow = static_cast<std::uint64_t>(part >> 127);
        }
        return result;
    }
    static Integer product(const Integer& left, const Integer& right) {
        Integer result{};
        for (std::size_t i = 0; i < words; ++i) {
            std::uint64_t carry = 0;
            for (std::size_t j = 0; i + j + 1 < words; ++j) {
                const Double part = Double{left[i]} * right[j] + result[i + j] + carry;
                result[i + j] = static_cast<std::uint64_t>(part);
                carry = static_cast<std::uint64_t>(part >> 64);
            }
            result[words - 1] += left[i] * right[words - 1 - i] + carry;
        }
        return result;
    }
    [[nodiscard]] Integer shifted(Integer whole) const {
        for (std::size_t word = 0; word + 1 < words; ++word)
            whole[word] = whole[word] >> twos_ | whole[word + 1] << 1 << (63 - twos_);
        whole.back() = static_cast<std::uint64_t>(static_cast<std::int64_t>(whole.back()) >> twos_);
        return whole;
    }

    int spare_;
    int twos_ = 0;
    Integer inverse_{};
};

}  // namespace whowins::lp

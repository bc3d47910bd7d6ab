#include "whowins/rational.hpp"

#include <cmath>
#include <numeric>

#include "base/hash.hpp"
#include "numbers/words.hpp"
#include "whowins/error.hpp"

namespace whowins {

static_assert(sizeof(Rational) == 16);
static_assert(sizeof(long) == 8, "whowins gives 64-bit factors to those functions of GMP that take a long");

/// Shows either form of a fraction to GMP, without allocating.
class RationalAccess {
public:
    explicit RationalAccess(const Rational& value) {
        if (!value.is_small()) {
            view_ = *value.parts_.large->get_mpq_t();
            return;
        }
        numerator_ = static_cast<mp_limb_t>(std::abs(value.parts_.numerator));
        denominator_ = static_cast<mp_limb_t>(value.denominator_);
        mpz_roinit_n(mpq_numref(&view_), &numerator_, value.sign());
        mpz_roinit_n(mpq_denref(&view_), &denominator_, 1);
    }
    RationalAccess(const RationalAccess&) = delete;

    [[nodiscard]] mpq_srcptr get() const { return &view_; }

    static bool fits(__int128 part) { return part >= -Rational::largest && part <= Rational::largest; }

    /// Both take parts that are already in lowest terms.
    static Rational small(__int128 numerator, __int128 denominator) {
        Rational result;
        result.parts_.numerator = static_cast<std::int64_t>(numerator);
        result.denominator_ = static_cast<std::int64_t>(denominator);
        return result;
    }
    static Rational adopt(mpq_class&& value) {
        if (mpz_sizeinbase(value.get_num_mpz_t(), 2) < 64 && mpz_sizeinbase(value.get_den_mpz_t(), 2) < 64) {
            return small(to_word<std::int64_t>(value.get_num()), to_word<std::int64_t>(value.get_den()));
        }
        Rational result;
        result.parts_.large = new mpq_class(std::move(value));
        result.denominator_ = 0;
        return result;
    }

    static Rational apply(void (*operation)(mpq_ptr, mpq_srcptr, mpq_srcptr), const Rational& left,
                          const Rational& right) {
        mpq_class result;
        operation(result.get_mpq_t(), RationalAccess(left).get(), RationalAccess(right).get());
        return adopt(std::move(result));
    }

private:
    __mpq_struct view_{};
    mp_limb_t numerator_ = 0;
    mp_limb_t denominator_ = 1;
};

namespace {

[[noreturn]] void divided_by_zero() { throw Error(ErrorCode::bad_input, "division by zero"); }

std::int64_t common_factor(std::int64_t numerator, std::int64_t denominator) {
    return denominator == 1 ? 1 : std::gcd(numerator, denominator);
}

}  // namespace

Rational::Rational(std::int64_t numerator, std::int64_t denominator) {
    if (denominator <= 0 || numerator < -largest) {
        *this = Rational(from_word(numerator), from_word(denominator));
        return;
    }
    const std::int64_t common = common_factor(numerator, denominator);
    parts_.numerator = numerator / common;
    denominator_ = denominator / common;
}

Rational::Rational(const mpz_class& numerator, const mpz_class& denominator) {
    if (denominator == 0) divided_by_zero();
    mpq_class value(numerator, denominator);
    value.canonicalize();
    *this = RationalAccess::adopt(std::move(value));
}

Rational::Rational(const mpz_class& whole) : Rational(RationalAccess::adopt(mpq_class(whole))) {}

Rational Rational::from_large(std::uint64_t whole) { return Rational(from_word(whole)); }

Rational Rational::from_double(double value) {
    if (!std::isfinite(value)) throw Error(ErrorCode::bad_input, "an infinity or a NaN is not a fraction");
    return RationalAccess::adopt(mpq_class(value));
}

mpz_class Rational::numerator() const { return mpz_class(mpq_numref(RationalAccess(*this).get())); }
mpz_class Rational::denominator() const { return mpz_class(mpq_denref(RationalAccess(*this).get())); }

double Rational::to_double() const {
    if (!is_small()) return parts_.large->get_d();
    return static_cast<double>(parts_.numerator) / static_cast<double>(denominator_);
}

std::string Rational::text() const {
    if (!is_small()) return parts_.large->get_str();
    return std::to_string(parts_.numerator) + (denominator_ == 1 ? "" : "/" + std::to_string(denominator_));
}

std::size_t Rational::hash() const {
    const RationalAccess view(*this);
    return mix(mix(sign(), mpz_getlimbn(mpq_numref(view.get()), 0)), mpz_getlimbn(mpq_denref(view.get()), 0));
}

Rational Rational::operator-() const {
    if (is_small()) return RationalAccess::small(-parts_.numerator, denominator_);
    return RationalAccess::adopt(mpq_class(-*parts_.large));
}

Rational operator+(const Rational& left, const Rational& right) {
    if (left.sign() == 0) return right;
    if (right.sign() == 0) return left;
    if (left.is_small() && right.is_small()) {
        const auto [a, b] = left.small_parts();
        const auto [c, d] = right.small_parts();
        const std::int64_t shared = b == d ? b : std::gcd(b, d);
        const __int128 numerator = __int128{a} * (d / shared) + __int128{c} * (b / shared);
        const __int128 denominator = __int128{b} * (d / shared);
        if (numerator == 0) return {};
        if (RationalAccess::fits(numerator) && RationalAccess::fits(denominator)) {
            // Only a factor of both denominators can divide the sum.
            const std::int64_t common = common_factor(static_cast<std::int64_t>(numerator), shared);
            return RationalAccess::small(static_cast<std::int64_t>(numerator) / common,
                                         static_cast<std::int64_t>(denominator) / common);
        }
    }
    return RationalAccess::apply(mpq_add, left, right);
}

Rational operator-(const Rational& left, const Rational& right) {
    return right.is_small() ? left + -right : RationalAccess::apply(mpq_sub, left, right);
}

Rational operator*(const Rational& left, const Rational& right) {
    if (left.sign() == 0 || right.sign() == 0) return {};
    if (left == 1) return right;
    if (left.is_small() && right.is_small()) {
        const auto [a, b] = left.small_parts();
        const auto [c, d] = right.small_parts();
        const std::int64_t first = common_factor(a, d);
        const std::int64_t second = common_factor(c, b);
        const __int128 numerator = __int128{a / first} * (c / second);
        const __int128 denominator = __int128{b / second} * (d / first);
        if (RationalAccess::fits(numerator) && RationalAccess::fits(denominator)) {
            return RationalAccess::small(numerator, denominator);
        }
    }
    return RationalAccess::apply(mpq_mul, left, right);
}

Rational operator/(const Rational& left, const Rational& right) {
    if (right.sign() == 0) divided_by_zero();
    if (!right.is_small()) return RationalAccess::apply(mpq_div, left, right);
    const auto [numerator, denominator] = right.small_parts();
    return left * RationalAccess::small(__int128{denominator} * right.sign(), std::abs(numerator));
}

std::strong_ordering operator<=>(const Rational& left, const Rational& right) {
    if (left.is_small() && right.is_small()) {
        return __int128{left.parts_.numerator} * right.denominator_ <=>
               __int128{right.parts_.numerator} * left.denominator_;
    }
    return mpq_cmp(RationalAccess(left).get(), RationalAccess(right).get()) <=> 0;
}

}  // namespace whowins
